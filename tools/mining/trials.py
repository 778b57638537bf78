"""Playing a puzzle's round out on a real state: the obvious ways, or a given line.

The miner plays by the heuristics and not by `normal`, whose policy changes with each training.
"""

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.moves import END, Move, card_of
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players import Player
from citadels.players.playbook import HEURISTICS

_EARNING: Final = ("gold", "income", "bonus", "collect", "tithe")


class Greedy:
    """Takes all the gold on offer, builds the dearest districts that it can, and stops."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick the greedy move, or else what the heuristics would."""
        for option in options:
            if option.verb in _EARNING:
                return option
        builds = [option for option in options if option.verb == "build"]
        if builds:
            return max(builds, key=lambda build: card_of(build).cost)
        return END if END in options else HEURISTICS.choose(view, options)


class Scripted:
    """Plays a line."""

    def __init__(self, line: Iterable[str]) -> None:
        self._line = iter(line)

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick the line's next move, which must be on offer."""
        return {str(option): option for option in options}[next(self._line)]


class Trial(NamedTuple):
    """The seat's moves, the state after the round, and whether the seat has won the game."""

    line: tuple[str, ...]
    end: State
    won: bool


def play_round(start: State, seat: int, player: Player, others: Player = HEURISTICS) -> Trial:
    """Play a copy of a state to the end of its round."""
    state = start.copy()
    line = []
    while (menu := advance(state)) is not None and state.round == start.round:
        asked = menu.step.seat
        chooser = player if asked == seat else others
        chosen = chooser.choose(View(state, asked), tuple(menu.offers))
        if asked == seat:
            line.append(str(chosen))
        apply(state, menu, chosen)
    return Trial(tuple(line), state, menu is None and result(state).winner == seat)
