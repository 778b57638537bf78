"""Settings for every test."""

import gc
import os

import pytest
from coverage import Coverage
from hypothesis import settings

from citadels.players.coach import advice, differences

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

_IN_MEMORY = "/dev/shm"

# Tracing makes a test three times as slow. These play many games, or watch another process, and
# reach next to no line that a quicker test does not. So they run, but count nothing as covered.
UNTRACED = (
    "browser/",
    "catan/console/test_terminal.py",
    "catan/engine/test_scoring.py::test_longest_road_against_brute_force",
    "catan/test_bots.py::test_normal_beats_random",
    "catan/test_game.py::test_a_loaded_game",
    "characters/test_a_new_character.py",
    "common/test_record.py::test_a",
    "common/test_record.py::test_help",
    "common/test_tournament.py::test_memory_stays_flat",
    "conformance/",
    "console/test_any_input.py",
    "console/test_coach.py::test_review_of_a_whole",
    "console/test_coming_back.py::test_each_puzzle_at_the_prompt",
    "console/test_coming_back.py::test_retry",
    "console/test_dress.py::test_no_line",
    "console/test_moves.py",
    "console/test_pinned.py",
    "console/test_saving.py::test_a_loaded_game_goes_on_as_the_unbroken_one",
    "console/test_terminal.py",
    "console/test_tutorial.py::test_it_copes",
    "engine/test_one_path.py",
    "engine/test_who.py::test_who_agrees",
    "lab/test_match.py",
    "lab/test_user_bots.py::test_however",
    "online/test_docs.py::test_what",
    "online/test_games.py::test_a_whole_game",
    "online/test_ordeals.py",
    "online/test_page.py::test_a_review_tells",
    "online/test_processes.py",
    "online/test_refusals.py::test_any_messages",
    "online/test_terminal.py",
    "players/test_hard.py",
    "players/test_measuring.py",
    "players/test_reading_others.py::test_a_favourite",
    "players/test_reading_others.py::test_the_reading_gives",
    "puzzles/test_collection.py",
    "storage/test_sense.py::test_a_changed_position",
    "tables/test_secrecy.py",
    "tables/test_wire.py",
    "test_fan_cards.py::test_they_pass",
    "test_shared_screen.py",
)


def pytest_configure(config):
    """Keep temporary files in memory where there is room, as a game syncs after every move."""
    # In a worker, pytest-cov starts a second tracer over this one, and pauses only the second.
    if hasattr(config, "workerinput") and (early := Coverage.current()):
        early.stop()
        early.save()
    if os.access(_IN_MEMORY, os.W_OK):
        disk = os.statvfs(_IN_MEMORY)
        if disk.f_bavail * disk.f_frsize > 2**31 and not disk.f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _IN_MEMORY)


def pytest_xdist_auto_num_workers():
    """Many tests wait for another process, so one more worker keeps the cores busy."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_modifyitems(config, items):
    """Mark what is not traced, and spare the collector all that has been imported."""
    for item in () if config.getoption("no_cov") else items:
        if item.nodeid.removeprefix("tests/").startswith(UNTRACED):
            item.add_marker(pytest.mark.no_cover)
    gc.freeze()


@pytest.fixture(autouse=True)
def data_home(tmp_path, monkeypatch):
    """Keep autosaves out of the real data folder."""
    home = tmp_path / "data-home"
    monkeypatch.setenv("CITADELS_HOME", str(home))
    return home


@pytest.fixture
def little_effort(monkeypatch):
    """Keep the coach's imagined games few."""
    monkeypatch.setattr(advice, "_EFFORT", 0.04)
    monkeypatch.setattr(differences, "_WORLDS", 4)
