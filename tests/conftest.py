"""Settings for every test."""

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    """Keep autosaves out of the real data folder."""
    home = tmp_path / "data-home"
    monkeypatch.setenv("CITADELS_HOME", str(home))
    return home
