"""The page, its files, and what it asks of the server beside the protocol."""

from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import segno
from anyio import to_thread
from msgspec import Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from citadels.common.errors import BotError
from citadels.online import protocol
from citadels.online.links import CODE_PATTERN, Link, is_loopback
from citadels.online.protocol import RefusalError, Word
from citadels.online.server.exchanges import address_of, answering, body_of, message_of
from citadels.online.server.lobby import Lobby
from citadels.online.server.page import menu, practice, saves
from citadels.online.server.page.files import Files, no_such_page
from citadels.online.server.page.records import Person, Played, Record


class _Knock(Struct, frozen=True):
    code: Word


class _Ticket(Struct, frozen=True):
    ticket: Word


class _Door(Struct, frozen=True, kw_only=True):
    """What a table's code shows before anyone sits down. `qr` has a row of 0 and 1 in each text."""

    game: str
    setup: str
    link: str
    only_here: bool
    qr: list[str]
    people: list[str]
    free: int
    locked: bool


class _Try(Struct, frozen=True):
    person: Person
    attempt: practice.Attempt


class Site:
    """Serves the page for a lobby."""

    def __init__(self, lobby: Lobby, *, behind_a_proxy: bool) -> None:
        self._lobby, self._behind_a_proxy = lobby, behind_a_proxy
        self._gauges: dict[str, Path] = {}  # Of the reviews under way, by ticket.

    def routes(self) -> list[Route]:
        """List the routes. They go last, as one of them takes any code."""
        errands = {
            "menu": self._menu,
            "rules": self._rules,
            "door": self._door,
            "attempt": self._attempt,
            "upload": self._upload,
            "round": self._round,
            "review": self._review,
            "reviewed": self._reviewed,
            "record": self._standing,
            "played": self._played,
        }
        return [
            *[
                Route(f"/page/{name}", answering(self._counted(errand)), methods=["POST"])
                for name, errand in errands.items()
            ],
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
        self, errand: Callable[[Request], Awaitable[object]]
    ) -> Callable[[Request], Awaitable[object]]:
        async def counted(request: Request) -> object:
            self._lobby.count_errand(address_of(request))
            return await errand(request)

        return counted

    async def _menu(self, _request: Request) -> object:
        return menu.menu(opens_tables=self._lobby.house.standing)

    async def _rules(self, _request: Request) -> object:
        return menu.rules()

    async def _door(self, request: Request) -> object:
        knock: _Knock = await message_of(request, _Knock)
        greeting = protocol.Watch(protocol=protocol.VERSION, code=knock.code)
        record = self._lobby.find(greeting, address_of(request)).record
        link = Link(self._lobby.address, record.code)
        return _Door(
            game=record.game,
            setup="A saved game." if record.from_file else menu.described(record.setup),
            link=str(link),
            only_here=is_loopback(link.host),
            qr=["".join(map(str, row)) for row in segno.make_qr(str(link)).matrix],
            people=[s.name for s in record.seats if s.secret_hash and s.name and not record.locked],
            free=sum(seat.free for seat in record.seats),
            locked=record.locked,
        )

    async def _attempt(self, request: Request) -> object:
        tried: _Try = await message_of(request, _Try)
        progress: practice.Progress = await self._in_a_worker(practice.progress, tried.attempt)
        if progress.solved:
            record = self._record_of(tried.person, request)
            try:
                await to_thread.run_sync(record.note_solved, tried.attempt.number)
            except RefusalError as refusal:
                return replace(progress, verdict=(*progress.verdict, str(refusal)))
        return progress

    async def _upload(self, request: Request) -> object:
        return await self._in_a_worker(saves.uploaded, await body_of(request))

    async def _round(self, request: Request) -> object:
        excerpt = await message_of(request, saves.Excerpt)
        return await self._in_a_worker(saves.round_of, excerpt)

    async def _review(self, request: Request) -> object:
        finished = await message_of(request, saves.Finished)
        with TemporaryDirectory(prefix="citadels-") as folder:
            gauge = self._gauges[finished.ticket] = Path(folder, "gauge")
            gauge.touch()
            try:
                return await self._in_a_worker(
                    partial(saves.report, str(gauge)), finished, long=True
                )
            finally:
                self._gauges.pop(finished.ticket, None)

    async def _reviewed(self, request: Request) -> object:
        gauge = self._gauges.get((await message_of(request, _Ticket)).ticket)
        return gauge.stat().st_size if gauge else 0

    async def _standing(self, request: Request) -> object:
        record = self._record_of(await message_of(request, Person), request)
        return await to_thread.run_sync(record.standing)

    async def _played(self, request: Request) -> object:
        played: Played = await message_of(request, Played)
        return await to_thread.run_sync(self._record_of(played.person, request).enter, played)

    async def _in_a_worker(
        self, job: Callable[[Any], object], argument: object, *, long: bool = False
    ) -> Any:
        try:
            return await self._lobby.house.thinker.errand(job, argument, long=long)
        except BotError as error:
            raise RefusalError("busy", f"The server has no answer. {error}") from None

    def _record_of(self, person: Person, request: Request) -> Record:
        house = self._lobby.house
        here = is_loopback(address_of(request)) and not self._behind_a_proxy
        folder = None if here else house.store.path.with_name("records")
        return Record(person, folder, house.limits.records)
