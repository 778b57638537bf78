"""Planning a turn: the ways to play it out that depend on nothing hidden, and the best of them."""

from collections.abc import Hashable, Sequence
from typing import Final, NamedTuple

from citadels.engine.history import shows_something
from citadels.engine.knowledge.view import View
from citadels.engine.machine import apply, open_menu, settle
from citadels.engine.moves import NONE, Menu, Move
from citadels.engine.scoring import total_points
from citadels.engine.state import State
from citadels.players.search.rollouts import Plan, Rollouts
from citadels.players.search.shortlist import is_pure_gain, promising

_MOST_POSITIONS: Final = 300
_MOVES_FOR_A_POSITION: Final = 2
_KEPT: Final = 3  # Of the lines that end the game, and of those that do not.
_PRUNING_MARGIN: Final = 0.06  # A line whose evaluation is so far below the best gets no rollouts.
_REVEALING: Final = ("cards", "redraw", "swap", "smithy", "look", "spy")


class TurnPlan(NamedTuple):
    """A way to the end of the turn, and its static evaluation."""

    plan: Plan
    result: Hashable  # The same for lines that differ only in their order, or in gold left over.
    ends_game: bool
    value: float  # The chance to win or, if it ends the game, the lead in points.


class Planner:
    """Searches the asked seat's turn in one determinization, up to a move that shows something."""

    def __init__(self, rollouts: Rollouts, world: State, work: int) -> None:
        self._most = min(_MOST_POSITIONS, work // 3)
        self._rollouts = rollouts
        self._seat = rollouts.view.seat
        self._world = world
        self._known: dict[Hashable, list[TurnPlan]] = {}

    def lines_after(self, move: Move) -> list[TurnPlan]:
        """List the best lines that begin with a move; none if it shows the seat anything."""
        menu = open_menu(self._world)
        in_own_turn = self._world.turn_seat == self._seat
        if menu is None or move not in menu.offers or not in_own_turn:
            return []
        return self._lines_by(self._world, menu, move)

    def _lines_by(self, state: State, menu: Menu, move: Move) -> list[TurnPlan]:
        if move.verb in _REVEALING:
            return []
        self._rollouts.work += _MOVES_FOR_A_POSITION + len(state.hands[self._seat]) // 8
        after = state.copy()
        log = after.log = []
        apply(after, menu, move)
        settle(after)
        if shows_something(log, self._seat, after.chance.counter != state.chance.counter):
            return []
        key = (_result(after), *after.gold, after.gathered, after.builds, frozenset(after.used))
        key += tuple([(step.kind, step.other, step.number) for step in after.steps])
        lines = self._known.get(key)
        if lines is None:
            lines = self._known[key] = self._lines_from(after)
        return [
            TurnPlan((move, *line.plan), line.result, line.ends_game, line.value) for line in lines
        ]

    def _lines_from(self, state: State) -> list[TurnPlan]:
        menu = open_menu(state)
        if menu is None or menu.step.seat != self._seat:  # The policy plays on from here.
            return [self._line_at(state)]
        lines: list[TurnPlan] = []
        for move in self._worth_trying(state, tuple(menu.offers)):
            if len(self._known) < self._most and not self._rollouts.cut_short:
                lines += self._lines_by(state, menu, move)
        return best_lines(lines)

    def _worth_trying(self, state: State, options: Sequence[Move]) -> list[Move]:
        for option in options:
            if is_pure_gain(option):
                return [option]
        # The evaluation cannot tell targets apart. The policy names them, before or after.
        unaimed = [option for option in options if not option.rank and option is not NONE]
        return promising(View(state, self._seat), unaimed)

    def _line_at(self, state: State) -> TurnPlan:
        if not state.completed:
            return TurnPlan((), _result(state), False, self._rollouts.evaluate(state))
        points = [total_points(state, seat) for seat in range(state.rules.seats)]
        own = points.pop(self._seat)
        return TurnPlan((), _result(state), True, own - max(points) - 0.01 * sum(points))


def _result(state: State) -> Hashable:
    cities = [frozenset(city.districts) for city in state.cities]
    return (state.crown, state.memory, *cities, *[frozenset(hand) for hand in state.hands])


def best_lines(lines: list[TurnPlan]) -> list[TurnPlan]:
    """Keep the few best results that end the game, and the few best that do not."""
    by_result: dict[Hashable, TurnPlan] = {}
    for line in sorted(lines, key=lambda line: -line.value):
        by_result.setdefault(line.result, line)
    ending = [line for line in by_result.values() if line.ends_game]
    going_on = [line for line in by_result.values() if not line.ends_game]
    close = [line for line in going_on if line.value > going_on[0].value - _PRUNING_MARGIN]
    return ending[:_KEPT] + close[:_KEPT]
