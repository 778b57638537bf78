"""The page, its files, and what it asks of the server beside the protocol."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import Any, Final, TypeVar

from anyio import to_thread
from msgspec import Raw, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from citadels.common.errors import BotError
from citadels.common.setup import Count, Word
from citadels.online.links import CODE_PATTERN, Link, as_ip, is_loopback, read_server
from citadels.online.protocol import RefusalError, Secret
from citadels.online.rooms.lobby import Lobby
from citadels.online.rooms.seat_changes import answer_claim
from citadels.online.server.endpoints import address_of, answering, body_of, message_of
from citadels.online.server.page import invitation, results
from citadels.online.server.page.files import Files, no_such_page
from citadels.online.server.page.owner import Owner, OwnerClaim, Tickets
from citadels.online.server.page.progress import Job, with_progress
from citadels.online.server.page.records import BrowserRecord, Person, Recorded, RecordRequest
from citadels.page import menu, practice, saves

T = TypeVar("T")

_LONGEST_HOST: Final = 260  # A name in the DNS, with a port.


class _Admission(Struct, frozen=True):
    """The server's owner answers a claim, as at a table where everyone has lost their seat."""

    device: Secret
    code: Word
    claim: Count
    agreed: bool


class _Excerpt(Struct, frozen=True):
    """Asks for one round of a save, or for its first."""

    save: str | Recorded
    round: Count = 0


class _Finished(Struct, frozen=True):
    """Asks for the review of one seat in a save."""

    save: str | Recorded
    seat: Count


class _Try(Struct, frozen=True):
    attempt: practice.Attempt


class PageRoutes:
    """Serves the page for a lobby."""

    def __init__(
        self, lobby: Lobby, *, behind_a_proxy: bool, tickets: Tickets | None = None
    ) -> None:
        self._lobby, self._behind_a_proxy = lobby, behind_a_proxy
        self._records = lobby.context.store.path.with_name("records")
        self._owner = Owner(self._records, tickets or Tickets())
        self._collector = results.ResultCollector(lobby, self._record_of)

    def routes(self) -> list[Route]:
        """List the routes. They go last, as one of them takes any code."""
        errands = {
            "menu": self._menu,
            "rules": self._rules,
            "door": self._door,
            "admit": self._admit,
            "attempt": self._attempt,
            "upload": self._upload,
            "round": self._round,
            "owner": self._claim,
            "ending": self._ending,
            "save": self._save,
            "record": self._standing,
            "played": self._played,
        }
        return [
            *[
                Route(f"/page/{name}", answering(self._counted(errand)), methods=["POST"])
                for name, errand in errands.items()
            ],
            Route("/page/review", with_progress(self._counted(self._review)), methods=["POST"]),
            Route("/static/{version}/{name:path}", self._static),
            Route("/", self._page),
            Route("/{code}", self._page),
        ]

    @cached_property
    def _files(self) -> Files:
        return Files()

    async def _page(self, request: Request) -> Response:
        code = request.path_params.get("code")
        return no_such_page() if code and not CODE_PATTERN.fullmatch(code) else self._files.page()

    async def _static(self, request: Request) -> Response:
        return await self._files.static(request)

    def _counted(
        self, errand: Callable[[Request], Awaitable[T]]
    ) -> Callable[[Request], Awaitable[T]]:
        async def counted(request: Request) -> T:
            self._lobby.count_request(address_of(request))
            return await errand(request)

        return counted

    async def _menu(self, _request: Request) -> object:
        return menu.menu(opens_tables=self._lobby.context.standing)

    async def _rules(self, _request: Request) -> object:
        return menu.rules()

    async def _door(self, request: Request) -> object:
        knock, server = (
            await message_of(request, invitation.InvitationRequest),
            self._address_for_friends(request),
        )
        return await invitation.answer(self._lobby, knock, address_of(request), server)

    async def _admit(self, request: Request) -> None:
        asked: _Admission = await message_of(request, _Admission)
        if not (self._owner.has(asked.device) and (room := self._lobby.room(asked.code))):
            raise RefusalError("secret", "Only the server's owner can do that.")
        with self._lobby.faults_reported(asked.code):
            answer_claim(room, asked.claim, None, agreed=asked.agreed)

    def _address_for_friends(self, request: Request) -> str:
        """Prefer an address that is known to work to a guess, but not to the owner's `--url`."""
        if self._behind_a_proxy:
            return self._lobby.address
        reached = Link(read_server(request.headers.get("host", "")[:_LONGEST_HOST]), "")
        ip = as_ip(reached.host)
        only_here = is_loopback(reached.host) or (ip and ip.is_unspecified)
        return self._lobby.address if only_here else reached.server

    async def _attempt(self, request: Request) -> object:
        tried: _Try = await message_of(request, _Try)
        return Raw(await self._in_a_worker(practice.progress, tried.attempt))

    async def _upload(self, request: Request) -> object:
        return await self._in_a_worker(saves.uploaded, await body_of(request))

    async def _round(self, request: Request) -> object:
        excerpt: _Excerpt = await message_of(request, _Excerpt)
        save = await self._text_of(excerpt.save)
        return await self._in_a_worker(partial(saves.round_of, save), excerpt.round)

    async def _review(self, request: Request) -> Job:
        finished: _Finished = await message_of(request, _Finished)
        report = partial(saves.report, await self._text_of(finished.save), finished.seat)
        return partial(self._in_a_worker, report, long=True)

    async def _claim(self, request: Request) -> object:
        return await self._owner.admit(await message_of(request, OwnerClaim))

    async def _ending(self, request: Request) -> object:
        game: Recorded = await message_of(request, Recorded)
        save = await self._text_of(game)
        seat = await to_thread.run_sync(self._record_of(game.person).seat_in, game.id)
        return await self._in_a_worker(partial(saves.ending, save), seat)

    async def _save(self, request: Request) -> object:
        return await self._text_of(await message_of(request, Recorded))

    async def _standing(self, request: Request) -> object:
        enquiry: RecordRequest = await message_of(request, RecordRequest)
        return await to_thread.run_sync(self._record_of(enquiry).standing, enquiry)

    async def _played(self, request: Request) -> object:
        return await self._collector.collect(await message_of(request, results.Seats))

    async def _text_of(self, save: str | Recorded) -> str:
        if isinstance(save, str):
            return save
        return await to_thread.run_sync(self._record_of(save.person).save_of, save.id)

    async def _in_a_worker(
        self, job: Callable[[Any], object], argument: object, *, long: bool = False
    ) -> Any:
        try:
            return await self._lobby.context.workers.run(
                "page reviews" if long else "page", job, argument
            )
        except BotError as error:
            raise RefusalError("busy", f"The server has no answer. {error}") from None

    def _record_of(self, person: Person) -> BrowserRecord:
        most = self._lobby.context.limits.records
        return BrowserRecord(person, self._records, most, owners=self._owner.has(person.device))
