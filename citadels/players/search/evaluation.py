"""Each seat's chance to win, by a small network that `tools/bots/tune_evaluation.py` trains.

Its features and weights are whole numbers, so a position gets the same rating on every machine.
"""

import json
import struct
from functools import cache
from operator import mul
from typing import Any, Final

from citadels.common.files.reading import resource_path
from citadels.engine.building import price_of
from citadels.engine.cards import City
from citadels.engine.scoring import ALL_COLORS_BONUS, result, score
from citadels.engine.state import State
from citadels.players.judgement.cards import buildable_in, worth

FEATURES: Final = (
    *("seats", "rounds to come", "last round next", "two rounds left", "rival to go"),
    *("points", "lead", "close lead", "to go", "one to go", "two to go"),
    *("gold to 2", "gold 3 to 5", "gold 6 to 9", "gold over 9"),
    *("picks first", "picks second", "place in the draft"),
    *("yellow income", "blue income", "green income", "red income", "best income"),
    *("cost 1", "cost 2", "colours missing", "one colour missing"),
    *("a card", "two cards", "three cards", "cards needed", "hand size"),
    *("best card", "second card", "third card", "cheapest card"),
    *("next build", "next build with income", "builds next", "builds twice", "can spend"),
    *("finishes next", "finishes with income", "finishes with extra builds", "gold to finish"),
    *("new colours in hand", "colours in reach", "last colour in hand"),
)
_DEAR: Final = 12  # A card that costs or is worth more counts as this much.


def table_kind(state: State) -> str:
    """Name the kind of table, since each has weights of its own."""
    return "one character each" if state.rules.characters_each == 1 else "two characters each"


def features_of(state: State) -> list[list[int]]:
    """Measure each seat, in the order of `FEATURES`. No measure passes 60 either way."""
    rules = state.rules
    points = [_points(state, seat) for seat in range(rules.seats)]
    to_go = [_clamp(state.goal - city.size, 1, 8) for city in state.cities]
    to_come = min(to_go) - 1
    paid = [0, 0, 0, 0, 0]
    for character in rules.characters:
        if character.income_color is not None:
            paid[character.income_color] = 1
    rows = []
    for seat, city in enumerate(state.cities):
        lead = points[seat] - max(points[:seat] + points[seat + 1 :])
        gold, left, place = state.gold[seat], to_go[seat], (seat - state.crown) % rules.seats
        incomes = [min(city.colors[color], 5) * paid[color] for color in range(4)]
        missing = city.colors.count(0)
        row = [rules.seats, to_come, int(to_come == 0), int(to_come == 1)]
        row += [min(to_go[:seat] + to_go[seat + 1 :]), _clamp(points[seat], 0, 60)]
        row += [_clamp(lead, -30, 30), _clamp(lead, -6, 6), left, int(left == 1), int(left == 2)]
        row += [_clamp(gold, 0, 2), _clamp(gold - 2, 0, 3), _clamp(gold - 5, 0, 4)]
        row += [_clamp(gold - 9, 0, 10), int(place == 0), int(place == 1), place]
        row += [*incomes, max(incomes), min(city.costs.count(1), 4), min(city.costs.count(2), 4)]
        row += [missing, int(missing == 1)]
        rows.append(row + _hand_features(state, seat, city, left, to_come, max(incomes)))
    return rows


def _points(state: State, seat: int) -> int:
    city = state.cities[seat]
    if city.powers or not all(card.buildable for card in state.hands[seat]):
        return score(state, seat).total
    return city.value + (0 if 0 in city.colors else ALL_COLORS_BONUS)


def _clamp(value: int, low: int, high: int) -> int:
    return low if value < low else high if value > high else value


