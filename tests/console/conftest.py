"""Fixtures for the console's tests."""

import pytest

from tests.helpers.console_harness import ConsoleHarness, scenario_file


@pytest.fixture
def position(tmp_path):
    """Open a scenario against easy bots, and run on to the first decision."""

    def open_position(*players, terminal=False, **more):
        path = scenario_file(tmp_path, *players, **more)
        session = ConsoleHarness("--load", path, "--bots", "easy", terminal=terminal)
        session.type("next")
        return session

    return open_position
