"""Successive elimination: roll all plans out in the same worlds, and drop those clearly behind.

After Even-Dar, Mannor and Mansour, "Action Elimination and Stopping Conditions for the Multi-Armed
Bandit and Reinforcement Learning Problems" (2006), with paired standard errors as the bounds.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Final

from citadels.common.chance import Chance, add_up
from citadels.players.search.rollouts import Plan, Rollouts

_FIRST_CUT: Final = 6  # Worlds that every plan gets, if the budget allows.
# A lead, in standard errors, that drops a plan. When only the best is sought, a smaller one does as
# the work runs out, since what is left is better spent on the best plans.
_FIRST_THRESHOLD: Final = 2.3
_LAST_THRESHOLD: Final = 0.6
# The spread of a difference between two plans, assumed until a few worlds have shown it.
_USUAL_SPREAD: Final = 0.05


class Trial:
    """One plan, and the chance to win that it led to in each world so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.move = plan[0]
        self.chances: list[float] = []
        self.dropped = False

    def mean(self) -> float:
        """Average the chances."""
        return add_up(self.chances) / len(self.chances)

    def error(self) -> float:
        """Give the standard error of `mean`."""
        return _mean_and_error(self.chances)[1]

    def lead_over(self, other: Trial) -> tuple[float, float]:
        """Give the mean lead over another plan in the worlds of both, and its standard error."""
        count = min(len(self.chances), len(other.chances))
        return _mean_and_error([self.chances[at] - other.chances[at] for at in range(count)])

    def beats(self, other: Trial, errors: float) -> bool:
        """Tell whether it leads by so many standard errors."""
        lead, error = self.lead_over(other)
        return lead >= errors * error


def _mean_and_error(values: list[float]) -> tuple[float, float]:
    total = squares = 0.0
    for value in values:
        total += value
        squares += value * value
    mean = total / len(values)
    deviations = max(squares - total * mean, 0.0) + _USUAL_SPREAD * _USUAL_SPREAD
    return mean, sqrt(deviations) / len(values)


def run_world(rollouts: Rollouts, trials: Sequence[Trial], dice: Chance) -> None:
    """Try each plan in one more world. One that is cut short counts only if it is the first."""
    world = rollouts.world(dice, len(trials[0].chances))
    chances = [rollouts.outcome(rollouts.after(world, trial.plan)) for trial in trials]
    if not (rollouts.cut_short and trials[0].chances):
        for trial, chance in zip(trials, chances, strict=True):
            trial.chances.append(chance)


def eliminate(
    rollouts: Rollouts, plans: Sequence[Plan], dice: Chance, places: int = 1
) -> list[Trial]:
    """Try plans until the work is spent, or the first moves that deserve the `places` are known.

    Those not eliminated come first, and among them the best.
    """
    trials = running = [Trial(plan) for plan in plans]
    worlds = 0
    while not worlds or not (rollouts.spent or _is_settled(running, places)):
        run_world(rollouts, running, dice)
        worlds += 1
        if worlds >= _FIRST_CUT * places and worlds % (2 + worlds // 32 * 2) == 0:
            progress = rollouts.share_spent if places == 1 else 0.0
            errors = _FIRST_THRESHOLD - (_FIRST_THRESHOLD - _LAST_THRESHOLD) * progress
            running = _contenders(running, places, errors)
    return sorted(trials, key=lambda trial: (trial.dropped, -trial.mean()))


def _is_settled(running: list[Trial], places: int) -> bool:
    moves = len({trial.move for trial in running})
    return moves == 1 if places == 1 else moves == len(running) <= places


def _contenders(running: list[Trial], places: int, errors: float) -> list[Trial]:
    ranked = sorted(running, key=Trial.mean, reverse=True)
    leaders = best_of_each_move(ranked)
    last_placed = leaders[min(places, len(leaders)) - 1]
    for index, trial in enumerate(ranked):
        better = [last_placed, *[leader for leader in leaders if leader.move is trial.move]]
        # Equal results throughout mean the same moves made in another order.
        twins = [each for each in ranked[:index] if places == 1 or each.move is trial.move]
        trial.dropped = any(other.beats(trial, errors) for other in better) or any(
            twin.chances == trial.chances for twin in twins
        )
    return [trial for trial in running if not trial.dropped]


def best_of_each_move(ranked: list[Trial]) -> list[Trial]:
    """Keep the first trial of each first move."""
    firsts = {trial.move: trial for trial in reversed(ranked)}
    return [trial for trial in ranked if firsts[trial.move] is trial]
