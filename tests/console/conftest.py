"""Fixtures for the console's tests."""

import io

import pytest

from citadels.__main__ import main
from tests.helpers.console_harness import ConsoleHarness, scenario_file


@pytest.fixture
def position(tmp_path):
    """Open a scenario against easy bots, and run on to the first decision."""

    def open_position(*players, terminal=False, **more):
        path = scenario_file(tmp_path, *players, **more)
        desk = ConsoleHarness("--load", path, "--bots", "easy", terminal=terminal)
        desk.type("next")
        return desk

    return open_position


@pytest.fixture
def citadels(monkeypatch, capsys):
    """Run a command line in this process, and give its status, its lines and its errors."""

    def run_main(*args, typed=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = main([str(arg) for arg in args])
        output, errors = capsys.readouterr()
        return status, [line for line in output.splitlines() if line != "> "], errors

    return run_main
