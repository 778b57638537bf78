"""The server's routes, and the check that a request is meant for it."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from citadels.common.files.reading import resource_path
from citadels.online import protocol
from citadels.online.links import as_ip
from citadels.online.protocol import RefusalError
from citadels.online.server.exchanges import address_of, answering, message_of
from citadels.online.server.lobby import Caller, Lobby
from citadels.online.server.page.routes import Site

_LAST_WORDS_SECONDS: Final = 3.0


def make_app(lobby: Lobby, key: str | None, *, behind_a_proxy: bool = False) -> Starlette:
    """Serve a lobby. If there is a `key`, it takes that to open a table."""

    async def open_table(request: Request) -> object:
        _check_key(request, lobby, key)
        return lobby.open(await message_of(request, protocol.Opening), address_of(request))

    async def converse(websocket: WebSocket) -> None:
        await websocket.accept()
        await _converse(websocket, lobby)

    async def schema(_request: Request) -> Response:
        return FileResponse(resource_path("protocol.schema.json"))

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        ticking = asyncio.create_task(_tick(lobby))
        yield
        ticking.cancel()

    routes = [
        Route("/tables", answering(open_table, 201), methods=["POST"]),
        WebSocketRoute("/socket", converse),
        WebSocketRoute("/socket/{code}", converse),  # So that a proxy can route by the code.
        Route("/protocol.schema.json", schema),
        *Site(lobby, behind_a_proxy=behind_a_proxy).routes(),
    ]
    return Starlette(routes=routes, middleware=[Middleware(Gate, lobby.address)], lifespan=lifespan)


class Gate:
    """Turns away what another site's page has a browser send here.

    Such a page gives itself away by its `Origin`. If it has pointed a name of its own at this
    machine, it does so by the `Host`; a number cannot be pointed anywhere.
    """

    def __init__(self, app: ASGIApp, address: str) -> None:
        self._app, self._address = app, address
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", urlsplit(address).hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cause = "" if scope["type"] == "lifespan" else self._objection(Headers(scope=scope))
        await (PlainTextResponse(cause, 403) if cause else self._app)(scope, receive, send)

    def _objection(self, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = ""
        if name not in self._names and as_ip(name) is None:
            return "This server does not go by that name. Its owner can give it one with --url.\n"
        if origin is not None and origin.lower() not in (f"http://{host}", self._address):
            return "This server takes no requests from the pages of other sites.\n"
        return ""


def _check_key(request: Request, lobby: Lobby, key: str | None) -> None:
    if not lobby.house.standing:
        raise RefusalError("locked", "This server has its host's table, and opens no other.")
    given = request.headers.get("authorization", "").removeprefix("Bearer").strip()
    if key is not None and not secrets.compare_digest(given.encode(), key.encode()):
        cause = "That is not this server's key." if given else "This server asks for its key."
        raise RefusalError("key", cause)


async def _tick(lobby: Lobby) -> None:
    while True:
        lobby.tick()
        await asyncio.sleep(1)


async def _converse(websocket: WebSocket, lobby: Lobby) -> None:
    caller = lobby.call(address_of(websocket))

    def hurry() -> None:
        if caller.room is None:
            caller.dismiss("malformed", "The first message must come at once.")

    timer = asyncio.get_running_loop().call_later(lobby.house.limits.greeting_seconds, hurry)
    reading = asyncio.create_task(_read(websocket, caller))
    writing = asyncio.create_task(_write(websocket, caller))
    try:
        await caller.gone.wait()
        caller.leave_room()
        await asyncio.wait([writing], timeout=_LAST_WORDS_SECONDS)
    finally:
        for pending in (timer, reading, writing):
            pending.cancel()
        caller.hang_up()


async def _read(websocket: WebSocket, caller: Caller) -> None:
    while (message := await websocket.receive())["type"] == "websocket.receive":
        caller.receive(message.get("text") or message.get("bytes") or "")
        await asyncio.sleep(0)  # A burst from one client takes turns with everyone else.
    caller.hang_up()


async def _write(websocket: WebSocket, caller: Caller) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The latter once uvicorn has closed it.
        while caller.outbox or not caller.dismissed:
            if caller.outbox:
                await websocket.send_text(caller.take())
            else:
                caller.stirred.clear()
                await caller.stirred.wait()
        await websocket.close()
    caller.hang_up()
