"""The check that a request is meant for this server."""

import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from citadels.online.links import as_ip


class OriginCheck:
    """Turns away what another site's page has a browser send here.

    Such a page gives itself away by its `Origin`. If it has pointed a name of its own at this
    machine, it does so by the `Host`; a number cannot be pointed anywhere.
    """

    def __init__(self, app: ASGIApp, address: str) -> None:
        self._app, self._address = app, address
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", urlsplit(address).hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cause = self._objection(Headers(scope=scope))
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
            return (
                "This server takes no requests from the pages of other sites. "
                "If this is its own page, its owner must give this address with --url.\n"
            )
        return ""
