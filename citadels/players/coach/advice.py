"""The best moves at a decision, each with a chance to win that was estimated for it alone."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from citadels.common.chance import Chance, add_up, derive_seed
from citadels.engine import machine
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Menu, Move
from citadels.engine.steps import Question
from citadels.players.coach.profiles import profiles_of
from citadels.players.playbook import HEURISTICS
from citadels.players.proof.solver import forced_wins
from citadels.players.search.planning import Planner
from citadels.players.search.rollouts import Plan, Rollouts
from citadels.players.search.shortlist import candidates, promising
from citadels.players.search.successive_elimination import (
    Trial,
    best_of_each_move,
    eliminate,
    run_world,
)
from citadels.players.trained.network import table_kind
from citadels.players.trained.policy import trained_policy

_EFFORT: Final = 1.0
_WORK_FOR_A_PROOF: Final = 3000
_WORK_FOR_RANKING: Final = 9000
_WORK_FOR_EACH_ESTIMATE: Final = 7000
_FINALISTS: Final = 4
_FEWEST_WORLDS: Final = 40
_FINE_ENOUGH: Final = 0.011  # The standard error at which an estimate is left alone.
_ALL_BUT_PROVED: Final = 0.999
_STANDARD_ERRORS: Final = 2.0
_SMALLEST_DIFFERENCE: Final = 0.005  # The estimates are no finer, however many worlds agree.


class Appraisal(NamedTuple):
    """A move, the rest of the turn as the coach would play it, and its chance to win."""

    move: Move
    plan: Plan
    chance: float  # To win the game, from 0 to 1.
    error: float  # The standard error of its difference from the best move, which has 0.
    proved: bool  # It wins this round by force.


class Coach:
    """Advises one seat from its view. `bots` name who plays each seat; None is a person."""

    def __init__(self, view: View, bots: Sequence[str | None], effort: float = 1.0) -> None:
        self.view = view
        self.rollouts = Rollouts(view, None, profiles_of(view, bots))
        self._effort = _EFFORT * effort

    def dice(self, purpose: str) -> Chance:
        """Make a random stream that is apart from the game's, and the same all through a turn.

        So one hint after another samples the same games, and they differ only for a reason.
        """
        view = self.view
        return Chance(derive_seed(view.dice.seed, "coach", purpose, view.round, view.called))

    def advise(self, options: Sequence[Move], including: Move | None = None) -> list[Appraisal]:
        """Rate the best few moves, and `including` among them, the best first."""
        if including is not None and including.listed not in options:
            raise ValueError(f"'{including}' is not among the options.")
        usual = self._policy_move(options)
        proved = [*forced_wins(self.view, usual, int(self._effort * _WORK_FOR_A_PROOF))]
        moves = [move for move in self._shortlist(options, usual) if move not in proved]
        ranked = self._rank(moves, _FINALISTS) if moves else []
        plans = [*[(move,) for move in proved], *[trial.plan for trial in ranked]][:_FINALISTS]
        if including is not None and including.listed not in [plan[0] for plan in plans]:
            own = [trial for trial in ranked if trial.move is including.listed]
            plans.append((own or self._rank([including.listed], 1))[0].plan)
        return self.estimate(plans, proved)

    def rough_cost(self, options: Sequence[Move], played: Move) -> tuple[Plan, float]:
        """Find quickly the best plan, and roughly what `played` gave up."""
        usual = self._policy_move(options)
        won = next(forced_wins(self.view, played, int(self._effort * _WORK_FOR_A_PROOF)), None)
        moves = [*dict.fromkeys([played, *candidates(self.view, options, usual)])]
        if won is played or len(moves) == 1:
            return (played,), 0.0
        ranked = self._rank(moves, 1)
        own = next(trial for trial in ranked if trial.move is played)
        return ((won,), 1.0 - own.mean()) if won else (ranked[0].plan, ranked[0].lead_over(own)[0])

    def best_chance(self, plan: Plan, effort: float) -> float:
        """Give the seat's chance: certain if it has a forced win, and otherwise that of `plan`."""
        work = int(effort * self._effort * _WORK_FOR_A_PROOF)
        if next(forced_wins(self.view, plan[0], work), None):
            return 1.0
        return self.estimate([plan], effort=effort)[0].chance

    def estimate(
        self, plans: Sequence[Plan], proved: Sequence[Move] = (), effort: float = 1.0
    ) -> list[Appraisal]:
        """Rate plans in fresh worlds, which avoids the bias of those that they were chosen in."""
        trials, dice = [Trial(plan) for plan in plans], self.dice("estimate")
        running = [trial for trial in trials if trial.move not in proved]
        self._allow(round(effort * _WORK_FOR_EACH_ESTIMATE * len(running)))
        while running and not (running[0].chances and self.rollouts.spent):
            run_world(self.rollouts, running, Chance(dice.below(1 << 62)))
            worlds = len(running[0].chances)
            checking = worlds >= _FEWEST_WORLDS and worlds % 20 == 0
            if checking and all(trial.error() < _FINE_ENOUGH for trial in running):
                break
        for trial in trials:
            if trial.move in proved:
                trial.chances = [1.0] * (len(running[0].chances) if running else 1)
        chances = {trial: 1.0 if trial.move in proved else _chance(trial) for trial in trials}
        trials.sort(key=lambda trial: (-chances[trial], -trial.mean()))
        return [
            Appraisal(
                trial.move,
                trial.plan,
                chances[trial],
                0.0 if trial is trials[0] else trials[0].lead_over(trial)[1],
                trial.move in proved,
            )
            for trial in trials
        ]

    def further_cards(self, move: Move) -> list[Move]:
        """List how a move that takes any number of cards goes on, as in the rollouts."""
        world = self.rollouts.world(self.dice("race"))
        moves: list[Move] = []
        menu = machine.open_menu(world)
        while menu is not None:
            machine.apply(world, menu, moves[-1] if moves else move)
            machine.settle(world)
            menu = machine.open_menu(world)
            if menu is None or not takes_more_cards(menu, move):
                break
            following = HEURISTICS.choose(View(world, self.view.seat), tuple(menu.offers))
            if following.verb != move.verb:
                break
            moves.append(following)
        return moves

    def _policy_move(self, options: Sequence[Move]) -> Move:
        """Ask the policy in a sampled world, so as to leave the seat's own random stream alone."""
        view = View(self.rollouts.world(self.dice("habit")), self.view.seat)
        return trained_policy(table_kind(view.rules)).choose(view, options)

    def _shortlist(self, options: Sequence[Move], usual: Move) -> list[Move]:
        moves = candidates(self.view, options, usual)
        if len(moves) > 1:
            return moves
        return [*dict.fromkeys([usual, *promising(self.view, options)])]

    def _rank(self, moves: Sequence[Move], places: int) -> list[Trial]:
        """Give each move's best plan, the best move first."""
        dice = self.dice("race")
        self._allow(_WORK_FOR_RANKING)
        planner = Planner(
            self.rollouts, self.rollouts.world(dice), int(self._effort * _WORK_FOR_RANKING)
        )
        plans = [
            plan
            for move in moves
            for plan in [(move,), *[line.plan for line in planner.lines_after(move)]]
        ]
        self._allow(_WORK_FOR_RANKING)
        return best_of_each_move(eliminate(self.rollouts, [*dict.fromkeys(plans)], dice, places))

    def _allow(self, work: int) -> None:
        self.rollouts.allow(int(self._effort * work))


def _chance(trial: Trial) -> float:
    """Average a trial's worlds without what a game's margin adds. Only a proof makes it certain."""
    total = add_up([min(max(value, 0.0), 1.0) for value in trial.chances])
    return min(total / len(trial.chances), _ALL_BUT_PROVED)


def within_noise(difference: float, error: float) -> bool:
    """Tell whether a difference between two chances may well be sampling noise."""
    return difference <= max(_STANDARD_ERRORS * error, _SMALLEST_DIFFERENCE)


def rounded(chance: float) -> float:
    """Round a chance to whole points, which is about its noise. Only 0 and 1 become those."""
    return chance if chance in (0.0, 1.0) else min(max(round(chance, 2), 0.01), 0.99)


def takes_more_cards(menu: Menu, first: Move) -> bool:
    """Tell whether a question only goes on with `first`, a move that takes any number of cards."""
    kind = menu.step.kind
    follow_up = isinstance(kind, Question) and kind.follow_up
    verbs = [option.verb for option in menu.offers]
    return follow_up and first.card is not None and first.verb in verbs
