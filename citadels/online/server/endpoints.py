"""A request in JSON over HTTP, and its answer or refusal."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Final

from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.responses import Response

from citadels.common import wire
from citadels.common.errors import InputError
from citadels.online import protocol
from citadels.online.limits import MAX_OPENING_BYTES
from citadels.online.protocol import RefusalError

_STATUS: Final = {"key": 401, "locked": 403, "flood": 429, "busy": 503, "storage": 507}


def answering(
    handle: Callable[[Request], Awaitable[object]], status: int = 200
) -> Callable[[Request], Awaitable[Response]]:
    """Make an endpoint that sends what `handle` gives, or the refusal that it raises."""

    async def endpoint(request: Request) -> Response:
        try:
            return _json(await handle(request), status)
        except InputError as error:
            reason = error.reason if isinstance(error, RefusalError) else "denied"
            refused = protocol.Refused(id=None, reason=reason, message=error.text)
            return _json(refused, _STATUS.get(reason, 400))

    return endpoint


async def message_of(request: Request, kind: Any) -> Any:
    """Read a request's body as a message of some kind."""
    return protocol.understood(protocol.parse(await body_of(request)), kind)


async def body_of(request: Request) -> bytes:
    """Read a request's body, as far as its limit."""
    body = bytearray()
    with suppress(ClientDisconnect):
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_OPENING_BYTES:
                raise RefusalError("malformed", "A request, with its save, is at most 1 MiB.")
    return bytes(body)


def address_of(connection: HTTPConnection) -> str:
    """Tell which machine a request is from."""
    return connection.client.host if connection.client else ""


def _json(value: object, status: int) -> Response:
    headers = {"Cache-Control": "no-store"}
    return Response(wire.encode(value), status, headers, "application/json")
