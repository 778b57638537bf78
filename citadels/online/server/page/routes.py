"""The page, its files, and what it asks of the server beside the protocol."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import Final, TypeVar

from anyio import to_thread
from msgspec import Raw, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from citadels.common.errors import BotError
from citadels.common.page import Attempt
from citadels.common.setup import Count, Word
from citadels.online.links import Link, as_ip, is_loopback, read_server
from citadels.online.protocol import RefusalError, Secret
from citadels.online.rooms.lobby import Lobby
from citadels.online.rooms.seat_changes import answer_claim
from citadels.online.rooms.workers import Queue
from citadels.online.server.endpoints import address_of, answering, body_of, message_of
from citadels.online.server.page import invitation, results
from citadels.online.server.page.files import Files
from citadels.online.server.page.owner import Owner, OwnerClaim, Tickets
from citadels.online.server.page.progress import Job, report_progress, with_progress
from citadels.online.server.page.records import BrowserRecord, Person, Recorded, RecordRequest

T = TypeVar("T")

_LONGEST_HOST: Final = 260  # A name in the DNS, with a port.


class _Admission(Struct, frozen=True):
    """The server's owner answers a claim, as at a table where everyone has lost their seat."""

    device: Secret
    code: Word
    claim: Count
    agreed: bool


class _SaveRequest(Struct, frozen=True):
    """Asks for a round of a save, or for the review of a seat that may be the reader's `own`."""

    save: str | Recorded
    round: Count = 0
    seat: Count = 0
    own: bool = True


class PageRoutes:
    """Serves the page of a lobby's first game that has one."""

    def __init__(
        self, lobby: Lobby, *, behind_a_proxy: bool, tickets: Tickets | None = None
    ) -> None:
        self._lobby, self._behind_a_proxy = lobby, behind_a_proxy
        pages = ((name, game.page()) for name, game in lobby.context.games.items())
        self._game, self._page = next((name, page) for name, page in pages if page)
        self._records = lobby.context.store.path.with_name("records")
        self._owner = Owner(self._records, tickets or Tickets())
        self._collector = results.ResultCollector(lobby, self._record_of)

    def routes(self) -> list[Route]:
        """List the routes. They go last, as one of them takes any code."""
        handlers = {
            "menu": self._menu,
            "rules": self._rules,
            "invitation": self._invitation,
            "admit": self._admit,
            "attempt": self._attempt,
            "upload": self._upload,
            "round": self._round,
            "owner": self._claim,
            "ending": self._ending,
            "save": self._save,
            "record": self._record,
            "played": self._played,
        }
        return [
            *[
                Route(f"/page/{name}", answering(self._counted(handler)), methods=["POST"])
                for name, handler in handlers.items()
            ],
            Route("/page/review", with_progress(self._counted(self._review)), methods=["POST"]),
            Route("/static/{version}/{name:path}", self._static),
            Route("/", self._index),
            Route("/{code}", self._index),
        ]

    @cached_property
    def _files(self) -> Files:
        return Files()

    async def _index(self, request: Request) -> Response:
        return self._files.page(request.path_params.get("code", ""))

    async def _static(self, request: Request) -> Response:
        return self._files.static(**request.path_params)

    def _counted(
        self, handler: Callable[[Request], Awaitable[T]]
    ) -> Callable[[Request], Awaitable[T]]:
        async def counted(request: Request) -> T:
            self._lobby.count_request(address_of(request))
            return await handler(request)

        return counted

    async def _menu(self, _request: Request) -> object:
        return Raw(self._page.menu(self._lobby.context.standing))

    async def _rules(self, _request: Request) -> object:
        return Raw(self._page.rules())

    async def _invitation(self, request: Request) -> object:
        asked = await message_of(request, invitation.InvitationRequest)
        server = self._address_for_friends(request)
        return await invitation.answer(self._lobby, asked, address_of(request), server)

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
        return await self._run("page", self._page.attempt, await message_of(request, Attempt))

    async def _upload(self, request: Request) -> object:
        return await self._run("page", self._page.upload, await body_of(request))

    async def _round(self, request: Request) -> object:
        asked: _SaveRequest = await message_of(request, _SaveRequest)
        save = await self._text_of(asked.save)
        return await self._run("page", self._page.replay_round, save, asked.round)

    async def _review(self, request: Request) -> Job:
        asked: _SaveRequest = await message_of(request, _SaveRequest)
        job = partial(self._page.review, await self._text_of(asked.save), asked.seat, asked.own)
        return partial(self._run, "page reviews", report_progress, job)

    async def _claim(self, request: Request) -> object:
        return await self._owner.admit(await message_of(request, OwnerClaim))

    async def _ending(self, request: Request) -> object:
        game: Recorded = await message_of(request, Recorded)
        save = await self._text_of(game)
        seat = await to_thread.run_sync(self._record_of(game.person).seat_in, game.id)
        return await self._run("page", self._page.ending, save, seat)

    async def _save(self, request: Request) -> object:
        return await self._text_of(await message_of(request, Recorded))

    async def _record(self, request: Request) -> object:
        asked: RecordRequest = await message_of(request, RecordRequest)
        summary = self._record_of(asked).summary
        return await to_thread.run_sync(summary, asked, self._page.puzzle_numbers())

    async def _played(self, request: Request) -> object:
        return await self._collector.collect(await message_of(request, results.Seats))

    async def _text_of(self, save: str | Recorded) -> str:
        if isinstance(save, str):
            return save
        return await to_thread.run_sync(self._record_of(save.person).save_of, save.id)

    async def _run(self, queue: Queue, job: Callable[..., bytes], *arguments: object) -> Raw:
        try:
            return Raw(await self._lobby.context.workers.run(queue, job, *arguments))
        except BotError as error:
            cause = str(error)
            raise RefusalError("busy", "The server has no answer. {cause}", cause=cause) from None

    def _record_of(self, person: Person) -> BrowserRecord:
        most, owners = self._lobby.context.limits.records, self._owner.has(person.device)
        return BrowserRecord(self._game, person, self._records, most, owners=owners)
