"""Players with tastes that are drawn by lot, so that the networks meet strangers without end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, log
from random import Random

from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View, all_gold
from citadels.engine.moves import MAX_RANK, Move
from citadels.players import Player
from citadels.players.heuristics.cards import builds_to_come, useful_cards
from citadels.players.heuristics.opponents import Needs, appeal, is_about_to_finish, strengths

RANKS = range(MAX_RANK + 1)
# What a player may see in a classic character, and how much it usually counts, in gold.
Motive = tuple[float, Callable[[Needs], float]]
MOTIVES: dict[str, tuple[Motive, ...]] = {
    "Assassin": (
        (1.0, lambda needs: 1),
        (0.9, lambda needs: needs.rival_finishing),
        (0.7, lambda needs: needs.finishing),
    ),
    "Thief": ((0.85, lambda needs: min(needs.rivals_gold, 8)), (0.3, lambda needs: 1)),
    "Magician": (
        (1.05, lambda needs: needs.card_value * min(max(needs.fullest_hand - needs.cards, 0), 5)),
        (0.4, lambda needs: min(needs.hand - needs.cards, 4)),
    ),
    "King": ((0.8, lambda needs: needs.to_go > 1),),
    "Bishop": ((0.25, lambda needs: 1), (0.7, lambda needs: needs.to_go <= 2)),
    "Merchant": ((-0.25, lambda needs: 1),),
    "Architect": ((1.2, lambda needs: needs.card_value), (0.12, lambda needs: min(needs.gold, 7))),
    "Warlord": (
        (0.65, lambda needs: 1),
        (0.8, lambda needs: needs.rival_finishing),
        (0.4, lambda needs: needs.to_go <= 2),
    ),
}
# How often each rank is thought to be taken, as a logarithm.
USUAL_FAME = (0.0, 0.6, 0.2, 0.0, 0.5, 0.0, 0.6, 0.9, 0.2, 0.0)


class MadeUp:
    """Picks and names characters by weights of its own, and leaves the rest to another player."""

    def __init__(self, otherwise: Player, lots: Random) -> None:
        def either(chance: float, low: float, high: float) -> float:
            return lots.uniform(low, high) * (lots.random() < chance)

        self._otherwise = otherwise
        self._by_thumb = lots.random() < 0.2
        self._motives = {
            name: [(usual * lots.lognormvariate(0, 0.45), measure) for usual, measure in motives]
            for name, motives in MOTIVES.items()
        }
        self._bias = [lots.gauss(0, 0.35) for _ in RANKS]
        self._bias[lots.choice((1, 1, 1, *RANKS[1:]))] += either(0.25, 0.8, 4.0)  # A pet character.
        self._late_bias = [lots.gauss(0, 0.4) for _ in RANKS]
        self._greed, self._ambition = lots.uniform(0.75, 1.3), either(0.75, 0.15, 0.6)
        self._haste = either(0.7, 0.2, 0.6)  # How much less it cares for income near the end.
        self._fears = either(0.75, 0.3, 1.3), either(0.75, 0.3, 1.3)
        self._whim = exp(lots.uniform(log(0.04), log(0.7)))

        self._fame = [lots.gauss(usual, 0.35) for usual in USUAL_FAME]
        self._insight, self._eye_for_income = either(0.7, 0.1, 0.8), lots.uniform(0.2, 0.9)
        self._memory = either(0.5, 0.05, 0.6)
        self._counts_cards = lots.random() < 0.9
        self._envy, self._spite = lots.uniform(0.0, 0.3), either(0.6, 0.1, 0.4)
        self._alarm, self._guard = either(0.8, 0.5, 2.5), either(0.4, 0.1, 0.6)
        self._dislike = [lots.lognormvariate(0, 0.15) for _ in RANKS]
        self._dislike[lots.choice(RANKS[3:])] += either(0.12, 1.0, 8.0)  # A pet hate.
        self._resolve = lots.choice((2, 4, 8, 16, 60, 60, 60))

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move."""
        if view.question == "pick":
            return self._pick(view, options)
        if view.question == "target" and any(option.rank for option in options):
            return self._aim(view, [option for option in options if option.rank])
        return self._otherwise.choose(view, options)

    def _pick(self, view: View, options: Sequence[Move]) -> Move:
        needs, ranks = Needs(view, view.seat), [option.rank for option in options]
        late, costs = builds_to_come(view) <= 1, sorted(card.cost for card in useful_cards(view))
        fame = self._likings(view, view.seat, Counter())
        everyone = sum(fame[2:])
        killer, thief = (_chance_elsewhere(view, ranks, rank) for rank in (1, 2))
        values = []
        for rank in ranks:
            character = view.rules.cast[rank]
            income, rest = _attractions(view, needs, rank)
            if character.name in MOTIVES and not self._by_thumb:
                rest = sum(weight * seen(needs) for weight, seen in self._motives[character.name])
            built = _gain(costs, needs.gold + 2 + income, character.build_limit, needs.to_go)
            built -= _gain(costs, needs.gold + 2, 1, needs.to_go)
            value = self._greed * (1 - late * self._haste) * income + rest
            value += self._ambition * (1 + late) * built
            value += self._bias[rank] + late * self._late_bias[rank]
            exposed = 0.08 + 0.7 * fame[rank] / everyone
            value -= (rank > 1) * self._fears[0] * killer * exposed * (value + 3)
            value -= (rank > 2) * self._fears[1] * thief * exposed * min(needs.gold, 10)
            values.append(value)
        best = max(values)
        return options[view.dice.weighted([exp((each - best) / self._whim) for each in values])]

    def _likings(self, view: View, seat: int, shown: Counter[tuple[int, int]]) -> list[float]:
        """Weigh each rank as a seat's pick, from what is public."""
        needs, weights = Needs(view, seat, from_afar=True), [0.0]
        for rank in range(1, view.rules.top_rank + 1):
            income, rest = _attractions(view, needs, rank)
            taste = self._fame[rank] * (1 - self._insight) + self._insight * rest
            habit = 1 + self._memory * shown[seat, rank]
            weights.append(habit * exp(min(taste + self._eye_for_income * income, 12)))
        return weights

    def _aim(self, view: View, options: Sequence[Move]) -> Move:
        events = view.events if self._memory else ()
        shown = Counter((event.seat, event.rank) for event in events if event.kind == "reveal")
        liked = [self._likings(view, seat, shown) for seat in range(view.players)]
        odds = view.odds(liked) if self._counts_cards else [_naive(view, row) for row in liked]
        strength, others = strengths(view), view.rules.opponents[view.seat]
        best = max(strength[seat] for seat in others)
        values = [1e-3] * len(options)
        for seat in others:
            threat, needs = exp(self._envy * (strength[seat] - best)), Needs(view, seat)
            for at, option in enumerate(options):
                rank = option.rank
                if view.called == 2:
                    stake = (min(all_gold(view)[seat], 20) + 0.05) * (1 + self._alarm * threat / 2)
                else:
                    stake = 1 + self._spite * (_attractions(view, needs, rank)[0] + 2 * (rank == 7))
                    stake = (stake + self._alarm * is_about_to_finish(view, seat)) * threat
                    stake += self._guard * (rank == 8 and view.goal - view.city.size <= 2)
                values[at] += odds[seat][rank] * stake * self._dislike[rank]
        most = max(values)
        return options[view.dice.weighted([(value / most) ** self._resolve for value in values])]


