"""Reading the seats, characters, cards and other names of a save or a scenario."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, Final, TypeVar

from citadels.catalog.card_tables.reader import MAX_NAME, MAX_TEXT
from citadels.catalog.decks import name_key
from citadels.common.errors import InputError
from citadels.common.files.field_errors import FieldError, Key, require
from citadels.common.files.structs import read_struct, too_large, wrong_type
from citadels.common.text import fold, quoted, safe, suggestion
from citadels.common.wording import NOTHING, Text, sentences
from citadels.engine.abilities import CHARACTERS, CharacterAbility
from citadels.engine.cards import Card
from citadels.engine.setup import Rules
from citadels.engine.steps import STEP_KINDS, StepKind
from citadels.storage.save_format import Character, Seat, Word

T = TypeVar("T")

_DIGITS: Final = re.compile(r"-?[0-9]{1,4300}")  # Python converts no more.


def text(value: str, *path: Key, most: int) -> str:
    """Make a file's text harmless."""
    if len(value) > most:
        raise FieldError(too_large(most, value), *path)
    return safe(value)


def word(value: str, *path: Key, most: int = MAX_NAME) -> str:
    """Make a name or a verb harmless. It must not be blank."""
    value = text(value, *path, most=most)
    require(fold(value), "must not be empty.", *path)
    return value


def read_seed(value: int | str, *path: Key) -> int:
    """Read a seed, which may be written as text."""
    if isinstance(value, str) and not _DIGITS.fullmatch(value):
        raise FieldError(wrong_type(["int"], value), *path)
    return int(value)


def known_character(name: str) -> CharacterAbility:
    """Find a character by its whole name."""
    if len(name) > MAX_TEXT or fold(name) not in CHARACTERS:
        hint = suggestion(name, [character.name for character in CHARACTERS.values()])
        raise InputError(sentences(Text("there is no character {name}.", name=quoted(name)), hint))
    return CHARACTERS[fold(name)]


def _step_kind(name: str) -> StepKind:
    if name not in STEP_KINDS:
        cause = Text("there is no step {step}.", step=quoted(name))
        raise InputError(sentences(cause, suggestion(name, STEP_KINDS)))
    return STEP_KINDS[name]


class FieldReader:
    """Reads the fields that depend on one game's rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.ranks = {character.name: character.rank for character in rules.cast}
        self._cards = {name_key(card.name): card for card in dict.fromkeys(rules.deck)}
        # A long history has the same few values many times.
        self._readers: dict[type, Callable[[Any], object]] = {
            Seat: self.seat,
            Character: cache(self.character),
            Word: cache(word),
            Card: cache(self._card),
            StepKind: _step_kind,
        }

    def read(self, record: object, kind: type[T]) -> T:
        """Read JSON into a Struct of a save, or raise `FieldError`."""
        return read_struct(record, kind, self._field)

    def _field(self, kind: type, value: object) -> object:
        json_type = int if kind is Seat else str
        if type(value) is not json_type:
            raise InputError(wrong_type([json_type.__name__], value))
        return self._readers[kind](value)

    def seat(self, number: int) -> int:
        """Check the number of a seat, counted from 1."""
        last = self.rules.seats
        if not 1 <= number <= last:
            raise InputError("there is no seat {n}: they are 1 to {last}.", n=number, last=last)
        return number

    def character(self, name: str, remedy: Text = NOTHING) -> str:
        """Give the name of a character of the cast, spelt as in `ranks`."""
        character = known_character(name)
        if character not in self.rules.characters:
            cause = Text("the {name} is not in this game's cast.", name=character.name)
            raise InputError(sentences(cause, remedy))
        return character.name

    def _card(self, name: str) -> Card:
        if card := self._cards.get(name_key(safe(name[:MAX_TEXT]))):
            return card
        cause = Text("this game's card table has no district {name}.", name=quoted(name))
        raise InputError(sentences(cause, suggestion(name, [c.name for c in self._cards.values()])))
