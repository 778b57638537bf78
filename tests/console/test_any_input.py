"""No line at any prompt gives a traceback, harms the terminal or breaks the game."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.helpers.console_harness import GATHER, run, seat
from tests.helpers.prompt_fuzzing import STARTS, WORDS, type_anything

pytestmark = pytest.mark.slow

LINES = st.one_of(
    st.just(""),
    st.text(max_size=20),
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join),
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, STARTS - 1), st.lists(LINES, min_size=15, max_size=40))
def test_any_lines(start, lines):
    """Random words and text, between legal moves, leave a sound game."""
    assert type_anything(start, lines) == len(lines)


@pytest.mark.parametrize(
    "line", ["info \x1b[2J", "build \x07\x9b1m", "load \x1b]0;x\x07", "\x1b[A"]
)
def test_typed_controls_are_not_echoed(position, line):
    """An escape code that is quoted back is harmless."""
    reply = position(seat("King", hand="Docks")).type("gold", line)
    assert reply
    assert all(text.isprintable() for text in reply)


def test_a_long_line_is_refused_and_play_goes_on(citadels):
    """The limit is 4,096 characters."""
    _, lines, _ = citadels("--players", 4, typed=["gold" + " " * 4092, "gold" + " " * 4093, "gold"])
    assert lines[-3:] == [
        "You have 2 gold.",
        "That line is too long: the limit is 4,096 characters.",
        "You have 2 gold.",
    ]


def test_an_ascii_terminal_shows_what_it_can(tmp_path):
    """Names in other scripts do not crash a game whose output is ASCII."""
    (tmp_path / "deck.csv").write_text("name,qty,color,cost\n城,40,green,2\n", encoding="utf-8")
    args = ("--players", 4, "--cards", tmp_path / "deck.csv")
    done = run(*args, typed="hand\ntable\n", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "1. ? (green), cost: 2" in done.stdout


def test_a_bare_gold_answers_only_the_gather_question(position):
    """With a player's number it is a look, even there."""
    assert position(seat("King")).type("gold 1") == ["Player 1 has 2 gold.", GATHER]
