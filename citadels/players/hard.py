"""The `hard` bot: Monte Carlo search over determinizations, with a learnt evaluation."""

from collections.abc import Sequence
from typing import Final

from citadels.engine.knowledge.view import View
from citadels.engine.moves import GOLD, Move
from citadels.players.heuristics.characters import may_be_killed
from citadels.players.proof.solver import forced_wins
from citadels.players.search.planning import Planner, best_lines
from citadels.players.search.rollouts import Plan, PlayerProfile, Rollouts
from citadels.players.search.shortlist import candidates
from citadels.players.search.successive_elimination import Trial, eliminate
from citadels.players.trained.network import exponential, table_kind
from citadels.players.trained.policy import trained_policy

# Choices that the others try to predict. They get more work, and a mixed strategy.
_MIXED: Final = ("pick", "set aside", "target", "real mark")
# Work for one decision, in simulated moves, and the moves that a proof may try.
_WORK_FOR_A_MIXED_CHOICE: Final = 20000
_WORK_FOR_A_MOVE: Final = 3600
_WORK_FOR_A_PROOF: Final = 2500
_USUAL_SEATS: Final = 4
# A choice that is worse than the best by this share of the chance to win (or to lose, if that is
# smaller) is still made about a third as often.
_BLUFF: Final = 0.01
# The chance to win that it gives up to be unpredictable, by passing over a clear favourite at most
# one time in three. This is scaled by the cube of its chance, as a leader is everyone's target.
_PRICE_OF_A_BLUFF: Final = 0.04
_LEAST_LEAD: Final = 0.3  # A lead of fewer standard errors does not overrule the policy.
# The evaluation assumes play by the policy. A bot that searches gains in each round to come, so it
# need not gamble now. This is set by hand, near the edge that the coach gives it from 4 seats up.
_EDGE: Final = 0.35


class HardBot:
    """Rolls each promising plan out in many determinizations of its view, and bluffs.

    `effort` scales the work done for each decision.
    """

    def __init__(self, effort: float = 1.0) -> None:
        self._effort = effort

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move that wins by force, or else about most often in the rollouts."""
        policy_move = trained_policy(table_kind(view.rules)).choose(view, options)
        if len(options) == 1:
            return policy_move
        proved = forced_wins(view, policy_move, int(self._effort * _WORK_FOR_A_PROOF))
        if won := next((move for move in proved if move in options), None):
            return won
        moves = candidates(view, options, policy_move)
        if len(moves) == 1:
            return policy_move
        mixed = view.question in _MIXED
        work = _WORK_FOR_A_MIXED_CHOICE if mixed else _WORK_FOR_A_MOVE
        if view.rules.characters_each > 1:  # There, twice as many decisions are guesses.
            work //= 2
        elif view.players > _USUAL_SEATS:  # And there, elimination seldom ends early.
            work = work * _USUAL_SEATS // view.players
        profiles = [
            PlayerProfile(edge=_EDGE if seat == view.seat else 0.0) for seat in range(view.players)
        ]
        rollouts = Rollouts(view, budget := int(self._effort * work), profiles)
        plans = [(move,) for move in moves] if mixed else _plans(rollouts, moves, budget)
        if all(plan[0] is policy_move for plan in plans):
            return policy_move
        rollouts.allow(budget)
        trials = eliminate(rollouts, plans, view.dice)
        if rollouts.cut_short:
            return policy_move
        return _bluff(view, options, trials) if mixed else _unless_within_noise(trials, policy_move)


def _plans(rollouts: Rollouts, moves: list[Move], work: int) -> list[Plan]:
    """List the best whole turns, and the moves that the policy goes on from, its own first."""
    planner = Planner(rollouts, rollouts.world(rollouts.view.dice), work)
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
    if view.question == "pick" and best.move.rank != 1 and may_be_killed(view, options):
        second = min(range(1, len(trials)), key=costs.__getitem__)
        price = _PRICE_OF_A_BLUFF * best.mean() * best.mean() * best.mean()
        share = min(price / max(costs[second], 1e-9), 1 / 3)
        weights[second] = max(weights[second], share / (1.0 - share))
    return trials[view.dice.weighted(weights)].move


def _unless_within_noise(trials: list[Trial], policy_move: Move) -> Move:
    for trial in trials:
        if trial.move is policy_move:
            lead, error = trials[0].lead_over(trial)
            return policy_move if lead < _LEAST_LEAD * error else trials[0].move
    return trials[0].move
