"""Fixtures for the tests of hosted tables."""

from contextlib import ExitStack

import pytest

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
