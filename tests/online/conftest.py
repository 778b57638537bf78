"""Fixtures for the tests of hosted tables."""

from contextlib import ExitStack, closing
from itertools import count

import pytest

from citadels.online.limits import Limits
from citadels.online.links import server_at
from citadels.online.rooms import workers
from citadels.online.server import listening, running
from citadels.online.server.running import make_lobby
from citadels.online.server.store_file import StoreFile
from tests.console.conftest import citadels  # noqa: F401
from tests.helpers.games import games
from tests.helpers.server_harness import ServerHarness


@pytest.fixture
def open_harness(tmp_path):
    """Give a function that starts a server without sockets, with files or limits of its own."""
    with ExitStack() as stack:
        yield lambda *files, **bounds: stack.enter_context(
            ServerHarness(tmp_path, *files, **bounds)
        )


@pytest.fixture
def harness(open_harness):
    """Start a server without sockets."""
    return open_harness()


@pytest.fixture
def brisk_bots(monkeypatch):
    """Spare a test the bots' beat."""
    monkeypatch.setattr(workers, "QUICK_INTERVAL", 1e-5)


@pytest.fixture
def serve(tmp_path, brisk_bots):
    """Give a function that starts a standing server in a thread, and gives its address."""
    numbers = count()

    def start(files=None, key=None, **bounds):
        store = stack.enter_context(
            closing(StoreFile(tmp_path / f"served-{next(numbers)}.sqlite3"))
        )
        listener = stack.enter_context(listening.listen(listening.LOOPBACK, 0))
        address = server_at(*listener.getsockname())
        limits = Limits(**bounds)
        lobby = make_lobby(store, games(files), address, print, standing=True, bounds=limits)
        stack.enter_context(running.Server(lobby, listener, key))
        return address

    with ExitStack() as stack:
        yield start
