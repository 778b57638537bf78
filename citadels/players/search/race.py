"""Comparing moves in the same imagined worlds, and dropping those that fall clearly behind."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import Final

from citadels.engine.moves import Move
from citadels.players.search.imagining import Imagination

_FIRST_CUT: Final = 6  # Worlds that every move gets, if the budget allows.
_CLEARLY: Final = 2.3  # In standard errors.
# The spread of a difference between two moves, assumed until a few worlds have shown it.
_USUAL_SPREAD: Final = 0.05


class Trial:
    """One move, and the chance to win that it led to in each world so far."""

    def __init__(self, move: Move) -> None:
        self.move = move
        self.chances: list[float] = []
        self.dropped = False

    def mean(self) -> float:
        """Average the chances."""
        total = 0.0
        for chance in self.chances:
            total += chance
        return total / len(self.chances)

    def lead_over(self, rival: Trial) -> tuple[float, float]:
        """Give the mean lead over another move in the worlds of both, and its standard error."""
        count = min(len(self.chances), len(rival.chances))
        total = squares = 0.0
        for index in range(count):
            lead = self.chances[index] - rival.chances[index]
            total += lead
            squares += lead * lead
        mean = total / count
        deviations = max(squares - total * mean, 0.0) + _USUAL_SPREAD * _USUAL_SPREAD
        return mean, sqrt(deviations) / count


def race(imagination: Imagination, moves: Sequence[Move], to_the_end: bool = False) -> list[Trial]:
    """Try the moves until the work is spent or, unless `to_the_end`, until one is left.

    Those still in the race come first, and among them the best.
    """
    trials = running = [Trial(move) for move in moves]
    worlds = 0
    while not worlds or (not imagination.spent and (to_the_end or len(running) > 1)):
        world = imagination.world()
        chances = [imagination.outcome(imagination.after(world, trial.move)) for trial in running]
        if imagination.cut_short and worlds:
            break
        for trial, chance in zip(running, chances, strict=True):
            trial.chances.append(chance)
        worlds += 1
        if worlds >= _FIRST_CUT and worlds % 2 == 0:
            running = _contenders(running)
    return sorted(trials, key=lambda trial: (trial.dropped, -trial.mean()))


def _contenders(running: list[Trial]) -> list[Trial]:
    best = max(running, key=Trial.mean)
    for trial in running:
        if trial is not best:
            lead, error = best.lead_over(trial)
            # Equal results throughout are the mark of the same moves made in another order.
            trial.dropped = lead >= _CLEARLY * error or trial.chances == best.chances
    return [trial for trial in running if not trial.dropped]
