"""Reading the seats, numbers and names that saves and scenarios are written in."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Final

from citadels.catalog.casts import MAX_PLAYERS, MIN_PLAYERS
from citadels.catalog.decks import name_key
from citadels.catalog.table import MAX_NAME, MAX_TEXT
from citadels.common.text import did_you_mean, fold, quoted, safe
from citadels.engine.abilities import Character
from citadels.engine.cards import Card
from citadels.engine.registry import CHARACTERS
from citadels.engine.rules import Rules
from citadels.storage.faults import FaultError, require

MAX_NUMBER: Final = 10**12
MAX_LABEL: Final = 4_096  # Characters in the name of a player or a bot, which may be a path.

_EXACT_IN_ANY_TOOL: Final = 2**53
_DIGITS: Final = re.compile(r"-?[0-9]{1,4300}")  # Python converts no more.


def number(value: int, most: int = MAX_NUMBER, least: int = 0) -> int:
    """Check a whole number's range."""
    if value < least:
        raise FaultError(f"must be at least {least}, not {value}.")
    if value > most:
        raise FaultError(f"must be at most {most:,}, not {value}.")
    return value


def text(value: str, most: int = MAX_LABEL) -> str:
    """Make a file's text harmless."""
    if len(value) > most:
        raise FaultError(f"must have at most {most:,} characters, not {len(value):,}.")
    return safe(value)


def word(value: str, most: int = MAX_NAME) -> str:
    """Make a name or a verb harmless. It must not be blank."""
    if not fold(value := text(value, most)):
        raise FaultError("must not be empty.")
    return value


def write_seed(seed: int) -> int | str:
    """Write a seed, as text if a JSON tool might round it."""
    return seed if abs(seed) < _EXACT_IN_ANY_TOOL else str(seed)


def read_seed(value: int | str) -> int:
    """Read what `write_seed` wrote."""
    if isinstance(value, str) and not _DIGITS.fullmatch(value):
        raise FaultError(f"must be a whole number, not {quoted(value)}.")
    return int(value)


def check_table_size(record: Any, *path: str) -> None:
    """Refuse a list of players that is too long or short, before anything reads through it."""
    players = record.get("players") if isinstance(record, dict) else None
    if isinstance(players, list):
        cause = f"Citadels is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {len(players)}."
        require(MIN_PLAYERS <= len(players) <= MAX_PLAYERS, cause, *path, "players")


def known_character(name: str) -> Character:
    """Find a character by its whole name."""
    if len(name) > MAX_TEXT or fold(name) not in CHARACTERS:
        hint = did_you_mean(name, [character.name for character in CHARACTERS.values()])
        raise FaultError(f"there is no character {quoted(name)}.{hint}")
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
            raise FaultError(f"{self._owner} has no district {quoted(name)}.{hint}")
        self._by_name[name] = card
        return card


class Names:
    """Reads what a save says of one game's seats, characters and cards."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.card = Districts(rules.deck, "this game's card table").card
        self._ranks = {character.name: character.rank for character in rules.characters}

    def seat(self, value: int) -> int:
        """Turn a seat counted from 1 into the engine's."""
        if not 1 <= value <= self.rules.seats:
            raise FaultError(f"there is no seat {value}: they are 1 to {self.rules.seats}.")
        return value - 1

    def rank(self, name: str, remedy: str = "") -> int:
        """Find the rank of a character of the cast. `remedy` ends the refusal of any other."""
        if name not in self._ranks:
            character = known_character(name)
            cause = f"the {character.name} is not in this game's cast.{remedy}"
            require(character in self.rules.characters, cause)
            self._ranks[name] = character.rank
        return self._ranks[name]
