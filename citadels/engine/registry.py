"""Where characters and district abilities sign up, by name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeVar

from citadels.common.text import fold
from citadels.engine.abilities import Ability, Character

A = TypeVar("A", bound=Ability)
C = TypeVar("C", bound=Character)

CHARACTERS: Final[dict[str, Character]] = {}
# By folded name, then by edition; "" serves every edition that has no version of its own.
ABILITIES: Final[dict[str, dict[str, Ability]]] = {}


def ability(name: str, edition: str = "") -> Callable[[type[A]], type[A]]:
    """Register a district ability. A card table's row finds it by `name`."""

    def register(cls: type[A]) -> type[A]:
        versions = ABILITIES.setdefault(fold(name), {})
        if edition in versions:
            raise ValueError(f"There already is an ability called {name}.")
        versions[edition] = cls(name)
        return cls

    return register


def character(name: str) -> Callable[[type[C]], type[C]]:
    """Register a character, so that it can be cast."""

    def register(cls: type[C]) -> type[C]:
        if fold(name) in CHARACTERS:
            raise ValueError(f"There already is a character called {name}.")
        CHARACTERS[fold(name)] = cls(name)
        return cls

    return register
