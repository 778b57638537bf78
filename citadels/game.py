"""`Game`: a catalog's rules and the engine, with the history of what has happened."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from operator import index
from pathlib import Path
from typing import NamedTuple, NoReturn, TypeVar

from citadels.catalog.new_game import RulesBuilder
from citadels.common.chance import fresh_seed
from citadels.common.errors import PluginError
from citadels.engine import machine
from citadels.engine.events import Event
from citadels.engine.history import History, PlayedMove, take_back
from citadels.engine.knowledge.view import View
from citadels.engine.moves import IllegalMoveError, Menu, Move, match_option
from citadels.engine.rounds import deal
from citadels.engine.scoring import Result, result
from citadels.engine.state import State
from citadels.plugin.adapters import PLUGIN_CARDS
from citadels.plugin.loader import load_plugins

T = TypeVar("T")


class Decision(NamedTuple):
    """Who is asked, the name of the question, and the legal answers."""

    seat: int
    question: str
    options: tuple[Move, ...]


class Game:
    """One game of Citadels. The caller asks the players, and does all output. Seats count from 0.

    Get one from `Game.new` or `load_game`. The constructor, `state` and `history` are not public.
    """

    def __init__(self, state: State, history: History | None = None) -> None:
        self.history = history or History.beginning_at(state)
        self.state = state
        state.log = self.history.events

    @classmethod
    def new(
        cls,
        players: int = 4,
        seed: int | None = None,
        *,
        edition: str | None = None,
        cast: str | Sequence[str] = (),
        uniques: str | Sequence[str] = (),
        cards: str | Path | None = None,
    ) -> Game:
        """Deal a new game. The options are those of the command line."""
        # `index` refuses 7.0 and "7", and makes NumPy's 7 deal the same game as Python's.
        seed = fresh_seed() if seed is None else index(seed)
        load_plugins()
        setup = RulesBuilder(edition, cast, uniques, cards)
        for warning in setup.warnings:
            warnings.warn(str(warning), stacklevel=2)
        return cls(deal(setup.rules(index(players), seed), seed))

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self.state.steps

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened, to be read only. It includes secrets: see `Event.seen_by`."""
        return self.history.events

    @property
    def decision(self) -> Decision | None:
        """The open question, or None at a pause and at the end."""
        return _decision(machine.open_menu(self.state))

    def step(self) -> list[Event]:
        """Run on from a pause to the next pause or question, and give what happened."""
        start = len(self.events)
        self._change(machine.pass_pause)
        return self.history.events[start:]

    def advance(self) -> Decision | None:
        """Run on to the next decision. None means that the game is over."""
        return _decision(self._change(machine.advance))

    def apply(self, move: Move | str) -> list[Event]:
        """Answer the open question with an option, or its text, and give what happened.

        A move that is not on offer raises `IllegalMoveError`, and changes nothing.
        """
        menu = machine.open_menu(self.state)
        offers = menu.offers if menu else ()
        chosen = match_option(move if isinstance(move, Move) else str(move), offers)
        if menu is None or chosen is None:
            raise IllegalMoveError(machine.refusal(self.state, move))
        start = len(self.events)
        answer(self, menu, chosen)
        return self.history.events[start:]

    def undo(self, seat: int) -> None:
        """Take back `seat`'s last move, or raise `InputError` with the reason why not."""
        self.state = take_back(self.history, self.state, seat)
        self.state.log = self.history.events

    def view(self, seat: int) -> View:
        """Give all that a seat may know. It holds until the game next changes."""
        if not 0 <= seat < self.state.rules.seats:
            raise IndexError(f"There is no seat {seat}: they count from 0.")
        return View(self.state, seat, sampled_game)

    def result(self) -> Result:
        """Give the scores and the winner, or, before the end, how things stand."""
        return result(self.state)

    def copy(self) -> Game:
        """Make an independent game at the same point."""
        past = self.history
        return Game(
            self.state.copy(), History(past.start, past.moves[:], past.events[:], past.inherited)
        )

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        # Cards, moves and steps are compared by identity, which unpickling would break unnoticed.
        raise TypeError("A Game cannot be pickled: use save_game and load_game.")

    def _change(self, change: Callable[..., T], *arguments: object) -> T:
        """Change the state, or leave it as it was if a plugin's card fails halfway."""
        if not PLUGIN_CARDS:
            return change(self.state, *arguments)
        before, start = self.state.copy(), len(self.events)
        try:
            return change(self.state, *arguments)
        except PluginError:
            del self.history.events[start:]
            self.state, before.log = before, self.history.events
            raise


def next_menu(game: Game) -> Menu | None:
    """Do what `Game.advance` does, without building a `Decision`. Go on with `answer`."""
    return game._change(machine.advance)


def answer(game: Game, menu: Menu, chosen: Move) -> None:
    """Make one of the open menu's moves."""
    game._change(_play, menu, chosen)
    game.history.moves.append(PlayedMove(menu.step.seat, chosen))


def _play(state: State, menu: Menu, chosen: Move) -> None:
    machine.apply(state, menu, chosen)
    machine.settle(state)


def sampled_game(world: State, events: Sequence[Event]) -> Game:
    """Make the game that `View.sample_game` returns, from a sampled state and the seat's events."""
    return Game(world, History(world.copy(), [], list(events), len(events)))


def _decision(menu: Menu | None) -> Decision | None:
    if menu is None:
        return None
    return Decision(menu.step.seat, menu.step.kind.name, tuple(menu.offers))
