"""Fixtures for the tests of hosted tables."""

from contextlib import ExitStack, closing
from itertools import count

import pytest

from citadels.online.limits import Limits
from citadels.online.links import server_at
from citadels.online.rooms import workers
from citadels.online.rooms.games import ServerFiles
from citadels.online.rooms.lobby import make_lobby
from citadels.online.rooms.store import ServerStore
from citadels.online.server import running
from tests.console.conftest import citadels  # noqa: F401
from tests.helpers.server_harness import ServerHarness


@pytest.fixture
def open_hall(tmp_path):
    """Give a function that starts a server without sockets, with a kit or limits of its own."""
    with ExitStack() as stack:
        yield lambda *files, **bounds: stack.enter_context(
            ServerHarness(tmp_path, *files, **bounds)
        )


@pytest.fixture
def harness(open_hall):
    """Start a server without sockets."""
    return open_hall()


@pytest.fixture
def brisk_bots(monkeypatch):
    """Spare a test the bots' beat."""
    monkeypatch.setattr(workers, "QUICK_BEAT", 1e-5)


@pytest.fixture
def serve(tmp_path, brisk_bots):
    """Give a function that starts a standing server in a thread, and gives its address."""
    numbers = count()

    def start(files=None, key=None, **bounds):
        store = stack.enter_context(
            closing(ServerStore(tmp_path / f"served-{next(numbers)}.sqlite3"))
        )
        listener = stack.enter_context(running.listen(running.LOOPBACK, 0))
        address = server_at(*listener.getsockname())
        limits = Limits(**bounds)
        lobby = make_lobby(
            store, files or ServerFiles(), address, print, standing=True, bounds=limits
        )
        stack.enter_context(running.Server(lobby, listener, key))
        return address

    with ExitStack() as stack:
        yield start
