"""What districts are worth: in a city, and in hand."""

from __future__ import annotations

from typing import Final

from citadels.engine.cards import Card, City
from citadels.engine.view import View

# Beyond its cost: the points that a district brings at the end, and for each build still to come.
_POWERS: Final[dict[str, tuple[float, float]]] = {
    "Armory": (0.5, 0.0),
    "Basilica": (3.5, 0.0),
    "Bell Tower": (0.3, 0.0),
    "Capitol": (2.4, 0.0),
    "Dragon Gate": (2.0, 0.0),
    "Factory": (0.0, 0.2),
    "Framework": (0.0, 0.2),
    "Gold Mine": (0.0, 0.7),
    "Graveyard": (0.0, 0.1),
    "Great Wall": (0.0, 0.15),
    "Haunted City": (1.0, 0.1),
    "Haunted Quarter": (1.5, 0.0),
    "Hospital": (0.0, 0.25),
    "Imperial Treasury": (2.0, 0.0),
    "Ivory Tower": (3.0, 0.0),
    "Keep": (0.3, 0.0),
    "Laboratory": (0.0, 0.3),
    "Library": (0.0, 0.35),
    "Lighthouse": (0.3, 0.3),
    "Map Room": (2.0, 0.0),
    "Monument": (2.0, 0.0),
    "Museum": (0.5, 0.3),
    "Necropolis": (0.0, 0.0),
    "Observatory": (0.0, 0.2),
    "Park": (0.0, 0.45),
    "Poor House": (0.0, 0.5),
    "Quarry": (0.0, 0.15),
    "School of Magic": (0.0, 0.55),
    "Smithy": (0.0, 0.3),
    "Stables": (0.7, 0.0),
    "Statue": (1.8, 0.0),
    "Theater": (0.0, 0.1),
    "Thieves' Den": (0.0, 0.0),
    "Throne Room": (0.0, 0.5),
    "University": (2.0, 0.0),
    "Wishing Well": (1.5, 0.0),
}
_UNKNOWN_POWER: Final = (0.5, 0.2)
# By how many colours a city has: what one more brings it towards the bonus for all five.
_NEW_COLOR: Final = (0.3, 0.4, 0.6, 1.1, 3.0, 0.0)


def power_worth(card: Card, builds_to_come: int) -> float:
    """Value a district's ability, with so many builds left in the game."""
    if card.ability is None:
        return 0.0
    at_end, each_build = _POWERS.get(card.ability.name, _UNKNOWN_POWER)
    return at_end + each_build * builds_to_come


def worth(card: Card, city: City, builds_to_come: int) -> float:
    """Value adding a district to a city."""
    value = card.cost + power_worth(card, builds_to_come)
    colors = city.colors
    if not colors[card.color]:
        value += _NEW_COLOR[5 - colors.count(0)]
    return value


def builds_to_come(view: View) -> int:
    """Guess how long the game will last, by how far the largest city is from complete."""
    return max(view.goal - 1 - max([city.size for city in view.cities]), 0)


def can_join(card: Card, city: City) -> bool:
    """Tell whether a card could be built in a city, given the gold."""
    if card in city.cards and not any(power.allows_duplicate(city) for power in city.powers):
        return False
    return card.buildable and (card.ability is None or not card.ability.forbids_building(city))


def useful_cards(view: View) -> list[Card]:
    """List the different cards in hand that could be built."""
    city = view.city
    return [card for card in dict.fromkeys(view.hand) if can_join(card, city)]


def hand_worth(view: View, card: Card, held: bool) -> float:
    """Value having a card in hand. `held` says that it is there already."""
    if card.ability is not None and card.ability.points_in_hand():
        return 2.0 * card.ability.points_in_hand()
    city = view.city
    if not can_join(card, city) or view.hand.count(card) > held:
        return 0.0
    to_come = builds_to_come(view)
    value = 1.0 + worth(card, city, to_come)
    # A card is worth little if the gold for it will not come in time.
    out_of_reach = card.cost - view.gold - 3 * to_come - (0 if view.gathered else 2)
    return value if out_of_reach <= 0 else value * 0.3
