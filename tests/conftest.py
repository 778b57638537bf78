"""Settings for every test."""

import pytest
from hypothesis import settings

from citadels.players.coach import advice

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    """Keep autosaves out of the real data folder."""
    home = tmp_path / "data-home"
    monkeypatch.setenv("CITADELS_HOME", str(home))
    return home


@pytest.fixture
def little_effort(monkeypatch):
    """Keep the coach's imagined games few."""
    monkeypatch.setattr(advice, "_EFFORT", 0.1)
    monkeypatch.setattr(advice, "_FIRST_LOOK", 0.02)
    monkeypatch.setattr(advice, "_CHART_SAMPLES", 1)
