"""The `hard` bot."""

from collections.abc import Sequence
from typing import Final

from citadels.engine.knowledge.view import View
from citadels.engine.moves import GOLD, Move
from citadels.players.heuristics.aiming import may_be_struck
from citadels.players.proof.solver import forced_wins
from citadels.players.search.planning import Planner, best_lines
from citadels.players.search.rollouts import Plan, PlayerProfile, Rollouts
from citadels.players.search.shortlist import candidates
from citadels.players.search.successive_elimination import Trial, race
from citadels.players.trained.network import exponential, table_kind
from citadels.players.trained.policy import instinct

# Choices that the others try to guess. They get more work, and are mixed.
_GUESSED_AT: Final = ("pick", "set aside", "target", "real mark")
# Work for one decision, in imagined moves, and the moves that a proof may try.
_WORK_FOR_A_GUESS: Final = 20000
_WORK_FOR_A_MOVE: Final = 3600
_WORK_FOR_A_PROOF: Final = 2500
_USUAL_SEATS: Final = 4
# A choice that is worse than the best by this share of the chance to win (or to lose, if that is
# smaller) is still made about a third as often.
_BLUFF: Final = 0.01
# To be hard to guess, it passes over a clear favourite as often as this price pays for, but at most
# one time in three. The price grows as the cube of its chance, as a leader is everyone's target.
_PRICE_OF_A_BLUFF: Final = 0.04
_LUCK: Final = 0.3  # A lead of fewer standard errors does not overrule instinct.
# The evaluation rates play by instinct. A bot that searches gains by every round to come, so it
# need not gamble now. This is set by hand, near the edge that the coach gives it from 4 seats up.
_EDGE: Final = 0.35


class HardBot:
    """Plays each promising plan out in many worlds that agree with its view, and bluffs.

    `effort` scales the work done for each decision.
    """

    def __init__(self, effort: float = 1.0) -> None:
        self._effort = effort

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move that wins by force, or else about most often in the imagined games."""
        habit = instinct(table_kind(view.rules)).choose(view, options)
        if len(options) == 1:
            return habit
        proved = forced_wins(view, habit, int(self._effort * _WORK_FOR_A_PROOF))
        if won := next((move for move in proved if move in options), None):
            return won
        moves = candidates(view, options, habit)
        if len(moves) == 1:
            return habit
        guessed_at = view.question in _GUESSED_AT
        work = _WORK_FOR_A_GUESS if guessed_at else _WORK_FOR_A_MOVE
        if view.rules.characters_each > 1:  # There, twice as many decisions are guesses.
            work //= 2
        elif view.players > _USUAL_SEATS:  # And there, a race is seldom settled early.
            work = work * _USUAL_SEATS // view.players
        profiles = [PlayerProfile(edge=_EDGE * (seat == view.seat)) for seat in range(view.players)]
        imagination = Rollouts(view, budget := int(self._effort * work), profiles)
        plans = [(move,) for move in moves] if guessed_at else _plans(imagination, moves, budget)
        if all(plan[0] is habit for plan in plans):
            return habit
        imagination.allow(budget)
        trials = race(imagination, plans, view.dice)
        if imagination.cut_short:
            return habit
        return _bluff(view, options, trials) if guessed_at else _unless_within_noise(trials, habit)


def _plans(imagination: Rollouts, moves: list[Move], work: int) -> list[Plan]:
    """List the best whole turns, and the moves that instinct must go on from, the habit first."""
    planner = Planner(imagination, imagination.world(imagination.view.dice), work)
    lines = {move: planner.lines_after(move) for move in moves}
    open_ended = [move for move in moves if move in (moves[0], GOLD) or not lines[move]]
    best = best_lines([line for found in lines.values() for line in found])
    return [*[(move,) for move in open_ended], *[line.plan for line in best]]


def _bluff(view: View, options: Sequence[Move], trials: list[Trial]) -> Move:
    """Mix the moves that are about as good, and hedge a pick that someone may be waiting for."""
    best = trials[0]
    costs = [max(best.lead_over(trial)[0], 0.0) for trial in trials]
    at_stake = max(min(best.mean(), 1.0 - best.mean()), 0.01)
    weights = [exponential(-cost / (_BLUFF * at_stake)) for cost in costs]
    if view.question == "pick" and best.move.rank != 1 and may_be_struck(view, options):
        second = min(range(1, len(trials)), key=costs.__getitem__)
        price = _PRICE_OF_A_BLUFF * best.mean() * best.mean() * best.mean()
        share = min(price / max(costs[second], 1e-9), 1 / 3)
        weights[second] = max(weights[second], share / (1.0 - share))
    return trials[view.dice.weighted(weights)].move


def _unless_within_noise(trials: list[Trial], habit: Move) -> Move:
    for trial in trials:
        if trial.move is habit:
            lead, error = trials[0].lead_over(trial)
            return habit if lead < _LUCK * error else trials[0].move
    return trials[0].move
