"""A saved game, cut into the steps that `t` takes."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from citadels.common.errors import InputError
from citadels.engine.events import ASIDE, Event, facts
from citadels.engine.history import WHY_NO_REPLAY, History
from citadels.engine.state import State
from citadels.game import Game
from citadels.presenting.updates import Happening
from citadels.storage.saves import load_sitting
from citadels.table.adapter import CitadelsTable


class _Frame(NamedTuple):
    state: State
    moves: int
    events: int


class Recording(CitadelsTable):
    """A table that can be put at any step. Step 0 is the start, and `last` is where it was saved.

    Only a finished game gives its secrets away.
    """

    def __init__(self, name: str | Path) -> None:
        sitting = load_sitting(name)
        game = sitting.game
        # Whoever replays a game of several people may be any of them.
        watching = sitting.bots.count(None) > 1
        bots = [(bot or "person") if watching else bot for bot in sitting.bots]
        super().__init__(replace(sitting, bots=bots, debug=game.over), {})
        self._finished = game.over
        self._history = game.history
        self._frames: list[_Frame] = []
        again = Game(game.history.start.copy())
        with suppress(InputError):
            self._play_again(again)
        # An edit or a mended rule may take the moves elsewhere. Then the rest is told, not played.
        self.doubt = "" if facts(again.events) == facts(game.events) else WHY_NO_REPLAY
        self._frames = [frame for frame in self._frames if frame.events < len(game.events)]
        self._frames.append(_frame_of(game))
        self.last = len(self._frames) - 1

    def go_to(self, step: int) -> None:
        """Put the game as it stood after a step, with just that step's events untold."""
        state, moves, events = self._frames[step]
        past = self._history
        if events < len(self._game.events):
            self._stories.clear()
        self._game = Game(
            state.copy(), History(past.start, past.moves[:moves], past.events[:events])
        )
        self._heard = dict.fromkeys(self._heard, self._frames[step - 1].events if step else 0)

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

    def _seen(self, entry: int, seat: int | None) -> Happening | None:
        event, seen = self._game.events[entry], super()._seen(entry, seat)
        if seen is None or event.kind not in ("pick", "set_aside"):
            return seen
        return replace(seen, rank=event.rank if self._finished else 0)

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