def _attractions(view: View, needs: Needs, rank: int) -> tuple[int, float]:
    """Give a character's income, and what else the rules of thumb see in it."""
    character = view.rules.cast[rank]
    color, bonus = character.income_color, character.name == "Merchant"
    income = 0 if color is None else income_of(needs.city, color)
    return income + bonus, max(appeal(character, needs) - 1.3 * income - bonus, 0.0)


def _gain(costs: list[int], gold: int, builds: int, to_go: int) -> float:
    """Value what a turn could build, given the costs in hand from the lowest up."""
    choices = [[cost] for cost in costs] + [costs[:count] for count in range(2, min(builds, 3) + 1)]
    affordable = [each for each in choices if sum(each) <= gold]
    return max(
        [0, *[sum(each) + 1.5 * len(each) + 5 * (len(each) >= to_go) for each in affordable]]
    )


def _chance_elsewhere(view: View, offered: list[int], rank: int) -> float:
    """Guess, at a pick, whether another player will hold a rank."""
    before = (view.seat - view.first_picker) % view.players
    if rank in offered:
        return (view.players - 1 - before) / max(len(offered) - 1, 1)
    return 0.0 if rank in view.face_up or rank in view.ranks else before / (before + 1)


def _naive(view: View, liking: list[float]) -> list[float]:
    """Guess a seat's character with no thought for the cards that were passed."""
    weights = [weight * (rank not in view.face_up) for rank, weight in enumerate(liking)]
    return [weight / sum(weights) for weight in weights]
