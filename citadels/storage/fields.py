"""Turning the names and numbers of a save or a scenario into seats, characters and cards."""

import re
from collections.abc import Callable, Iterable
from typing import Final, TypeVar

from citadels.catalog.card_tables.reader import MAX_NAME, MAX_TEXT
from citadels.catalog.decks import name_key
from citadels.common.errors import InputError
from citadels.common.files.schemas import FieldError, Key, located, too_large, wrong_type
from citadels.common.text import fold, quoted, safe, suggestion
from citadels.common.wording import NOTHING, Text, sentences
from citadels.engine.abilities import CHARACTERS, CharacterAbility
from citadels.engine.cards import Card
from citadels.engine.setup import Rules

S = TypeVar("S")
T = TypeVar("T")

MAX_LABEL: Final = 4_096  # Characters in the name of a player or a bot, which may be a path.

_EXACT_IN_ANY_TOOL: Final = 2**53
_DIGITS: Final = re.compile(r"-?[0-9]{1,4300}")  # Python converts no more.


def each(read: Callable[[S], T], items: Iterable[S], key: str) -> tuple[T, ...]:
    """Read every item of the list at `key`. An error gets the key and the item's index."""
    done: list[T] = []
    try:
        for item in items:
            done.append(read(item))
    except InputError as error:
        raise located(error, key, len(done)) from None
    return tuple(done)


def text(value: str, *path: Key, most: int = MAX_LABEL) -> str:
    """Make a file's text harmless."""
    if len(value) > most:
        raise FieldError(too_large(most, value), *path)
    return safe(value)


def word(value: str, *path: Key, most: int = MAX_NAME) -> str:
    """Make a name or a verb harmless. It must not be blank."""
    if not fold(value := text(value, *path, most=most)):
        raise FieldError("must not be empty.", *path)
    return value


def write_seed(seed: int) -> int | str:
    """Write a seed, as text if a JSON tool might round it."""
    return seed if abs(seed) < _EXACT_IN_ANY_TOOL else str(seed)


def read_seed(value: int | str, *path: Key) -> int:
    """Read what `write_seed` wrote."""
    if isinstance(value, str) and not _DIGITS.fullmatch(value):
        raise FieldError(wrong_type(["integer"], value), *path)
    return int(value)


def known_character(name: str, *path: Key) -> CharacterAbility:
    """Find a character by its whole name."""
    if len(name) > MAX_TEXT or fold(name) not in CHARACTERS:
        hint = suggestion(name, [character.name for character in CHARACTERS.values()])
        raise FieldError(
            sentences(Text("there is no character {name}.", name=quoted(name)), hint), *path
        )
    return CHARACTERS[fold(name)]


class Districts:
    """Finds the cards of an `edition`, or else of one game, by whole names in any spelling."""

    def __init__(self, cards: Iterable[Card], edition: str = "") -> None:
        self._edition = edition
        self._by_name = {card.name: card for card in cards}
        self._by_key = {name_key(name): card for name, card in self._by_name.items()}

    def card(self, name: str, *path: Key) -> Card:
        """Find one card."""
        if name not in self._by_name:
            card = self._by_key.get(name_key(safe(name[:MAX_TEXT])))
            if card is None:
                cause = Text(
                    "the {edition} edition has no district {name}."
                    if self._edition
                    else "this game's card table has no district {name}.",
                    edition=self._edition,
                    name=quoted(name),
                )
                raise FieldError(sentences(cause, suggestion(name, self._by_name)), *path)
            self._by_name[name] = card
        return self._by_name[name]


class FieldReader:
    """Reads one game's seats, characters and cards. An error gets the `path` that is passed."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.card = Districts(rules.deck).card
        self._ranks = {"": 0} | {character.name: character.rank for character in rules.characters}

    def seat(self, number: int, *path: Key) -> int:
        """Turn a seat counted from 1 into the engine's. A key that is left out gives NOBODY."""
        if number > self.rules.seats:
            raise FieldError(
                "there is no seat {seat}: they are 1 to {last}.",
                *path,
                seat=number,
                last=self.rules.seats,
            )
        return number - 1

    def rank(self, name: str, *path: Key, remedy: Text = NOTHING) -> int:
        """Find the rank of a character of the cast. A key that is left out gives 0."""
        if name not in self._ranks:
            character = known_character(name, *path)
            if character not in self.rules.characters:
                cause = Text("the {name} is not in this game's cast.", name=character.name)
                raise FieldError(sentences(cause, remedy), *path)
            self._ranks[name] = character.rank
        return self._ranks[name]
