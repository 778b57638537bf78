"""The `hard` bot."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.moves import Move
from citadels.engine.view import View
from citadels.players.normal import NormalBot
from citadels.players.search.candidates import candidates
from citadels.players.search.evaluation import exponential
from citadels.players.search.imagining import Imagination
from citadels.players.search.race import Trial, race

# Work for one decision, in imagined moves.
_WORK_FOR_A_PICK: Final = 3000
_WORK_FOR_A_MOVE: Final = 700
# Choices that others try to guess. Among these, one that is this much worse than the best, as a
# share of the best's chance to win, is still made about a third as often.
_SECRET_CHOICES: Final = ("pick", "set aside", "real mark")
_BLUFF: Final = 0.015


class HardBot:
    """Plays each promising move out in many worlds that agree with its view, and bluffs.

    `effort` scales the work done for each decision.
    """

    def __init__(self, effort: float = 1.0) -> None:
        self._effort = effort
        self._habit = NormalBot()

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick the move that wins most often in the imagined games."""
        habit = self._habit.choose(view, options)
        moves = candidates(view, options, habit)
        if len(moves) == 1:
            return habit
        secret = view.question in _SECRET_CHOICES
        work = _WORK_FOR_A_PICK if secret else _WORK_FOR_A_MOVE
        trials = race(self.imagine(view), moves, int(work * self._effort))
        trials = [trial for trial in trials if len(trial.chances) == len(trials[0].chances)]
        if secret:
            best = max(trials[0].mean(), 0.01)
            weights = [exponential((trial.mean() / best - 1.0) / _BLUFF) for trial in trials]
            return trials[view.dice.weighted(weights)].move
        return _unless_within_noise(trials, habit)

    def imagine(self, view: View) -> Imagination:
        """Set up the imagined games for one decision."""
        return Imagination(view, view.dice)


def _unless_within_noise(trials: list[Trial], habit: Move) -> Move:
    """Take the best move, but keep to the rule of thumb if the lead over it may well be luck."""
    for trial in trials[1:]:
        if trial.move is habit:
            lead, error = trials[0].lead_over(trial)
            if lead < 0.3 * error:
                return habit
    return trials[0].move
