"""Features of a decision's options. Each option has an output of its own, and some measures."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from citadels.catalog.editions import PUBLISHED_CHARACTERS
from citadels.engine.building import city_refusal, price_of
from citadels.engine.cards import Card
from citadels.engine.cities import attack_surcharge
from citadels.engine.knowledge.deduction import Preferences
from citadels.engine.knowledge.view import View, all_cities, all_gold, visible_points
from citadels.engine.moves import MAX_RANK, Move, card_of
from citadels.engine.scoring import ALL_COLORS_BONUS, COMPLETE_BONUS, FIRST_COMPLETE_BONUS
from citadels.engine.setup import Rules
from citadels.players.heuristics.cards import builds_to_come, power_worth
from citadels.players.heuristics.opponents import guesses_by, menaces
from citadels.players.trained.features import clamp
from citadels.players.trained.network import Choice

CHARACTERS: Final = PUBLISHED_CHARACTERS
# By the colour that pays it, if any: whom a character from a plugin is taken to be like.
_STAND_INS: Final = ("King", "Bishop", "Trader", "Warlord", "Queen")


@lru_cache(maxsize=4)
def character_choices(rules: Rules) -> list[Choice]:
    """Give each character's choice, by rank."""
    choices: list[Choice] = []
    for character in rules.cast:
        color, name = character.income_color, character.name
        known = name if name in CHARACTERS else _STAND_INS[-1 if color is None else color]
        choices.append((CHARACTERS.index(known), []))
    return choices


GATHERING: Final = ("gold", "cards")
GATHERING_CHOICES: Final[list[Choice]] = [(0, []), (1, [])]

# The measures come first, then an output for each cost up to 6, and one for building nothing.
_DISTRICT: Final = (
    *("power", "same colour", "new colour", "last colour", "pays now", "gold short", "gold left"),
    *("another after", "useless", "completes", "margin", "ahead", "yellow", "green", "red"),
)
DISTRICTS: Final = (*_DISTRICT, *[f"cost {cost}" for cost in range(1, 7)], "nothing")


def district_choices(view: View, cards: Sequence[Card], held: bool) -> list[Choice]:
    """Measure districts to build, if they are `held`, or else to keep."""
    city, hand, gold, to_come = view.city, view.hand, view.gold, builds_to_come(view)
    colors, pays = city.colors, view.character.income_color
    missing, completes = colors.count(0), city.size + 1 == view.goal
    lead = _lead_if_complete(view) if completes else 0
    costs = sorted([card.cost for card in hand if card not in city.cards])[:2]
    choices = []
    for card in cards:
        color, left = card.color, gold - price_of(city, card)
        is_new = not colors[color]
        margin = lead + card.points + ALL_COLORS_BONUS * (is_new and missing == 1)
        others = costs[1:] if held and costs and costs[0] == card.cost else costs
        measures = [
            clamp(int(2.0 * power_worth(card, to_come)), 0, 20),
            min(colors[color], 4),
            int(is_new),
            int(is_new and missing == 1),
            int(color is pays),
            clamp(-left, 0, 6),
            clamp(left, 0, 6),
            int(bool(others) and others[0] <= left),
            int(not held and (card in hand or bool(city_refusal(city, card)))),
            int(completes),
            clamp(margin, -8, 12) * completes,
            int(completes and margin > 0),
            int(color == 0),
            int(color == 2),
            int(color == 3),
        ]
        choices.append((len(_DISTRICT) + clamp(card.cost, 1, 6) - 1, measures))
    return choices


def _lead_if_complete(view: View) -> int:
    best = max([visible_points(view, other) for other in view.rules.opponents[view.seat]])
    bonus = COMPLETE_BONUS if view.completed else FIRST_COMPLETE_BONUS
    return visible_points(view, view.seat) + bonus - best


_DESTROY: Final = (
    *("price", "cost", "menace", "harm", "power", "same colour", "only of its colour"),
    *("breaks five colours", "one to go", "two to go", "owner's hand", "owner's gold"),
)
DESTROYS: Final = (*_DESTROY, "destroy", "nothing")


def destroy_choices(view: View, options: Sequence[Move]) -> list[Choice]:
    """Measure districts to destroy."""
    cities, menace, to_come, goal = all_cities(view), menaces(view), builds_to_come(view), view.goal
    choices = []
    for option in options:
        owner, card = option.seat, card_of(option)
        city = cities[owner]
        cost, count = min(city.costs[option.place], 8), city.colors[card.color]
        measures = [
            min(max(cost - 1, 0) + attack_surcharge(city, option.place), 9),
            cost,
            int(8.0 * menace[owner]),
            int(2.0 * menace[owner] * cost),
            clamp(int(2.0 * power_worth(card, to_come)), 0, 20),
            min(count, 4),
            int(count == 1),
            int(count == 1 and 0 not in city.colors),
            int(city.size + 1 == goal),
            int(city.size + 2 == goal),
            min(view.hand_size(owner), 4),
            min(view.gold_of(owner), 6),
        ]
        choices.append((len(_DESTROY), measures))
    return choices


_SWAP: Final = ("cards", "menace", "one to go", "has played")
SWAPS: Final = (*_SWAP, "swap", "nothing")


def swap_choices(view: View, options: Sequence[Move]) -> list[Choice]:
    """Measure hands to take."""
    menace, played = menaces(view), [view.holder(rank) for rank in range(1, view.called)]
    choices = []
    for option in options:
        seat = option.seat
        measures = [min(view.hand_size(seat), 10), int(8.0 * menace[seat])]
        measures += [int(view.city_of(seat).size + 1 == view.goal), int(seat in played)]
        choices.append((len(_SWAP), measures))
    return choices


AIM: Final = ("held", "menace", "loot", "finisher", "income", "share of harm", "share of loot")
AIMS: Final = (*AIM, *[f"rank {rank}" for rank in range(MAX_RANK + 1)])


def aim_measures(view: View, preferred: Preferences) -> list[list[int]]:
    """Measure, by rank, whom naming a character would hit, if the others pick by `preferred`."""
    menace, gold_by_seat = menaces(view), all_gold(view)
    cities, cast = all_cities(view), view.rules.cast
    sums = [[0.0, 0.0, 0.0, 0.0, 0.0] for _ in cast]
    for seat, rank, chance in guesses_by(view, preferred):
        row, city, color = sums[rank], cities[seat], cast[rank].income_color
        row[0] += 10.0 * chance
        row[1] += 10.0 * chance * menace[seat]
        row[2] += 3.0 * chance * min(gold_by_seat[seat], 10)
        if city.size + 1 == view.goal:
            row[3] += 10.0 * chance
        if color is not None:
            row[4] += 3.0 * chance * min(city.colors[color], 5)
    harm = 10.0 / max([0.01, *[row[1] for row in sums]])
    loot = 10.0 / max([0.01, *[row[2] for row in sums]])
    return [
        [min(int(value + 0.5), 40) for value in (*row, row[1] * harm, row[2] * loot)]
        for row in sums
    ]
