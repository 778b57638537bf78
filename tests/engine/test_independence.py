"""The engine knows no card."""

import re
from pathlib import Path

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import EDITIONS
from citadels.catalog.new_game import all_characters

ENGINE = Path(__file__).parents[2] / "citadels" / "engine"
CARDS = [card for edition in EDITIONS.values() for card in edition_deck(edition).cards]
NAMES = {each.name for each in (*all_characters(), *CARDS)}


def cards_named(source):
    """Find the cards that a text names, in any case and also within an identifier."""
    words = " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", source)).lower()
    found = {name for name in NAMES if f" {name.lower().replace(chr(39), '')} " in f" {words} "}
    # To keep is also what a player does with a drawn card.
    return found if re.search(r"\b[Tt]he Keep\b|[\"']Keep[\"']", source) else found - {"Keep"}


def test_the_engine_names_no_card():
    """No file of engine/ has a character's or a district's name, even in a comment."""
    files = sorted(ENGINE.rglob("*.py"))
    assert len(files) > 10
    named = {path.name: cards_named(path.read_text(encoding="utf-8")) for path in files}
    assert {file: names for file, names in named.items() if names} == {}


def test_a_name_would_be_found():
    """It is found in a string, a class, a constant or a comment, but not inside another word."""
    source = "if x == 'Keep' or isinstance(y, GreatWall) or KING_RANK:  # Thieves' Den is marking"
    assert cards_named(source) == {"Keep", "Great Wall", "King", "Thieves' Den"}
