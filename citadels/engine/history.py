"""A game's past, which lies outside its state: replaying it, and taking a move back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Final, NamedTuple

from citadels.common.errors import InputError
from citadels.common.wording import Text, sentences
from citadels.engine.events import ASIDE, Event
from citadels.engine.machine import advance, apply, settle
from citadels.engine.moves import Menu, Move, match_option
from citadels.engine.rounds import opening_event
from citadels.engine.state import State
from citadels.engine.steps import Question

WHY_NO_REPLAY: Final = "Either its save was edited, or the rules have changed since it was played."
UNDO_NO_MOVE: Final = Text("You have no move to take back.")
UNDO_OTHER_MOVED: Final = Text("You cannot undo: another player has moved since.")
UNDO_MOVED_ON: Final = Text("You cannot undo: the game has moved on since.")
UNDO_SHOWN: Final = Text("You cannot undo that move: it showed you something new.")
_ALWAYS_NEW: Final = ("call", "new_character", "round", "game_over")
_NEW_WITH_CARDS: Final = ("gather_cards", "draw", "receive", "look")


class PlayedMove(NamedTuple):
    """A move, and who made it."""

    seat: int
    move: Move


@dataclass(slots=True)
class History:
    """The starting position, every move since, and all that was told."""

    start: State
    moves: list[PlayedMove]
    events: list[Event]
    inherited: int = 0  # In a sampled game, so many events came before its start.

    @staticmethod
    def beginning_at(state: State) -> History:
        """Start the history of a game that has not begun."""
        return History(state.copy(), [], [opening_event(state)])


class ReplayError(InputError):
    """The recorded moves do not lead where the record says, under today's rules."""

    def __init__(self) -> None:
        super().__init__(sentences("This game's moves do not lead to its position.", WHY_NO_REPLAY))


class Replay:
    """Plays a history again on a state of its own, which records its events."""

    def __init__(self, history: History) -> None:
        self._moves = history.moves
        self.state = history.start.copy()
        self.events = history.events[: history.inherited] or [opening_event(self.state)]
        self.state.log = self.events

    def __iter__(self) -> Iterator[tuple[Menu, PlayedMove]]:
        """Stop before each recorded move, with `state` at its question."""
        for played in self._moves:
            menu = advance(self.state)
            chosen = match_option(played.move, menu.offers if menu else ())
            if menu is None or chosen is None or menu.step.seat != played.seat:
                raise ReplayError
            yield menu, PlayedMove(played.seat, chosen)
            apply(self.state, menu, chosen)
        settle(self.state)


def rewound(history: History, moves: int) -> tuple[State, History]:
    """Give a game as it stood at the question that followed so many moves."""
    replay = Replay(history)
    next(islice(replay, moves, None))
    return replay.state.copy(), replace(
        history, moves=history.moves[:moves], events=replay.events[:]
    )


def take_back(history: History, state: State, seat: int) -> State:
    """Cut `seat`'s last move, with its follow-ups, off the history. Give the state before it."""
    if not any(played.seat == seat for played in history.moves):
        raise InputError(UNDO_NO_MOVE)
    if history.moves[-1].seat != seat:
        raise InputError(UNDO_OTHER_MOVED)
    replay = Replay(history)
    before, moves_kept, events_kept = replay.state.copy(), 0, len(replay.events)
    for index, (menu, _) in enumerate(replay):
        kind = menu.step.kind
        if index == 0 or not (isinstance(kind, Question) and kind.follow_up):
            before, moves_kept, events_kept = replay.state.copy(), index, len(replay.events)
    told = [at for at, event in enumerate(history.events) if event.cause != ASIDE]
    at_a_pause = bool(replay.state.steps) and replay.state.steps[-1].kind.pauses
    if len(told) > len(replay.events) or (at_a_pause and replay.state.steps != state.steps):
        raise InputError(UNDO_MOVED_ON)
    if replay.state != state or len(told) < len(replay.events):
        raise ReplayError
    used_chance = before.chance.counter != state.chance.counter
    if shows_something(replay.events[events_kept:], seat, used_chance):
        raise InputError(UNDO_SHOWN)
    del history.moves[moves_kept:]
    for at in reversed(told[events_kept:]):
        del history.events[at]
    return before


def shows_something(events: Iterable[Event], seat: int, used_chance: bool) -> bool:
    """Tell whether a seat has learnt from some events what it could not have worked out."""
    return any(
        event.kind in _ALWAYS_NEW
        or (event.kind in _NEW_WITH_CARDS and event.seat == seat and event.number > 0)
        or (event.kind == "take" and used_chance)
        for event in events
    )
