"""What districts are worth: in a city, and in hand."""

from collections.abc import Sequence
from typing import Final

from citadels.engine.building import city_refusal
from citadels.engine.cards import PURPLE, Card, City
from citadels.engine.knowledge.view import View, all_cities

# Beyond its cost: the points that a district brings at the end, and for each build still to come.
_POWERS: Final[dict[str, tuple[float, float]]] = {
    "Armory": (0.0, 0.0),
    "Basilica": (3.5, 0.0),
    "Bell Tower": (0.3, 0.0),
    "Capitol": (2.4, 0.0),
    "Dragon Gate": (2.0, 0.0),
    "Factory": (0.0, 0.45),
    "Framework": (0.0, 0.2),
    "Gold Mine": (0.0, 1.3),
    "Graveyard": (0.0, 0.1),
    "Great Wall": (0.0, 0.35),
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
    "Observatory": (0.0, 0.05),
    "Park": (0.0, 0.45),
    "Poor House": (0.0, 0.65),
    "Quarry": (0.0, 0.15),
    "School of Magic": (0.0, 1.2),
    "Smithy": (0.0, 0.3),
    "Stables": (0.7, 0.0),
    "Statue": (1.8, 0.0),
    "Theater": (0.0, 0.1),
    "Thieves' Den": (0.0, 0.0),
    "Throne Room": (0.0, 1.0),
    "University": (2.0, 0.0),
    "Wishing Well": (1.5, 0.0),
}
_UNKNOWN_POWER: Final = (0.5, 0.2)
# By how many colours a city has: what one more brings it towards the bonus for all five.
_NEW_COLOR: Final = (0.4, 0.5, 0.8, 1.4, 3.5, 0.0)
# For each build still to come: the income from the first district of a colour, and from another.
_FIRST_INCOME: Final = 0.2
_MORE_INCOME: Final = 0.3
_EASY_COST: Final = 3  # What one turn usually pays for.
_SAVING_UP: Final = 0.6  # What each gold beyond that takes off the worth of a card in hand.


def power_worth(card: Card, builds_to_come: int) -> float:
    """Value a district beyond its cost, with so many builds left in the game."""
    if card.ability is None:
        return float(card.points - card.cost)
    at_end, each_build = _POWERS.get(card.ability.name, _UNKNOWN_POWER)
    return at_end + each_build * builds_to_come + (card.points - card.cost)


def worth(card: Card, city: City, builds_to_come: int) -> float:
    """Value adding a district to a city."""
    value = power_worth(card, builds_to_come)
    colors = city.colors
    if card.color is not PURPLE:
        value += builds_to_come * (_MORE_INCOME if colors[card.color] else _FIRST_INCOME)
    if not colors[card.color]:
        value += _NEW_COLOR[5 - colors.count(0)]
    return value + card.cost


def builds_to_come(view: View) -> int:
    """Guess how long the game will last, by how far the largest city is from complete."""
    largest = 0
    for city in all_cities(view):
        if city.size > largest:
            largest = city.size
    left = view.goal - 1 - largest
    return left if left > 0 else 0


def buildable_in(city: City, hand: tuple[Card, ...]) -> list[Card]:
    """List the different cards of a hand that could be built in a city."""
    return [card for card in dict.fromkeys(hand) if not city_refusal(city, card)]


def useful_cards(view: View) -> list[Card]:
    """List the different cards in this seat's hand that could be built."""
    return buildable_in(view.city, view.hand)


def hand_worths(view: View, cards: Sequence[Card], held: bool) -> list[float]:
    """Value having each of some cards in hand. `held` says that they are there already."""
    city, to_come = view.city, builds_to_come(view)
    within_reach = view.gold + 3 * to_come + (0 if view.gathered else 2)
    spare = _repeated(view.hand) if held else set(view.hand)
    values = []
    for card in cards:
        if card.ability is not None and card.ability.points_in_hand():
            value = 2.0 * card.ability.points_in_hand()
        elif card in spare or city_refusal(city, card):
            value = 0.0
        else:
            value = 1.0 + worth(card, city, to_come)
            if card.cost > _EASY_COST:
                value -= _SAVING_UP * (card.cost - _EASY_COST)
            if card.cost > within_reach:
                value *= 0.3
        values.append(value)
    return values


def _repeated(hand: tuple[Card, ...]) -> set[Card]:
    seen: set[Card] = set()
    repeated: set[Card] = set()
    for card in hand:
        (repeated if card in seen else seen).add(card)
    return repeated
