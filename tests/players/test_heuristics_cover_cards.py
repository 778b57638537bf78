"""Bots can play any card from its declarations, but each built-in card must have a heuristic."""

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import EDITIONS
from citadels.engine.abilities import CHARACTERS
from citadels.players.heuristics.cards import _POWERS
from citadels.players.heuristics.opponents import _APPEAL
from citadels.players.trained.choices import CHARACTERS as CHARACTER_OUTPUTS
from citadels.plugin.loader import plugin_of


def test_every_character_is_valued():
    """A failure names the characters that the bots would treat as unknown."""
    names = {each.name for each in CHARACTERS.values() if not plugin_of(each)}
    assert (names ^ set(_APPEAL), names ^ set(CHARACTER_OUTPUTS)) == (set(), set())


def test_every_district_that_can_be_built_is_valued():
    """A failure names the abilities that `normal` has no value for."""
    cards = {card for edition in EDITIONS.values() for card in edition_deck(edition).cards}
    assert {card.ability.name for card in cards if card.ability and card.buildable} == set(_POWERS)
