"""Reaching a finished game from the record: its number, its replay, its review and its save."""

import json
import shutil
from dataclasses import replace

import pytest

from citadels.common.files.json_text import render_json
from citadels.common.record.journal import Journal
from citadels.common.record.summaries import RETRY, GameSummary, SeatResult
from tests.helpers.console_harness import ConsoleHarness


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The record's file after one game in a terminal, and that game's table."""
    folder = tmp_path_factory.mktemp("recorded")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CITADELS_HOME", str(folder))
        session = ConsoleHarness(
            "--players", 4, "--seed", 2, "--bots", "easy", "--auto", terminal=True
        )
        session.finish()
    return folder / "record.sqlite3", session.console.table


@pytest.fixture
def table(finished, data_home):
    """That game's table, with the game as number 1 of the record."""
    data_home.mkdir()
    shutil.copy(finished[0], data_home)
    return finished[1]


def enter(number, game="citadels", save="{}"):
    """Put a made-up game into the record."""
    finishes = SeatResult("", None, 1, 10), SeatResult("", "normal", 2, 5)
    Journal(game).enter_hosted(GameSummary(f"deal {number}", "end", "", finishes), 0, save)


def numbers(lines):
    """Give the numbers of the games that are listed."""
    return [int(line.split()[0]) for line in lines if " of 2 " in line]


def test_the_record_numbers_its_games(citadels):
    """Both games share the numbers. It lists the latest five, or all, and says how to go on."""
    for number in range(1, 8):
        enter(number, "catan" if number == 3 else "citadels")
    lines = citadels("record")[1]
    assert numbers(lines) == [3, 7, 6, 5, 4, 2]
    commands = [line.rpartition("citadels ")[2] for line in lines[-3:]]
    assert commands == ["replay --game N", "record --save N FILE", "record --all"]
    assert numbers(citadels("record", "--all")[1]) == [3, 7, 6, 5, 4, 2, 1]
    assert numbers(citadels("catan", "record")[1]) == [3]
    assert numbers(ConsoleHarness().type("record all")) == [7, 6, 5, 4, 2, 1]


@pytest.mark.slow
def test_a_replay_reviews_the_whole_game_from_any_step(citadels, table, little_effort, tmp_path):
    """As the game's own review does. The replay stays at its step, and saves all of the game."""
    copy = tmp_path / "copy.json"
    typed = ["next", "all", "review", "all", f"save {copy}"]
    status, lines, _ = citadels("replay", "--game", 1, typed=typed)
    assert (status, copy.read_text("utf-8")) == (0, render_json(table.document()))
    review = ConsoleHarness("--load", copy).type("review")
    before, after = lines[-9 - len(review) : -5 - len(review)], lines[-5:-1]
    assert (lines[-5 - len(review) : -5], before) == (review, after)


def test_an_unfinished_game_has_no_review(citadels, tmp_path):
    """It would give secrets away."""
    ConsoleHarness("--players", 4, "--seed", 2).type("next", f"save {tmp_path / 'a'}")
    lines = citadels("replay", tmp_path / "a", typed=["review", "retry 1"])[1]
    assert lines[-1] == lines[-2] == ConsoleHarness("--load", tmp_path / "a").type("review")[0]


@pytest.mark.slow
def test_the_prompt_opens_a_game_and_comes_back(table, little_effort):
    """`quit` leaves just the replay, and `retry` leads from its review into a new game."""
    session = ConsoleHarness(terminal=True)
    assert "To replay and review game N, type: record N" in session.type("record")
    lines = session.feed("record 1", "auto", "quit")
    assert any("wins" in line or "win " in line for line in lines)
    assert (session.console, session.shell.leaving, lines[-1]) == (None, False, session.opening[-1])
    session.feed("record 1", "retry 1")
    assert (session.game.over, session.console.table.game_summary().unrated) == (False, RETRY)


def test_a_game_in_hand_keeps_the_prompt(table):
    """It is told how to open the other one. A card may still be called Record Office."""
    session = ConsoleHarness("--players", 4, "--seed", 2)
    assert session.type("record 1")[0].endswith("replay --game 1")
    assert session.type("record office") == session.type("record library")
    assert "Type record, record all for every game" not in "".join(session.lines)


@pytest.mark.slow
def test_a_hosted_game_opens_in_ones_own_seat(table, little_effort):
    """The review is of that seat, and bots play on for the people who were elsewhere."""
    seated = replace(table.seated(), bots=[None, "easy", None, "easy"], names=["Al", "", "Bo", ""])
    hosted = type(table)(seated, {})
    Journal("citadels").enter_hosted(hosted.game_summary(), 2, render_json(hosted.document()))
    session = ConsoleHarness()
    lines = session.feed("record 2", "review", "review 3", "play")
    assert sum(line.startswith("Your costliest") for line in lines) == 2
    assert session.console.table.seated().bots == ["normal", "easy", None, "easy"]


def test_a_save_is_written_to_a_new_file(citadels, table, tmp_path):
    """Of either game, and never over another file."""
    enter(2, "catan", '{"game": "catan"}')
    for number, text in ((1, render_json(table.document())), (2, '{"game": "catan"}')):
        assert citadels("record", "--save", number, tmp_path / str(number))[0] == 0
        assert (tmp_path / str(number)).read_text("utf-8") == text
    status, _, errors = citadels("record", "--save", 1, tmp_path / "2")
    assert (status, "exists already" in errors) == (2, True)
    assert json.loads((tmp_path / "2").read_bytes()) == {"game": "catan"}


@pytest.mark.parametrize(
    ("number", "cause"),
    [
        ("1", "Game 1 has no save"),
        ("1", "among the autosaves. To list them, type saves"),
        ("2", "is one of Catan, which has no replay"),
        ("3", "Cannot load 'game 3 of the record'"),
        ("4", "no game '4'. Its latest is number 3."),
        ("x", "no game 'x'"),
    ],
)
def test_a_game_that_cannot_be_opened_says_why(citadels, number, cause):
    """With status 2."""
    enter(1, save="")
    enter(2, "catan")
    enter(3)
    status, _, errors = citadels("replay", "--game", number)
    assert (status, cause in errors) == (2, True)
