"""A heuristic opponent model: what a character is worth to a seat, who holds it, and who leads."""

from collections.abc import Callable, Sequence
from typing import Final

from citadels.common.chance import add_up
from citadels.engine.abilities import CharacterAbility
from citadels.engine.cards import PURPLE
from citadels.engine.cities import income_of
from citadels.engine.knowledge.deduction import Preferences
from citadels.engine.knowledge.view import View, all_cities, all_gold, all_hand_sizes
from citadels.engine.moves import NOBODY
from citadels.players.heuristics.cards import buildable_in

_THIEF: Final = 2  # The rank that goes for the gold of all who are called after it.
_USUAL_COSTS: Final = [2, 3, 4, 4]  # What an unseen hand is taken to hold.
# By how many useful cards a hand has: what one more is worth.
_CARD_VALUE: Final = (1.7, 1.3, 0.8, 0.5, 0.3)


class Needs:
    """What a seat has and lacks. With `public_only`, its own hand too counts just by its size."""

    def __init__(self, view: View, seat: int, public_only: bool = False) -> None:
        gold_by_seat, hands = all_gold(view), all_hand_sizes(view)
        cities, goal = all_cities(view), view.goal
        self.city = cities[seat]
        self.gold = gold = gold_by_seat[seat]
        self.hand = hands[seat]
        self.pot = view.pot
        if seat == view.seat and not public_only:
            costs = [card.cost for card in buildable_in(self.city, view.hand)]
        else:
            costs = _USUAL_COSTS[: self.hand]
        self.cards = cards = len(costs)
        self.card_value: float = _CARD_VALUE[cards if cards < 4 else 4]
        self.spendable = 0  # The cost of the dearest district that gathering gold would pay for.
        for cost in costs:
            if self.spendable < cost <= gold + 2:
                self.spendable = cost
        self.to_go = goal - self.city.size
        self.finishing = self.to_go <= 1 and self.spendable > 0
        self.crown: float = 0.3 if view.crown == seat else 0.5
        self.gold_at_risk = 0 if _THIEF in view.face_up else gold
        self.rivals_gold: float = (sum(gold_by_seat) - gold) / (len(gold_by_seat) - 1)
        self.fullest_hand = 0
        self.rival_finishing = False
        for other in view.rules.opponents[seat]:
            if hands[other] > self.fullest_hand:
                self.fullest_hand = hands[other]
            if cities[other].size + 1 >= goal:
                self.rival_finishing = True


def _magician(needs: Needs) -> float:
    gained = max(needs.fullest_hand - needs.cards, needs.hand - needs.cards)
    return 0.1 + 0.8 * min(gained, 5) * needs.card_value


