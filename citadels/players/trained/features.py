"""The networks' input features, as small integers. A tuple names the entries of each list."""

from functools import lru_cache
from typing import Final

from citadels.engine.cards import PURPLE, City
from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import (
    View,
    all_cities,
    all_gold,
    all_hand_sizes,
    revealed_count,
)
from citadels.engine.moves import MAX_RANK, NOBODY
from citadels.engine.setup import RANKS_IN, Rules

_RANKS: Final = range(1, MAX_RANK + 1)
_INCOMES: Final = ("yellow", "blue", "green", "red")
_FLAGS: Final = {ranks: [int(rank in ranks) for rank in _RANKS] for ranks in RANKS_IN}


def clamp(value: int, low: int, high: int) -> int:
    """Bring a number within limits."""
    return low if value < low else high if value > high else value


_THREATS: Final = ("Assassin", "Witch", "Thief", "Blackmailer", "Magician", "Warlord")
CAST: Final = ("automatic income", *[f"{name} in the cast" for name in _THREATS])


@lru_cache(maxsize=4)
def cast_features(rules: Rules) -> list[int]:
    """Flag the cast's attacking characters. The list is shared, and must not be changed."""
    names = [character.name for character in rules.characters]
    return [int(rules.edition.automatic_income), *[int(name in names) for name in _THREATS]]


PUBLIC: Final = (
    *("seats", "gold", "gold to 2", "hand size", "to go", "one to go", "colours missing"),
    *("cost 1", "crowned", "place in the draft", "pot", "lead", "close lead"),
    *("rival to go", "rival one to go", "last round", "richest rival", "rivals' gold"),
    *("fullest rival hand", "leader's gold", "leader's hand", "leader to go", "leader's cost 1"),
    *_INCOMES,
    *[f"leader's {color}" for color in _INCOMES],
    *CAST,
)


def public_features(view: View, seat: int) -> list[int]:
    """Measure what everyone can see of a seat and its opponents."""
    rules, goal = view.rules, view.goal
    cities, gold_by_seat, hands = all_cities(view), all_gold(view), all_hand_sizes(view)
    leader, best, largest, richest, fullest, total = NOBODY, -1, 0, 0, 0, 0
    for other in rules.opponents[seat]:
        city, gold = cities[other], gold_by_seat[other]
        standing = _standing(city, gold)
        total += gold
        if standing > best:
            leader, best = other, standing
        if city.size > largest:
            largest = city.size
        if gold > richest:
            richest = gold
        if hands[other] > fullest:
            fullest = hands[other]
    city, gold, theirs = cities[seat], gold_by_seat[seat], cities[leader]
    to_go, lead = goal - city.size, (_standing(city, gold) - best) // 2
    features = [
        rules.seats,
        gold if gold < 12 else 12,
        gold if gold < 2 else 2,
        min(hands[seat], 8),
        to_go if to_go > 0 else 0,
        1 if to_go == 1 else 0,
        city.colors.count(0),
        min(city.costs.count(1), 3),
        1 if view.crown == seat else 0,
        (seat - view.first_picker) % rules.seats,
        min(view.pot, 12),
        clamp(lead, -20, 20),
        clamp(lead, -5, 5),
        goal - largest if goal > largest else 0,
        1 if goal - largest == 1 else 0,
        1 if view.completed else 0,
        richest if richest < 12 else 12,
        min(2 * total // (rules.seats - 1), 20),
        fullest if fullest < 8 else 8,
        min(gold_by_seat[leader], 12),
        min(hands[leader], 8),
        max(goal - theirs.size, 0),
        min(theirs.costs.count(1), 3),
    ]
    features.extend(_incomes(city))
    features.extend(_incomes(theirs))
    features.extend(cast_features(rules))
    return features


def _standing(city: City, gold: int) -> int:
    """Rate a seat's prospects, in half points."""
    return 2 * (city.value + city.size + len(city.powers)) + gold + (0 if 0 in city.colors else 6)


def _incomes(city: City) -> tuple[int, ...]:
    extra = income_of(city, PURPLE) - city.colors[PURPLE] if city.powers else 0
    if not extra and city.size < 10:
        return city.colors[:4]
    return tuple([min(count + extra, 9) for count in city.colors[:4]])


HAND: Final = (
    *("useful cards", "nothing to build", "cheapest", "dearest", "affordable"),
    *("affordable with gold", "two affordable", "three affordable"),
    *("new colours", "powers in hand"),
)


def hand_features(view: View, funds: int) -> list[int]:
    """Measure this seat's own hand, against so much gold."""
    city = view.city
    built, colors = city.cards, city.colors
    costs, new_colors = [], set()
    affordable = with_gold = powers = 0
    for card in set(view.hand):
        if card.buildable and card not in built:
            cost = min(card.cost, 8)
            costs.append(cost)
            if with_gold < cost <= funds + 2:
                with_gold = cost
            if affordable < cost <= funds:
                affordable = cost
            if not colors[card.color]:
                new_colors.add(card.color)
            if card.ability is not None:
                powers += 1
    count = len(costs)
    if not count:
        return [0, 1, 0, 0, 0, 0, 0, 0, 0, 0]
    costs.sort()
    return [
        min(count, 6),
        0,
        costs[0],
        costs[-1],
        affordable,
        with_gold,
        int(count > 1 and costs[0] + costs[1] <= funds + 2),
        int(count > 2 and costs[0] + costs[1] + costs[2] <= funds + 2),
        len(new_colors),
        min(powers, 3),
    ]


FACE_UP: Final = tuple([f"rank {rank} face up" for rank in _RANKS])
OFFERED: Final = tuple([f"rank {rank} offered" for rank in _RANKS])
HELD: Final = tuple([f"rank {rank} held" for rank in _RANKS])


def rank_flags(ranks: tuple[int, ...]) -> list[int]:
    """Flag some ranks. The list is shared, and must not be changed."""
    return _FLAGS.get(ranks) or _FLAGS[tuple(sorted(set(ranks)))]


def income_due(view: View) -> int:
    """Count the gold that this turn's character has yet to collect."""
    character = view.character
    color, in_cards = character.income_color, "income" in character.gifts
    return 0 if color is None or in_cards or "income" in view.used else income_of(view.city, color)


TURN: Final = (
    *("rank", "gathered", "builds left", "income due", "attack due", "cards due", "refund due"),
    *("turn to come", "marked to come", "rivals to come"),
)


def turn_features(view: View) -> list[int]:
    """Give `PUBLIC`, `HAND` and `TURN`, for this seat in its turn."""
    character, used, called = view.character, view.used, view.called
    rules, income = view.rules, min(income_due(view), 9)
    later = marked = 0
    if rules.characters_each > 1:
        last = max((0, *view.ranks))
        later = int(last > called and last != view.killed)
        marked = int(later and any(mark.rank == last for mark in view.marks))
    waiting = rules.seats * rules.characters_each - later - revealed_count(view)
    return [
        *public_features(view, view.seat),
        *hand_features(view, view.gold + income),
        called,
        int(view.gathered),
        clamp(view.builds_left, 0, 3),
        income,
        int(character.rank == 8 and character.verb not in used),
        int(character.verb in ("draw", "study", "foresee", "look", "swap") and not view.gathered),
        int(character.name == "Alchemist"),
        later,
        marked,
        waiting,
    ]
