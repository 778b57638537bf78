"""Texts, and filling them in."""

import pickle

import pytest

from citadels.common import wire
from citadels.common.errors import InputError
from citadels.common.lines import Span
from citadels.common.wording import Reader, SeatName, Text, sentences, series

ROBBED = Text("{thief} robs {victim}.", thief=SeatName(0), victim=SeatName(1))


def test_each_reader_gets_the_names_that_it_knows():
    """A seat without a name goes by its number, and each keeps its ink."""
    assert str(ROBBED) == "Player 1 robs Player 2."
    assert ROBBED.line(Reader({1: "Ann"})).spans[2] == Span("Ann", "seat 1")


def test_a_value_is_never_read_as_a_template():
    """Braces in a name stay, as do those that name no field."""
    assert ROBBED.string(Reader({0: "{victim}"})) == "{victim} robs Player 2."
    assert str(Text("{a} {b} {", a=1)) == "1 {b} {"


@pytest.mark.parametrize(("count", "told"), [(0, "0 cards"), (1, "1 card"), (2, "2 cards")])
def test_the_count_chooses_the_template(count, told):
    """Only 1 is singular."""
    assert str(Text("{count} card", "{count} cards", count=count)) == told


def test_lists_and_sentences():
    """Nothing is listed as an empty text, and an empty sentence leaves no space."""
    assert [str(series("abc"[:n])) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert (str(series("abc", "or")), str(series("abc", ","))) == ("a, b or c", "a, b, c")
    assert str(sentences(Text("One."), Text(), Text("Two."))) == "One. Two."
    assert not series([])


def test_a_refusal_keeps_its_values_between_processes():
    """It is still filled in for its reader after it has been pickled."""
    error = pickle.loads(pickle.dumps(InputError("{who} has no gold.", who=SeatName(0))))
    assert str(error) == "Player 1 has no gold."
    assert error.text.string(Reader({0: "Ann"})) == "Ann has no gold."


def test_a_text_travels_as_a_string():
    """It is filled in when it is sent."""
    sent = wire.encode([ROBBED], Reader({0: "Ann"}))
    assert sent == b'["Ann robs Player 2."]'
    assert wire.decode(sent, list[Text]) == [Text("Ann robs Player 2.")]