def _builder(needs: Needs, cards: float, extra_builds: int) -> float:
    affordable = min(extra_builds, needs.gold // 3, needs.cards + int(cards) - 1)
    finishes = 1 < needs.to_go <= 1 + affordable
    return 0.3 + cards * needs.card_value + 0.7 * max(affordable, 0) + 2.0 * finishes


def _attacker(needs: Needs) -> float:
    return 0.4 + (1.0 if needs.rival_finishing and needs.gold >= 1 else 0.0)


# What a character brings besides income.
_APPEAL: Final[dict[str, Callable[[Needs], float]]] = {
    "Assassin": lambda needs: 0.7 + 1.2 * needs.finishing + 1.2 * needs.rival_finishing,
    "Witch": lambda needs: 0.9 + 1.0 * needs.rival_finishing - 2.0 * needs.finishing,
    "Magistrate": lambda needs: 1.3 + 0.2 * needs.rivals_gold + 1.5 * needs.finishing,
    "Thief": lambda needs: 0.9 + 0.8 * needs.rivals_gold + 0.5 * needs.finishing,
    "Spy": lambda needs: 0.3 + 0.3 * min(needs.fullest_hand, 6) * (0.7 + needs.card_value),
    "Blackmailer": lambda needs: 1.0 + 0.6 * needs.rivals_gold,
    "Magician": _magician,
    "Wizard": lambda needs: 0.8 + 1.3 * needs.card_value + 0.15 * needs.gold,
    "Seer": lambda needs: _builder(needs, 0.0, 1) + 0.4 * min(needs.hand, 3),
    "King": lambda needs: needs.crown,
    "Emperor": lambda needs: 1.2,
    "Patrician": lambda needs: needs.crown,
    "Bishop": lambda needs: 0.3 + (1.0 if needs.to_go <= 2 else 0.1 * needs.city.colors[PURPLE]),
    "Abbot": lambda needs: 0.4 + 0.8 * (needs.rivals_gold >= needs.gold),
    "Cardinal": lambda needs: 0.3 + 0.6 * min(max(needs.hand - 2, 0), 4),
    "Merchant": lambda needs: 1.6,
    "Alchemist": lambda needs: 0.9 * needs.spendable * (not needs.finishing),
    "Trader": lambda needs: 0.3 + 0.1 * min(needs.gold, 2 * needs.cards),
    "Architect": lambda needs: _builder(needs, 2.0, 2),
    "Navigator": lambda needs: (
        max(3.0, 3.0 * needs.card_value) - 0.4 * needs.spendable - 2.0 * needs.rival_finishing
    ),
    "Scholar": lambda needs: _builder(needs, 1.7, 1),
    "Warlord": _attacker,
    "Diplomat": _attacker,
    "Marshal": lambda needs: _attacker(needs) + 0.25 * min(needs.gold, 4),
    "Queen": lambda needs: 1.1,
    "Artist": lambda needs: 0.2 + 0.4 * min(max(needs.gold + 2 - needs.spendable, 0), 2),
    "Tax Collector": lambda needs: 1.2 + needs.pot,
}
_UNKNOWN_APPEAL: Final = 1.0
_GOLD_VALUE: Final = 1.3
_THEFT_RISK: Final = 0.15  # The share of its gold that a character called after the Thief loses.


def appeal(character: CharacterAbility, needs: Needs) -> float:
    """Value a character for a seat with these needs."""
    rule = _APPEAL.get(character.name)
    value = rule(needs) if rule is not None else _UNKNOWN_APPEAL
    color = character.income_color
    if color is not None:
        each = needs.card_value if "income" in character.gifts else _GOLD_VALUE
        return value + each * income_of(needs.city, color)
    return value if character.rank > _THIEF else value + _THEFT_RISK * needs.gold_at_risk


def pick_weights(view: View, seat: int, ranks: Sequence[int]) -> list[float]:
    """Weigh how likely a seat is to pick each of some characters: mostly the best, not always."""
    needs, cast = Needs(view, seat), view.rules.cast
    weights = []
    for rank in ranks:
        value = appeal(cast[rank], needs)
        weight = (value + 1.0) * (value + 1.0) if value > 0.0 else 1.0
        weight *= weight
        weights.append(weight * weight)
    return weights


def preferences(view: View) -> list[list[float]]:
    """Give `pick_weights` by seat and rank, as `View.odds` takes them."""
    ranks = range(1, view.rules.top_rank + 1)
    return [[0.0, *pick_weights(view, seat, ranks)] for seat in range(view.players)]


def strengths(view: View) -> list[float]:
    """Rate each seat's prospects from what is public."""
    gold_by_seat = all_gold(view)
    return [
        city.value + 1.2 * city.size + 0.7 * gold_by_seat[seat] + (0.0 if 0 in city.colors else 3.0)
        for seat, city in enumerate(all_cities(view))
    ]


def menaces(view: View) -> list[float]:
    """Rate each seat as a threat: from 0 to 1 for an opponent, and -1 for this seat."""
    strength = strengths(view)
    strength[view.seat] = 0.0
    best = max(strength)
    ratings = [0.15 + 0.85 / (1.0 + (best - value) * (best - value) / 12.0) for value in strength]
    ratings[view.seat] = -1.0
    return ratings


def lead(view: View) -> float:
    """Rate how far this seat is ahead of its strongest opponent; behind is below 0."""
    strength = strengths(view)
    own = strength.pop(view.seat)
    return own - max(strength)


def is_about_to_finish(view: View, seat: int) -> bool:
    """Tell whether one more district would complete a seat's city."""
    return view.city_of(seat).size + 1 == view.goal


def guesses(view: View) -> list[tuple[int, int, float]]:
    """List (seat, rank, chance) for the characters that the others may hold unrevealed."""
    found = []
    for seat, possible in _possible_picks(view):
        weights = pick_weights(view, seat, possible)
        total = add_up(weights)
        found += [(seat, rank, w / total) for rank, w in zip(possible, weights, strict=True)]
    return found


def guesses_by(view: View, preferred: Preferences) -> list[tuple[int, int, float]]:
    """Give `guesses` if the others pick by `preferred`, each from what earlier picks leave."""
    left, found = [1.0] * len(view.rules.cast), []
    for seat, possible in _possible_picks(view):
        preference, total = preferred[seat], 1e-12
        for rank in possible:
            total += preference[rank] * left[rank]
        # A favourite is taken whenever it is left, and so is never shared out by its weight alone.
        weights = [
            left[r] * preference[r] / (total + preference[r] * (1.0 - left[r])) for r in possible
        ]
        total = add_up(weights, 1e-12)
        for rank, weight in zip(possible, weights, strict=True):
            found.append((seat, rank, weight / total))
            left[rank] = max(left[rank] - weight / total, 0.01)
    return found


def _possible_picks(view: View) -> list[tuple[int, list[int]]]:
    """For each pick by another seat, list what it may have been.

    A pick came from what this seat last passed on, and is missing from what it got next.
    """
    rules, first = view.rules, view.first_picker
    unknown = [rank for rank in range(1, rules.top_rank + 1) if view.holder(rank) is None]
    if first == NOBODY:
        picks = [(seat, unknown) for seat in range(rules.seats) if seat != view.seat]
        return picks * rules.characters_each
    picks = []
    waiting: list[int] = []
    pools = list(view.offered)
    for slot in rules.draft:
        seat = (first + slot.offset) % rules.seats
        if slot.offset != NOBODY and seat == view.seat and pools:
            pool = pools.pop(0)
            missing = [rank for rank in unknown if rank not in pool]
            picks += [(picker, missing) for picker in waiting]
            waiting = []
            unknown = [rank for rank in unknown if rank in pool]
        elif slot.kind == "pick" and seat != view.seat:
            waiting.append(seat)
    picks += [(picker, unknown) for picker in waiting]
    if rules.characters_each == 1:
        shown = [view.holder(rank) for rank in range(1, view.called + 1)]
        return [pick for pick in picks if pick[0] not in shown]
    return picks
