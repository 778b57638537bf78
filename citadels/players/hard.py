"""The `hard` bot."""

from collections.abc import Sequence
from typing import Final

from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.players.judgement.aiming import hedge, may_be_struck
from citadels.players.normal import answer
from citadels.players.search.evaluation import exponential
from citadels.players.search.race import Imagination, Trial, candidates, race

# Choices that the others try to guess. They get more work, and are mixed.
_GUESSED_AT: Final = ("pick", "set aside", "target", "real mark")
# Work for one decision, in imagined moves.
_WORK_FOR_A_GUESS: Final = 6000
_WORK_FOR_A_MOVE: Final = 1500
# A choice that is worse than the best by this share of the chance to win (or to lose, if that is
# smaller) is still made about a third as often.
_BLUFF: Final = 0.03
_TOO_DEAR: Final = 0.4  # The share of its chance that it will not give up to be hard to guess.
_LUCK: Final = 0.3  # A lead of fewer standard errors does not overrule the rule of thumb.


class HardBot:
    """Plays each promising move out in many worlds that agree with its view, and bluffs.

    `effort` scales the work done for each decision.
    """

    def __init__(self, effort: float = 1.0) -> None:
        self._effort = effort

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move that wins most often in the imagined games, or nearly so."""
        habit = answer(view, options)
        moves = candidates(view, options, habit)
        if len(moves) == 1:
            return habit
        work = _WORK_FOR_A_GUESS if view.question in _GUESSED_AT else _WORK_FOR_A_MOVE
        imagination = Imagination(view, view.dice, int(self._effort * work))
        trials = race(imagination, moves)
        if imagination.cut_short:
            return habit
        if view.question in _GUESSED_AT:
            return _bluff(view, options, trials)
        return _unless_within_noise(trials, habit)


def _bluff(view: View, options: Sequence[Move], trials: list[Trial]) -> Move:
    """Mix the moves that are about as good, and hedge a pick that someone may be waiting for."""
    best = trials[0]
    costs = [max(best.lead_over(trial)[0], 0.0) for trial in trials]
    at_stake = max(min(best.mean(), 1.0 - best.mean()), 0.01)
    weights = [exponential(-cost / (_BLUFF * at_stake)) for cost in costs]
    moves = [trial.move for trial in trials]
    affordable = min(costs[1:]) < _TOO_DEAR * best.mean()
    if view.question == "pick" and affordable and may_be_struck(view, options):
        hedge(moves, weights)
    return moves[view.dice.weighted(weights)]


def _unless_within_noise(trials: list[Trial], habit: Move) -> Move:
    for trial in trials[1:]:
        if trial.move is habit and not trial.dropped:
            lead, error = trials[0].lead_over(trial)
            if lead < _LUCK * error:
                return habit
    return trials[0].move
