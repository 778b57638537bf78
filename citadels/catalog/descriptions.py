"""A card as one line of text, for `info`, `rules` and `citadels cards` alike."""

from __future__ import annotations

from citadels.engine.abilities import Character
from citadels.engine.cards import Card


def character_line(character: Character) -> str:
    """Describe a character."""
    return f"{character.name} (rank {character.rank}): {character.text}"


def card_line(card: Card) -> str:
    """Describe a district."""
    return f"{card}: {card.text or 'It has no ability of its own.'}"