def _hand_features(
    state: State, seat: int, city: City, to_go: int, to_come: int, income: int
) -> list[int]:
    hand, colors = state.hands[seat], city.colors
    purse = min(state.gold[seat], 20) + 2
    useful = buildable_in(city, hand)
    count = len(useful)
    prices, worths, new_colors = [], [0, 0, 0], set()
    next_build = with_income = 0
    for card in useful:
        price = price_of(city, card)
        value = min(int(worth(card, city, to_come) + 0.5), _DEAR)
        prices.append(min(price, _DEAR))
        worths.append(value)
        if price <= purse and value > next_build:
            next_build = value
        if price <= purse + income and value > with_income:
            with_income = value
        if not colors[card.color]:
            new_colors.add(card.color)
    prices.sort()
    worths.sort(reverse=True)
    cheapest = prices[0] if useful else purse + _DEAR
    to_finish = sum(prices[:to_go]) + 4 * max(to_go - count, 0)
    missing, new = colors.count(0), len(new_colors)
    row = [int(count >= 1), int(count >= 2), int(count >= 3), min(count, to_go), min(len(hand), 10)]
    row += [worths[0], worths[1], worths[2], min(cheapest, 7), next_build, with_income]
    row += [int(cheapest <= purse), int(count >= 2 and cheapest + prices[1] <= purse)]
    row += [min(sum(prices[-to_come - 1 :]), purse + 3 * to_come)]
    row += [int(to_go == 1 and cheapest <= purse), int(to_go == 1 and cheapest <= purse + income)]
    row += [int(1 < to_go <= 3 and to_finish <= purse), _clamp(to_finish - purse, 0, 20)]
    return [*row, new, int(0 < missing == new <= to_come + 1), int(missing == new == 1)]


WEIGHTS_FILE: Final = "evaluation.json"
UNIT: Final = 4096  # The stored weight that stands for 1.
# At the end, a point of margin counts this much, so that a lost or won game is still played well.
_MARGIN: Final = 0.0005
_LANE_BITS: Final = 32
_LANE_ZERO: Final = 1 << 31


class Network:
    """Rates a seat through one layer of rectified units.

    An input's weights for all the units lie side by side in one long integer, so that a single
    multiplication does the work of a loop over the units.
    """

    def __init__(self, stored: dict[str, Any]) -> None:
        self._outputs: list[int] = stored["outputs"]
        self._bias = _pack([bias + _LANE_ZERO for bias in stored["biases"]])
        self._features = [_pack(stored["features"][name]) for name in FEATURES]
        self._abilities = {name: _pack(weights) for name, weights in stored["abilities"].items()}
        self._lanes = struct.Struct(f"<{len(self._outputs)}I")

    def rating(self, features: list[int], city: City) -> float:
        """Rate a seat. Only the differences between the seats' ratings mean anything."""
        packed: int = self._bias + sum(map(mul, self._features, features))
        for name in {power.name for power in city.powers}:
            packed += self._abilities.get(name, 0)
        units: tuple[int, ...] = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        rating = 0
        for unit, weight in zip(units, self._outputs, strict=True):
            if unit > _LANE_ZERO:
                rating += (unit - _LANE_ZERO) * weight
        return rating / (UNIT * UNIT)


def chance_to_win(state: State, seat: int) -> float:
    """Judge a position between two rounds, or at the end."""
    if not state.steps:
        outcome = result(state)
        totals = [points.total for points in outcome.scores]
        margin = totals.pop(seat) - max(totals)
        return int(outcome.winner == seat) + _MARGIN * min(max(margin, -40), 40)
    network = _network(table_kind(state))
    rows = features_of(state)
    ratings = [network.rating(rows[other], city) for other, city in enumerate(state.cities)]
    total = 0.0
    for rating in ratings:
        total += exponential(rating - ratings[seat])
    return 1.0 / total


def exponential(power: float) -> float:
    """Approximate `math.exp` by arithmetic alone, which gives the same bits on every machine."""
    value = 1.0 + (-40.0 if power < -40.0 else 40.0 if power > 40.0 else power) / 1024.0
    for _ in range(10):
        value *= value
    return value


def _pack(weights: list[int]) -> int:
    return sum([weight << (_LANE_BITS * lane) for lane, weight in enumerate(weights)])


@cache
def _network(kind: str) -> Network:
    return Network(json.loads(resource_path(WEIGHTS_FILE).read_text(encoding="utf-8"))[kind])
