"""A plugin's cards in the engine's terms, so that the engine can change and plugins need not."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any, Final, TypeVar

from citadels.catalog.seat import MAX_AMOUNT, Holdings, Seat, seat_number, whole_number
from citadels.characters.earner import Earner
from citadels.common.errors import InputError
from citadels.common.exits import stop_if_asked
from citadels.common.read_only import make_read_only
from citadels.common.text import fold, quoted, safe
from citadels.engine.abilities import Ability
from citadels.engine.cards import Card, District
from citadels.engine.menu import Menu
from citadels.engine.moves import Move, move
from citadels.engine.scoring import Tally
from citadels.engine.state import State

T = TypeVar("T")

_LONGEST_WORD: Final = 20


class PluginError(InputError):
    """A plugin's code failed during a game."""


class Hooks:
    """Calls a plugin's object, checks its answers, and words its failures."""

    def __init__(self, name: str, code: Any, usable: bool) -> None:
        self.name = name
        self.verb = fold(name)
        self._origin: str = type(code).__module__
        self._from_file = False
        self._code = code
        self._usable = usable

    @property
    def origin(self) -> str:
        """The plugin's file or package."""
        return self._origin

    @property
    def from_file(self) -> bool:
        """Whether it came by `--plugin`, and not from an installed package."""
        return self._from_file

    def trace_to(self, origin: str, from_file: bool) -> None:
        """Note where the loader found the card."""
        self._origin, self._from_file = origin, from_file

    def tell(self, hook: str, state: State, seat: int, *more: object) -> None:
        """Run a hook that may change the game."""
        self._call(hook, lambda _: None, Seat(state, seat, self.name), *more)

    def number(self, hook: str, least: int, *arguments: object) -> int:
        """Run a hook that gives a number."""
        return self._call(hook, lambda given: whole_number(given, "Its result", least), *arguments)

    def offer(self, ability: Ability, state: State, seat: int, menu: Menu) -> None:
        """Put the card's choices on the menu of a turn."""
        if not self._usable or not ability.unused(state, menu, self.verb):
            return
        owner = Seat(state, seat, self.name, looking=True)
        options = self._call("choices", lambda given: self._moves(owner, given), owner)
        for option in options:
            menu.add(option)
        if not options or options[0] is not move(self.verb):
            menu.withhold(move(self.verb), f"The {self.name} cannot be used that way now.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        """Carry out one of `offer`'s moves."""
        state.use(self.verb)
        other = Seat(state, chosen.seat, self.name) if chosen.seat >= 0 else None
        self.tell("use", state, seat, other or chosen.card or chosen.word or None)

    def _moves(self, owner: Seat, given: Any) -> list[Move]:
        if given is None or isinstance(given, (bool, str, Card, Seat)):
            raise InputError(f"It must return a list, not {given!r:.40}.")
        choices = list(given)
        if len(set(map(type, choices))) > 1:
            raise InputError("Its choices must be all cards, all players or all words.")
        return [self._move(owner, choice) for choice in choices]

    def _move(self, owner: Seat, choice: object) -> Move:
        if choice is None:
            return move(self.verb)
        if isinstance(choice, Seat):
            return move(self.verb, seat_number(choice))
        if isinstance(choice, Card) and choice in owner.hand:
            return choice.move(self.verb)
        is_word = isinstance(choice, str) and choice.isalpha() and choice == fold(choice)
        if is_word and len(str(choice)) <= _LONGEST_WORD:
            return move(self.verb, word=str(choice))
        raise InputError(
            "A choice must be a card of the owner's hand, a player, or one word of at most "
            f"{_LONGEST_WORD} small letters, not {choice!r:.40}."
        )

    def _call(self, hook: str, check: Callable[[Any], T], *arguments: object) -> T:
        try:
            return check(getattr(self._code, hook)(*arguments))
        except BaseException as error:
            stop_if_asked()
            if isinstance(error, KeyboardInterrupt):
                raise
            cls = type(self._code)
            file = getattr(sys.modules.get(cls.__module__), "__file__", "")
            where = f"The plugin {quoted(self.origin)} failed in {safe(cls.__name__)}.{hook}"
            raise PluginError(f"{where}: {describe_failure(error, file)}") from error


class PluginDistrict(Ability):
    """The ability of a `citadels.plugin.District`."""

    plugin: Hooks
    card: Card

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        self.plugin.offer(self, state, seat, menu)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        self.plugin.act(state, seat, chosen)

    def build_cost(self, card: Card, cost: int) -> int:
        return self.plugin.number("build_cost", -MAX_AMOUNT, card, cost)

    def gather_gold(self, amount: int) -> int:
        return self.plugin.number("gather_gold", 0, amount)

    def gather_draw(self, count: int) -> int:
        return self.plugin.number("gather_draw", 1, count)

    def on_built(self, state: State, seat: int) -> None:
        self.plugin.tell("on_built", state, seat)

    def on_turn_end(self, state: State, seat: int) -> None:
        self.plugin.tell("on_turn_end", state, seat)

    def points(self, tally: Tally, district: District) -> int:
        return self.plugin.number("points", -MAX_AMOUNT, Holdings(tally))


class PluginCharacter(Earner):
    """A `citadels.plugin.Character`."""

    plugin: Hooks

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        self.plugin.offer(self, state, seat, menu)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb == self.plugin.verb:
            self.plugin.act(state, seat, chosen)
        else:
            super().act(state, seat, chosen)

    def on_turn_start(self, state: State, seat: int) -> None:
        super().on_turn_start(state, seat)
        self.plugin.tell("on_turn_start", state, seat)

    def on_turn_end(self, state: State, seat: int) -> None:
        super().on_turn_end(state, seat)
        self.plugin.tell("on_turn_end", state, seat)


# Every plugin's card that is registered now.
PLUGIN_CARDS: Final[list[PluginDistrict | PluginCharacter]] = []


def describe_failure(error: BaseException, file: str) -> str:
    """Word what a plugin raised, with the line of its own file."""
    from traceback import extract_tb

    if isinstance(error, SyntaxError) and error.lineno:
        cause = f"a syntax error at line {error.lineno}, column {error.offset}: {error.msg}."
        return f"it has {safe(cause)}"
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    cause = safe(str(error)[:300])
    if not isinstance(error, InputError):
        cause = f"{type(error).__name__}: {cause}".removesuffix(": ")
    cause += "" if cause.endswith((".", "?")) else "."
    return f"line {lines[-1]}: {cause}" if lines else cause


make_read_only(Hooks)
