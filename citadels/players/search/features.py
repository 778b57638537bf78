"""The numbers by which a position is judged, between two rounds."""

from __future__ import annotations

from typing import Final

from citadels.engine.building import price_of
from citadels.engine.cards import City
from citadels.engine.scoring import ALL_COLORS_BONUS, score
from citadels.engine.state import State
from citadels.players.judgement.cards import can_join, power_worth

STAGES: Final = 6
FEATURES: Final = (
    *("points", "places", "largest city", "one behind", "two behind"),
    *("gold to 2", "gold 3 to 5", "gold 6 to 9", "gold over 9"),
    *("a card", "two cards", "three cards", "cards needed", "hand size"),
    *("best card", "second card", "third card"),
    *("next build", "builds next", "builds with income", "builds twice", "can spend"),
    *("finishes next", "finishes with income", "finishes with extra builds", "gold to finish"),
    *("three colours", "four colours", "colours in reach", "last colour in hand"),
    *("yellow", "blue", "green", "red", "best income", "cost 1", "cost 2"),
    *("picks first", "picks second", "place in the draft"),
)


def stage_of(state: State) -> int:
    """Tell how far the end is: 0 when a city lacks one district, up to `STAGES` - 1."""
    to_go = state.goal - max([city.size for city in state.cities])
    return min(max(to_go, 1), STAGES) - 1


def table_kind(state: State) -> str:
    """Name the kind of table, since each has weights of its own."""
    return "one character each" if state.rules.characters_each == 1 else "two characters each"


def features_of(state: State, seat: int) -> list[float]:
    """Measure one seat, in the order of `FEATURES`."""
    city, gold = state.cities[seat], state.gold[seat]
    largest = max([other.size for other in state.cities])
    behind = largest - city.size
    colors = city.colors
    missing = colors.count(0)
    place = (seat - state.crown) % state.rules.seats
    if city.powers or any(card.ability is not None for card in state.hands[seat]):
        points = score(state, seat).total
    else:
        points = city.value + (0 if missing else ALL_COLORS_BONUS)
    return [
        *(points, city.size, behind == 0, behind == 1, behind == 2),
        *(min(gold, 2), _between(gold, 2, 5), _between(gold, 5, 9), _between(gold, 9, 20)),
        *_hand_features(state, seat, city, max(state.goal - largest - 1, 0)),
        *(*colors[:4], max(colors[:4]), city.costs.count(1), city.costs.count(2)),
        *(place == 0, place == 1, place / (state.rules.seats - 1)),
    ]


def _between(value: int, low: int, high: int) -> int:
    return min(max(value, low), high) - low


def _hand_features(state: State, seat: int, city: City, to_come: int) -> list[float]:
    hand, colors = state.hands[seat], city.colors
    purse = state.gold[seat] + 2
    with_income = purse + max(colors[:4]) + 1
    to_go = max(state.goal - city.size, 1)
    useful = [card for card in dict.fromkeys(hand) if can_join(card, city)]
    count = len(useful)
    prices = sorted([price_of(city, card) for card in useful])
    worths = sorted([card.cost + power_worth(card, to_come) for card in useful], reverse=True)
    worths += [0.0, 0.0, 0.0]
    cheapest = prices[0] if useful else 99
    to_finish = sum(prices[:to_go]) + 4 * max(to_go - count, 0)
    missing = colors.count(0)
    new_colors = len({card.color for card in useful if not colors[card.color]})
    return [
        *(count >= 1, count >= 2, count >= 3, min(count, to_go), min(len(hand), 10)),
        *worths[:3],
        max([0, *[price for price in prices if price <= purse]]),
        cheapest <= purse,
        cheapest <= with_income,
        count >= 2 and cheapest + prices[1] <= purse,
        min(sum(prices[-to_come - 1 :]), purse + 3 * to_come),
        to_go == 1 and cheapest <= purse,
        to_go == 1 and cheapest <= with_income,
        1 < to_go <= 3 and to_finish <= purse,
        _between(to_finish - purse, 0, 20),
        *(missing == 2, missing == 1),
        0 < missing == new_colors <= to_come + 1,
        missing == new_colors == 1,
    ]
