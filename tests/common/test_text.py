"""Harmless text and the matching of names."""

import unicodedata

import pytest

from citadels.common import text

NAMES = ["Temple", "Tavern", "Town", "Town Hall", "Thieves' Den", "Château"]


def test_safe_text_holds_nothing_that_acts():
    """No control, surrogate, line break or direction override is left, and once is enough."""
    made = text.safe("".join(map(chr, range(0x10000))))
    assert not {unicodedata.category(each) for each in made} & {"Cc", "Cs", "Zl", "Zp"}
    assert not {unicodedata.bidirectional(each) for each in made} & {"RLO", "LRO", "RLI", "RLE"}
    assert text.safe(made) == made


def test_safe_keeps_scripts_and_disarms_escapes():
    """Other scripts survive, with their joiners; an escape code loses its escape."""
    assert text.safe("Château 城 می\u200cشود") == "Château 城 می\u200cشود"
    assert text.safe("\x1b[2Ja\nb\u202e") == "\ufffd[2Ja b"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("te", "Temple"),
        ("TOWN", "Town"),
        (" town   h", "Town Hall"),
        ("townhall", "Town Hall"),
        ("thieves\u2019 den", "Thieves' Den"),
        ("CHA\u0302TEAU", "Château"),
    ],
)
def test_a_name_or_its_start_matches(typed, name):
    """Case, spacing, apostrophes and composition do not matter, and a whole name beats a start."""
    assert text.match_name(typed, NAMES * 2) == name


def test_unknown_and_ambiguous_names_differ():
    """Each has its own error, with a guess or the choices."""
    with pytest.raises(text.UnknownNameError, match=r"no card 'tempel'\. Did you mean 'Temple'\?"):
        text.match_name("tempel", NAMES, "card")
    with pytest.raises(text.UnknownNameError, match=r"no name ''\.$"):
        text.match_name("", NAMES)
    with pytest.raises(text.AmbiguousNameError, match="'tow' could be Town or Town Hall"):
        text.match_name("tow", NAMES)
    with pytest.raises(text.AmbiguousNameError, match="a6 or 93 others"):
        text.match_name("a", [f"a{number}" for number in range(100)])


def test_a_long_quote_is_cut_short():
    """Dots show that there was more."""
    assert text.quoted("abcdef", 3) == "'abc...'"


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", " =1"])
def test_a_formula_stays_text(formula):
    """A cell that a spreadsheet would run gets an apostrophe, and no other does."""
    assert text.spreadsheet_cell(formula) == f"'{formula}"
    assert text.spreadsheet_cell(f"a{formula}") == f"a{formula}"


WORDS = ["green", "red", "blue", "build", "y", "Assassin", "Map Room", "Observatory", "--players"]


@pytest.mark.parametrize(
    ("typed", "guess"),
    [
        ("asasin", "Assassin"),
        ("biuld", "build"),
        ("bleu", "blue"),
        ("gren", "green"),
        ("rde", "red"),
        ("map_rom", "Map Room"),
        ("obs", "Observatory"),
        ("-player", "--players"),
        *[(word, None) for word in ("geel", "rood", "Ball Room", "War Room", "n", "b", "--", "")],
    ],
)
def test_only_a_slip_or_a_start_gets_a_guess(typed, guess):
    """Another word gets none, however many letters it shares."""
    assert text.closest(typed, WORDS) == guess


@pytest.mark.parametrize(("typed", "guess"), [("glod", "gold"), ("laod", "load"), ("no", "no")])
def test_swapped_neighbours_beat_a_wrong_letter(typed, guess):
    """Only the word itself is nearer."""
    assert text.closest(typed, ["on", "no", "load", "gold", "land"]) == guess


def test_a_slip_is_found_among_thousands():
    """The nearest wins, though all are alike."""
    assert text.closest("Distirct 4321", [f"District {n}" for n in range(5000)]) == "District 4321"
