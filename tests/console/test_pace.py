"""`next`, `auto` and `undo`."""

import pytest

from tests.helpers.console_harness import GATHER, ConsoleHarness, seat

GAME = ("--players", 5, "--seed", 8, "--bots", "easy")


def test_next_is_t_up_to_a_decision():
    """`next` and `n` tell just what the steps would."""
    stepped = ConsoleHarness(*GAME)
    told = []
    while stepped.console.waiting:
        told += stepped.type("t")
    assert ConsoleHarness(*GAME).type("next") == ConsoleHarness(*GAME).type("n") == told
    assert stepped.type("next")[0] == "Your turn."


@pytest.mark.slow
def test_with_auto_every_line_is_a_decision():
    """A whole game with --auto needs no t, and is the same game as without."""
    auto, stepped = ConsoleHarness(*GAME, "--auto"), ConsoleHarness(*GAME)
    decisions = auto.finish()
    assert decisions == [line for line in stepped.finish() if line != "t"]
    assert auto.lines == stepped.lines
    assert auto.lines[-1].startswith("Congratulations, Player ")


def test_auto_toggles():
    """Switched on, it runs on at once; switched off, the game waits again."""
    session = ConsoleHarness(*GAME)
    session.type("auto")
    assert session.console.asked == 0
    assert session.type("auto")[0].startswith("Auto is off")
    session.type(session.sensible_line())
    assert session.console.waiting or session.state.called == 1


def test_undo_goes_back_move_by_move(position):
    """The end of a turn, a build and gathering gold can all be taken back."""
    session = position(seat("Magician", hand="Docks"))
    before = session.state.copy()
    assert session.type("gold", "build docks", "end", "undo") == ["You took back: end"]
    assert session.type("undo") == ["You took back: build Docks"]
    assert session.type("undo") == ["You took back: gold", GATHER]
    assert session.state == before
    assert session.type("undo")[0] == "You have no move to take back."
    assert session.type("gold") == ["Player 1 received 2 gold."]
    assert session.type("log").count("Player 1 received 2 gold.") == 1


def test_undo_says_why_not(position):
    """Seeing new cards, or another player's move, bars the way back."""
    session = position(seat("Magician"), seat("King"))
    assert "showed you something new" in session.type("cards", "undo")[0]
    assert "another player has moved" in session.type("1", "end", "t", "undo")[0]


def test_undo_takes_back_a_move_with_its_follow_ups(position):
    """The warrants go back all at once."""
    session = position(seat("Magistrate"), edition="2016", cast=["Magistrate"])
    session.type("action warrant 4 5 6 4", "undo")
    assert not session.state.marks


def test_a_look_at_an_empty_hand_can_be_undone(position):
    """The size of a hand is public, so nothing new was shown."""
    session = position(seat("Wizard"), seat("King"), edition="2016", cast=["Wizard"])
    assert session.type("action look 2", "undo")[0] == "You took back: action look 2"
