"""A saved game, cut into the steps that `t` takes."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from citadels.common.errors import InputError
from citadels.engine.events import ASIDE, Event, facts
from citadels.engine.history import History
from citadels.engine.state import State
from citadels.game import Game


class _Frame(NamedTuple):
    state: State
    moves: int
    events: int


class Recording:
    """The position after each step. Step 0 is the start, and step `last` is where it was saved."""

    def __init__(self, game: Game) -> None:
        self._history = game.history
        self._frames: list[_Frame] = []
        again = Game(game.history.start.copy())
        with suppress(InputError):
            self._play_again(again)
        # An edit or a mended rule may take the moves elsewhere. Then the rest is told, not played.
        self.exact = facts(again.events) == facts(game.events)
        self._frames = [frame for frame in self._frames if frame.events < len(game.events)]
        self._frames.append(_frame_of(game))
        self.last = len(self._frames) - 1

    def game_at(self, step: int) -> Game:
        """Make the game as it stood after a step."""
        state, moves, events = self._frames[step]
        past = self._history
        return Game(state.copy(), History(past.start, past.moves[:moves], past.events[:events]))

    def events_of(self, step: int) -> Sequence[Event]:
        """Give what happened in a step."""
        start = self._frames[step - 1].events if step else 0
        return self._history.events[start : self._frames[step].events]

    def start_of_round(self, typed: str) -> int:
        """Find the first step of the round that a person has named."""
        rounds = [str(frame.state.round) for frame in self._frames]
        if typed not in rounds:
            raise InputError(f"Type round and a number from {rounds[0]} to {rounds[-1]}.")
        return rounds.index(typed)

    def end_of_round(self, step: int) -> int:
        """Find the last step of the round that a step belongs to."""
        number = self._frames[step].state.round
        return max(at for at, frame in enumerate(self._frames) if frame.state.round == number)

    def _play_again(self, game: Game) -> None:
        moves, events = self._history.moves, self._history.events
        checked = 0
        while facts(game.events[checked:]) == facts(events[checked : len(game.events)]):
            game.history.events += takewhile(_is_aside, events[len(game.events) :])
            checked, made = len(game.events), len(game.history.moves)
            if game.decision is None:
                self._frames.append(_frame_of(game))
                if game.over or checked == len(events):
                    return
                game.step()
            elif made < len(moves):
                game.apply(moves[made].move)
            else:
                return


def _is_aside(event: Event) -> bool:
    return event.cause == ASIDE


def _frame_of(game: Game) -> _Frame:
    return _Frame(game.state.copy(), len(game.history.moves), len(game.events))
