"""The server's routes."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from citadels.common.files.reading import resource_path
from citadels.online import protocol
from citadels.online.protocol import RefusalError
from citadels.online.rooms.lobby import Lobby
from citadels.online.rooms.peer import Peer
from citadels.online.server.endpoints import address_of, answering, message_of
from citadels.online.server.origin_check import OriginCheck
from citadels.online.server.page.owner import Tickets
from citadels.online.server.page.routes import PageRoutes

_CLOSING_SECONDS: Final = 3.0


def make_app(
    lobby: Lobby, key: str | None, *, behind_a_proxy: bool = False, tickets: Tickets | None = None
) -> Starlette:
    """Serve a lobby. If there is a `key`, it takes that to open a table."""

    async def open_table(request: Request) -> object:
        _check_key(request, lobby, key)
        return lobby.open(await message_of(request, protocol.Opening), address_of(request))

    async def seats(request: Request) -> object:
        lobby.count_request(address_of(request))
        inquiry: protocol.Inquiry = await message_of(request, protocol.Inquiry)
        return [lobby.status(key) for key in inquiry.seats]

    async def serve_socket(websocket: WebSocket) -> None:
        await websocket.accept()
        await _serve_socket(websocket, lobby)

    async def schema(_request: Request) -> Response:
        return FileResponse(resource_path("protocol.schema.json"))

    @asynccontextmanager
    async def lifespan(_app: Starlette) -> AsyncIterator[None]:
        ticking = asyncio.create_task(_tick(lobby))
        yield
        ticking.cancel()

    routes = [
        Route("/tables", answering(open_table, 201), methods=["POST"]),
        Route("/seats", answering(seats), methods=["POST"]),
        WebSocketRoute("/socket", serve_socket),
        WebSocketRoute("/socket/{code}", serve_socket),  # So that a proxy can route by the code.
        Route("/protocol.schema.json", schema),
        *PageRoutes(lobby, behind_a_proxy=behind_a_proxy, tickets=tickets).routes(),
    ]
    return Starlette(
        routes=routes, middleware=[Middleware(OriginCheck, lobby.address)], lifespan=lifespan
    )


def _check_key(request: Request, lobby: Lobby, key: str | None) -> None:
    if not lobby.context.standing:
        raise RefusalError("locked", "This server has its host's table, and opens no other.")
    given = request.headers.get("authorization", "").removeprefix("Bearer").strip()
    if key is not None and not secrets.compare_digest(given.encode(), key.encode()):
        cause = "That is not this server's key." if given else "This server asks for its key."
        raise RefusalError("key", cause)


async def _tick(lobby: Lobby) -> None:
    while True:
        lobby.tick()
        await asyncio.sleep(1)


async def _serve_socket(websocket: WebSocket, lobby: Lobby) -> None:
    peer = lobby.connect(address_of(websocket))
    seconds = lobby.context.limits.greeting_seconds
    timer = asyncio.get_running_loop().call_later(seconds, peer.time_out)
    reading = asyncio.create_task(_read(websocket, peer))
    writing = asyncio.create_task(_write(websocket, peer))
    try:
        await peer.gone.wait()
        peer.leave_room()
        await asyncio.wait([writing], timeout=_CLOSING_SECONDS)
    finally:
        for pending in (timer, reading, writing):
            pending.cancel()
        peer.hang_up()


async def _read(websocket: WebSocket, peer: Peer) -> None:
    while (message := await websocket.receive())["type"] == "websocket.receive":
        peer.receive(message.get("text") or message.get("bytes") or "")
        await asyncio.sleep(0)  # A burst from one client takes turns with everyone else.
    peer.hang_up()


async def _write(websocket: WebSocket, peer: Peer) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # The latter once uvicorn has closed it.
        while peer.outbox or not peer.dismissed:
            if not peer.outbox:
                peer.has_news.clear()
                await peer.has_news.wait()
            elif (text := peer.take()) is None:
                await asyncio.sleep(0)
            else:
                await websocket.send_text(text)
        await websocket.close()
    peer.hang_up()
