"""Training opponents with randomly drawn preferences, so that the opponent model generalizes."""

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
USUAL_POPULARITY = (0.0, 0.6, 0.2, 0.0, 0.5, 0.0, 0.6, 0.9, 0.2, 0.0)


class RandomizedOpponent:
    """Picks and names characters by weights of its own, and leaves the rest to another player."""

    def __init__(self, otherwise: Player, rng: Random) -> None:
        def either(chance: float, low: float, high: float) -> float:
            return rng.uniform(low, high) * (rng.random() < chance)

        self._otherwise = otherwise
        self._uses_heuristics = rng.random() < 0.2
        self._motives = {
            name: [(usual * rng.lognormvariate(0, 0.45), measure) for usual, measure in motives]
            for name, motives in MOTIVES.items()
        }
        self._bias = [rng.gauss(0, 0.35) for _ in RANKS]
        self._bias[rng.choice((1, 1, 1, *RANKS[1:]))] += either(0.25, 0.8, 4.0)  # A favourite pick.
        self._late_bias = [rng.gauss(0, 0.4) for _ in RANKS]
        self._income_weight, self._build_weight = rng.uniform(0.75, 1.3), either(0.75, 0.15, 0.6)
        self._late_income_discount = either(
            0.7, 0.2, 0.6
        )  # How much less it cares for income near the end.
        self._risk_weights = either(0.75, 0.3, 1.3), either(0.75, 0.3, 1.3)
        self._temperature = exp(rng.uniform(log(0.04), log(0.7)))

        self._popularity = [rng.gauss(usual, 0.35) for usual in USUAL_POPULARITY]
        self._heuristic_share, self._assumed_income_weight = (
            either(0.7, 0.1, 0.8),
            rng.uniform(0.2, 0.9),
        )
        self._past_pick_weight = either(0.5, 0.05, 0.6)
        self._counts_cards = rng.random() < 0.9
        self._leader_weight, self._loss_weight = rng.uniform(0.0, 0.3), either(0.6, 0.1, 0.4)
        self._finisher_weight, self._defence_weight = either(0.8, 0.5, 2.5), either(0.4, 0.1, 0.6)
        self._target_bias = [rng.lognormvariate(0, 0.15) for _ in RANKS]
        self._target_bias[rng.choice(RANKS[3:])] += either(0.12, 1.0, 8.0)  # A favourite target.
        self._aim_sharpness = rng.choice((2, 4, 8, 16, 60, 60, 60))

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
        popularity = self._preferences(view, view.seat, Counter())
        everyone = sum(popularity[2:])
        killer, thief = (_chance_elsewhere(view, ranks, rank) for rank in (1, 2))
        values = []
        for rank in ranks:
            character = view.rules.cast[rank]
            income, rest = _attractions(view, needs, rank)
            if character.name in MOTIVES and not self._uses_heuristics:
                rest = sum(weight * seen(needs) for weight, seen in self._motives[character.name])
            built = _gain(costs, needs.gold + 2 + income, character.build_limit, needs.to_go)
            built -= _gain(costs, needs.gold + 2, 1, needs.to_go)
            value = self._income_weight * (1 - late * self._late_income_discount) * income + rest
            value += self._build_weight * (1 + late) * built
            value += self._bias[rank] + late * self._late_bias[rank]
            exposed = 0.08 + 0.7 * popularity[rank] / everyone
            value -= (rank > 1) * self._risk_weights[0] * killer * exposed * (value + 3)
            value -= (rank > 2) * self._risk_weights[1] * thief * exposed * min(needs.gold, 10)
            values.append(value)
        best = max(values)
        return options[
            view.dice.weighted([exp((each - best) / self._temperature) for each in values])
        ]

    def _preferences(self, view: View, seat: int, shown: Counter[tuple[int, int]]) -> list[float]:
        """Weigh each rank as a seat's pick, from what is public."""
        needs, weights = Needs(view, seat, public_only=True), [0.0]
        for rank in range(1, view.rules.top_rank + 1):
            income, rest = _attractions(view, needs, rank)
            logit = (
                self._popularity[rank] * (1 - self._heuristic_share) + self._heuristic_share * rest
            )
            repeats = 1 + self._past_pick_weight * shown[seat, rank]
            weights.append(repeats * exp(min(logit + self._assumed_income_weight * income, 12)))
        return weights

    def _aim(self, view: View, options: Sequence[Move]) -> Move:
        events = view.events if self._past_pick_weight else ()
        shown = Counter((event.seat, event.rank) for event in events if event.kind == "reveal")
        preferred = [self._preferences(view, seat, shown) for seat in range(view.players)]
        odds = (
            view.odds(preferred) if self._counts_cards else [_naive(view, row) for row in preferred]
        )
        strength, others = strengths(view), view.rules.opponents[view.seat]
        best = max(strength[seat] for seat in others)
        values = [1e-3] * len(options)
        for seat in others:
            threat, needs = exp(self._leader_weight * (strength[seat] - best)), Needs(view, seat)
            for at, option in enumerate(options):
                rank = option.rank
                if view.called == 2:
                    stake = (min(all_gold(view)[seat], 20) + 0.05) * (
                        1 + self._finisher_weight * threat / 2
                    )
                else:
                    stake = 1 + self._loss_weight * (
                        _attractions(view, needs, rank)[0] + 2 * (rank == 7)
                    )
                    stake = (
                        stake + self._finisher_weight * is_about_to_finish(view, seat)
                    ) * threat
                    stake += self._defence_weight * (rank == 8 and view.goal - view.city.size <= 2)
                values[at] += odds[seat][rank] * stake * self._target_bias[rank]
        most = max(values)
        return options[
            view.dice.weighted([(value / most) ** self._aim_sharpness for value in values])
        ]


def _attractions(view: View, needs: Needs, rank: int) -> tuple[int, float]:
    """Give a character's income, and what else the heuristics see in it."""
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


def _naive(view: View, preference: list[float]) -> list[float]:
    """Guess a seat's character with no thought for the cards that were passed."""
    weights = [weight * (rank not in view.face_up) for rank, weight in enumerate(preference)]
    return [weight / sum(weights) for weight in weights]
