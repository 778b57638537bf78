"""The evaluation function: a value network gives each seat's chance to win as a round begins."""

from collections.abc import Sequence
from math import sqrt
from typing import Final

from citadels.common.chance import add_up
from citadels.engine.building import price_of
from citadels.engine.cards import PURPLE, City
from citadels.engine.scoring import result, total_points
from citadels.engine.state import State
from citadels.players.heuristics.cards import buildable_in, worth
from citadels.players.trained.features import CAST, cast_features, clamp
from citadels.players.trained.network import ONE, exponential, networks, table_kind

FEATURES: Final = (
    *("seats", "rounds to come", "last round next", "two rounds left", "rival to go"),
    *("points", "lead", "close lead", "to go", "one to go", "two to go"),
    *("gold to 2", "gold 3 to 5", "gold 6 to 9", "gold over 9"),
    *("picks first", "picks second", "place in the draft"),
    *("yellow income", "blue income", "green income", "red income", "best income"),
    *("cost 1", "cost 2", "cost 3", "purples", "colours missing", "one colour missing"),
    *("a card", "two cards", "three cards", "cards needed", "hand size"),
    *("best card", "second card", "third card", "cheapest card"),
    *("next build", "next build with income", "builds next", "builds twice", "can spend"),
    *("finishes next", "finishes with income", "finishes with extra builds", "gold to finish"),
    *("new colours in hand", "colours in reach", "last colour in hand"),
    *("richest rival", "fullest rival hand", *CAST),
)
_DEAR: Final = 12  # A card that costs or is worth more counts as this much.


def features_of(state: State) -> list[list[int]]:
    """Measure each seat, in the order of `FEATURES`. No measure passes 60 either way."""
    rules, seats = state.rules, state.rules.seats
    points = [total_points(state, seat) for seat in range(seats)]
    to_go = [clamp(state.goal - city.size, 1, 8) for city in state.cities]
    to_come = min(to_go) - 1
    paid = [0, 0, 0, 0, 0]
    for character in rules.characters:
        if character.income_color is not None:
            paid[character.income_color] = 1
    rows = []
    for seat, city in enumerate(state.cities):
        best, nearest, richest, fullest = -100, 8, 0, 0
        for other in rules.opponents[seat]:
            best, nearest = max(best, points[other]), min(nearest, to_go[other])
            richest = max(richest, state.gold[other])
            fullest = max(fullest, len(state.hands[other]))
        lead, colors = points[seat] - best, city.colors
        gold, left, place = state.gold[seat], to_go[seat], (seat - state.crown) % seats
        incomes = [min(colors[color], 5) * paid[color] for color in range(4)]
        missing, income = colors.count(0), max(incomes)
        row = [seats, to_come, 1 if to_come == 0 else 0, 1 if to_come == 1 else 0, nearest]
        row += [clamp(points[seat], 0, 60), clamp(lead, -30, 30), clamp(lead, -6, 6)]
        row += [left, 1 if left == 1 else 0, 1 if left == 2 else 0, clamp(gold, 0, 2)]
        row += [clamp(gold - 2, 0, 3), clamp(gold - 5, 0, 4), clamp(gold - 9, 0, 10)]
        row += [1 if place == 0 else 0, 1 if place == 1 else 0, place]
        row += incomes
        row += [income, min(city.costs.count(1), 4), min(city.costs.count(2), 4)]
        row += [min(city.costs.count(3), 4), min(colors[PURPLE], 4)]
        row += [missing, 1 if missing == 1 else 0]
        row += _hand_features(state, seat, city, left, to_come, income)
        row += [min(richest, 12), min(fullest, 8)]
        rows.append(row + cast_features(rules))
    return rows


def _hand_features(
    state: State, seat: int, city: City, to_go: int, to_come: int, income: int
) -> list[int]:
    hand, colors = state.hands[seat], city.colors
    funds = min(state.gold[seat], 20) + 2
    useful = buildable_in(city, hand)
    count = len(useful)
    prices, worths, new_colors = [], [0, 0, 0], set()
    next_build = with_income = 0
    for card in useful:
        price = price_of(city, card)
        value = min(int(worth(card, city, to_come) + 0.5), _DEAR)
        prices.append(min(price, _DEAR))
        worths.append(value)
        if price <= funds and value > next_build:
            next_build = value
        if price <= funds + income and value > with_income:
            with_income = value
        if not colors[card.color]:
            new_colors.add(card.color)
    prices.sort()
    worths.sort(reverse=True)
    cheapest = prices[0] if useful else funds + _DEAR
    to_finish = sum(prices[:to_go]) + 4 * max(to_go - count, 0)
    missing, new = colors.count(0), len(new_colors)
    row = [int(count >= 1), int(count >= 2), int(count >= 3), min(count, to_go), min(len(hand), 10)]
    row += [worths[0], worths[1], worths[2], min(cheapest, 7), next_build, with_income]
    row += [int(cheapest <= funds), int(count >= 2 and cheapest + prices[1] <= funds)]
    row += [min(sum(prices[-to_come - 1 :]), funds + 3 * to_come)]
    row += [int(to_go == 1 and cheapest <= funds), int(to_go == 1 and cheapest <= funds + income)]
    row += [int(1 < to_go <= 3 and to_finish <= funds), clamp(to_finish - funds, 0, 20)]
    return [*row, new, int(0 < missing == new <= to_come + 1), int(missing == new == 1)]


IN_HAND: Final = "in hand: "


def flags_of(state: State, seat: int) -> set[str]:
    """Name the abilities of a seat's districts, and with `IN_HAND` those of its cards."""
    flags = {power.name for power in state.cities[seat].powers}
    for card in state.hands[seat]:
        if card.ability is not None:
            flags.add(IN_HAND + card.ability.name)
    return flags


# At the end, a point of margin counts this much, so that a lost or won game is still played well.
_MARGIN: Final = 0.0005


def ratings_of(state: State) -> list[float]:
    """Rate each seat between two rounds. Only the differences mean anything."""
    network = networks(table_kind(state.rules))["evaluation"]
    rows = enumerate(features_of(state))
    return [network.outputs(row, flags_of(state, seat))[0] / ONE for seat, row in rows]


def room_for_skill(state: State) -> float:
    """Tell how much skill still counts. Luck adds up too, so it is the root of the rounds left."""
    return sqrt(clamp(state.goal - max([city.size for city in state.cities]), 1, 8))


def chance_to_win(
    state: State, seat: int, edges: Sequence[float] = (), finishes: Sequence[float] = ()
) -> float:
    """Evaluate a position between two rounds, or at the end.

    `edges` are what each seat's skill adds to its rating, for each unit of `room_for_skill`.
    `finishes` are what it adds however little is left, as a search gains most in the last rounds.
    """
    if not state.steps:
        outcome = result(state)
        totals = [points.total for points in outcome.scores]
        margin = totals.pop(seat) - max(totals)
        return int(outcome.winner == seat) + _MARGIN * min(max(margin, -40), 40)
    ratings = ratings_of(state)
    for other, edge in enumerate(edges):
        ratings[other] += edge * room_for_skill(state)
    for other, finish in enumerate(finishes):
        ratings[other] += finish
    return 1.0 / add_up([exponential(rating - ratings[seat]) for rating in ratings])
