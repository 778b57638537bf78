"""Whatever card is in play, no seat and no onlooker is sent a byte that depends on a secret."""

from random import Random

import pytest

from citadels.catalog.decks import edition_deck
from citadels.catalog.editions import EDITIONS, PUBLISHED_CHARACTERS
from citadels.lab.conformance.secrets import check_updates
from tests.helpers.positions import Seat, arrange

pytestmark = pytest.mark.slow

DISTRICTS = [
    (edition.name, card.name)
    for edition in EDITIONS.values()
    for card in dict.fromkeys(edition_deck(edition).cards)
    if card.ability
]
USUAL_VERBS = ("gold", "cards", "build", "end", "no", "none", "done")


def well_off(*hand):
    """Make a seat with something to build, to lose and to pay with."""
    return Seat(gold=9, hand=[*hand, "Manor"], city=["Tavern"])


def play_a_round(game, card):
    """Favour the card's own moves, and check every seat after each. Give what happened."""
    lots, seats = Random(card), game.state.rules.seats
    while game.state.round == 1 and (decision := game.advance()):
        options = decision.options
        own = [o for o in options if str(o) == f"build {card}" or o.verb not in USUAL_VERBS]
        game.apply(lots.choice(own or options))
        for seat in (decision.seat, (decision.seat + 1) % seats, None):
            check_updates(game, seat, lots)
    return game.events


@pytest.mark.parametrize("name", PUBLISHED_CHARACTERS)
def test_every_character(name):
    """Through a round in which it plays its turn."""
    others = {"bishop": well_off(), "architect": well_off()}
    if name in ("Bishop", "Abbot", "Cardinal", "Architect", "Navigator", "Scholar"):
        others = {"merchant": well_off(), "warlord": well_off()}
    seats = {name.lower().replace(" ", "_"): well_off(), **others}
    table = arrange("2016", players=5, **seats, seed=1)
    assert any((e.kind, e.seat) == ("turn", 0) for e in play_a_round(table.game, name))


@pytest.mark.parametrize(("edition", "name"), DISTRICTS)
def test_every_district(edition, name):
    """Through a round in which it is built, or held if it cannot be built."""
    table = arrange(edition, king=well_off(name), warlord=well_off())
    table.play("king", "gold")
    play_a_round(table.game, name)
    had = [card for event in table.game.events if event.kind == "build" for card in event.cards]
    assert name in [card.name for card in had] or name == "Secret Vault"
