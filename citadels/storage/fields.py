"""Reading the fields of a save or a scenario, and saying which one is wrong."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, Final, TypeVar

from citadels.catalog.card_tables.reader import MAX_NAME, MAX_TEXT
from citadels.catalog.decks import name_key
from citadels.catalog.new_game import check_players
from citadels.common.errors import InputError
from citadels.common.files.schemas import Field, FieldError, check_schema, located, require, within
from citadels.common.text import did_you_mean, fold, quoted, safe
from citadels.engine.abilities import CHARACTERS, CharacterAbility
from citadels.engine.cards import Card
from citadels.engine.setup import Rules

T = TypeVar("T")

_SHORT_LIST: Final = 8
# No schema allows so many, so a fault shows among the first, and the rest need no look.
_MOST_KEYS: Final = 100
_MOST_SHAPES: Final = 2_000
_DEEPEST_LIST: Final = 7  # No schema looks further down.


def field(record: dict[str, Any], key: str, read: Callable[[Any], T], default: T) -> T:
    """Read a key that may be left out."""
    if key not in record:
        return default
    try:
        return read(record[key])
    except InputError as error:
        raise located(error, key) from None


def each(record: dict[str, Any], key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read every item of a list that may be left out."""
    done: list[T] = []
    try:
        for item in record.get(key, ()):
            done.append(read(item))
    except InputError as error:
        raise located(error, key, len(done)) from None
    return tuple(done)


def check_shape(document: dict[str, Any], schema: str) -> None:
    """Refuse a document whose keys or types do not fit a schema.

    jsonschema takes seconds over a long history, so it sees one item of each shape from a long
    list. Whoever reads the items checks their values.
    """
    try:
        check_schema(_thinned(document, _DEEPEST_LIST), schema)
    except FieldError as fault:
        raise FieldError(str(fault), *_real_path(document, fault.path)) from None


def _thinned(value: Any, depth: int) -> Any:
    if depth and type(value) is dict:
        return {key: _thinned(item, depth - 1) for key, item in islice(value.items(), _MOST_KEYS)}
    if depth and type(value) is list:
        return [_thinned(value[index], depth - 1) for index in _telling_items(value)]
    return value


def _telling_items(items: list[Any]) -> Sequence[int]:
    if len(items) <= _SHORT_LIST:
        return range(len(items))
    firsts: dict[object, int] = {}
    for index, item in enumerate(items):
        firsts.setdefault(_shape(item), index)
        if len(firsts) > _MOST_SHAPES:
            break
    return list(firsts.values())


def _shape(value: Any) -> object:
    if type(value) is dict:
        return frozenset(zip(value, map(_shape, value.values()), strict=True))
    if type(value) is list:
        return (frozenset(map(_shape, value)),)
    return type(value)


def _real_path(value: Any, thinned_path: Sequence[Field]) -> list[Field]:
    path = []
    for step in thinned_path:
        real = _telling_items(value)[step] if isinstance(step, int) else step
        path.append(real)
        value = value[real]
    return path


MAX_NUMBER: Final = 10**12
MAX_LABEL: Final = 4_096  # Characters in the name of a player or a bot, which may be a path.

_EXACT_IN_ANY_TOOL: Final = 2**53
_DIGITS: Final = re.compile(r"-?[0-9]{1,4300}")  # Python converts no more.


def number(value: int, most: int = MAX_NUMBER, least: int = 0) -> int:
    """Check a whole number's range."""
    if value < least:
        raise FieldError(f"must be at least {least}, not {value}.")
    if value > most:
        raise FieldError(f"must be at most {most:,}, not {value}.")
    return value


def text(value: str, most: int = MAX_LABEL) -> str:
    """Make a file's text harmless."""
    if len(value) > most:
        raise FieldError(f"must have at most {most:,} characters, not {len(value):,}.")
    return safe(value)


def word(value: str, most: int = MAX_NAME) -> str:
    """Make a name or a verb harmless. It must not be blank."""
    if not fold(value := text(value, most)):
        raise FieldError("must not be empty.")
    return value


def write_seed(seed: int) -> int | str:
    """Write a seed, as text if a JSON tool might round it."""
    return seed if abs(seed) < _EXACT_IN_ANY_TOOL else str(seed)


def read_seed(value: int | str) -> int:
    """Read what `write_seed` wrote."""
    if isinstance(value, str) and not _DIGITS.fullmatch(value):
        raise FieldError(f"must be a whole number, not {quoted(value)}.")
    return int(value)


def check_table_size(record: Any, *path: str) -> None:
    """Refuse a list of players that is too long or short, before anything reads through it."""
    players = record.get("players") if isinstance(record, dict) else None
    if isinstance(players, list):
        with within(*path, "players"):
            check_players(len(players))


def known_character(name: str) -> CharacterAbility:
    """Find a character by its whole name."""
    if len(name) > MAX_TEXT or fold(name) not in CHARACTERS:
        hint = did_you_mean(name, [character.name for character in CHARACTERS.values()])
        raise FieldError(f"there is no character {quoted(name)}.{hint}")
    return CHARACTERS[fold(name)]


class Districts:
    """Finds cards by their whole names, in any spelling. `owner` words the refusal."""

    def __init__(self, cards: Iterable[Card], owner: str) -> None:
        self._owner = owner
        self._by_name = {card.name: card for card in cards}
        self._by_key = {name_key(name): card for name, card in self._by_name.items()}

    def card(self, name: str) -> Card:
        """Find one card."""
        card = self._by_name.get(name) or self._by_key.get(name_key(safe(name[:MAX_TEXT])))
        if card is None:
            hint = did_you_mean(name, self._by_name)
            raise FieldError(f"{self._owner} has no district {quoted(name)}.{hint}")
        self._by_name[name] = card
        return card


class FieldReader:
    """Reads what a save says of one game's seats, characters and cards."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.card = Districts(rules.deck, "this game's card table").card
        self._ranks = {character.name: character.rank for character in rules.characters}

    def seat(self, value: int) -> int:
        """Turn a seat counted from 1 into the engine's."""
        if not 1 <= value <= self.rules.seats:
            raise FieldError(f"there is no seat {value}: they are 1 to {self.rules.seats}.")
        return value - 1

    def rank(self, name: str, remedy: str = "") -> int:
        """Find the rank of a character of the cast. `remedy` ends the refusal of any other."""
        if name not in self._ranks:
            character = known_character(name)
            cause = f"the {character.name} is not in this game's cast.{remedy}"
            require(character in self.rules.characters, cause)
            self._ranks[name] = character.rank
        return self._ranks[name]
