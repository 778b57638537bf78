"""A room needs nothing that a browser's worker lacks."""

import subprocess
import sys

import pytest

from tests.helpers.terminal import ROOT


@pytest.mark.parametrize("game", ["citadels", "catan"])
def test_a_game_without_locks_threads_processes_or_sockets(game):
    """A person has a hint, and plays against bots to the end."""
    command = [sys.executable, "-m", "tests.helpers.bare_room", game]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (done.stdout, done.stderr) == ("hint True\nplaces 1\n", "")
