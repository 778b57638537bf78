"""Choosing a game's characters, and checking that they suit its table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

import citadels.characters  # noqa: F401 (registers them)
from citadels.catalog.adapters import PLUGIN_CARDS
from citadels.catalog.editions import CLASSIC
from citadels.catalog.presets import DEFAULT_PRESET, PRESETS
from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError
from citadels.common.text import fold, match_name
from citadels.engine.abilities import Character
from citadels.engine.moves import MAX_RANK
from citadels.engine.registry import CHARACTERS
from citadels.engine.rules import Edition

RANDOM: Final = "random"
MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 8


class CastRequest(NamedTuple):
    """A cast as it was asked for: a preset, "random" or neither, and characters to put in."""

    base: str = ""
    named: tuple[Character, ...] = ()


def all_characters() -> list[Character]:
    """List every registered character, by rank."""
    return sorted(CHARACTERS.values(), key=lambda character: character.rank)


def parse_cast(names: Sequence[str]) -> CastRequest:
    """Read names of presets and characters."""
    bases = {_spaced(name): name for name in (*PRESETS, RANDOM)}
    known = [*bases, *[character.name for character in CHARACTERS.values()]]
    base = ""
    named: dict[int, Character] = {}
    for typed in names:
        name = match_name(_spaced(typed), known, "character or preset")
        if name in bases:
            if base not in ("", bases[name]):
                raise InputError(f"Choose one preset, not both {base} and {bases[name]}.")
            base = bases[name]
            continue
        character = CHARACTERS[fold(name)]
        rival = named.setdefault(character.rank, character)
        if rival is not character:
            raise InputError(
                f"The {rival.name} and the {character.name} are both rank {rival.rank}, "
                "and a cast has one character of each rank."
            )
    return CastRequest(base, tuple(named.values()))


def choose_cast(request: CastRequest, edition: Edition, players: int, seed: int) -> list[Character]:
    """Make the cast for a table. What is not named gives way if it does not suit the table."""
    usual = _preset_cast(DEFAULT_PRESET)
    if request.base == RANDOM:
        cast = _random_cast(players, seed)
    else:
        preset = _preset_cast(request.base or DEFAULT_PRESET)
        cast = [
            character if character.min_players <= players else usual[character.rank - 1]
            for character in preset
        ]
    for character in request.named:
        cast[character.rank - 1] = character
    ninth_named = any(character.rank == MAX_RANK for character in request.named)
    if not (ninth_named or _needs_ninth(edition, players)):
        cast.pop()
    check_cast(cast, edition, players)
    return cast


def check_cast(cast: Sequence[Character], edition: Edition, players: int) -> None:
    """Refuse a cast that is not legal at a table."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise InputError(f"Citadels is for {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
    if len(cast) < 8 or [character.rank for character in cast] != list(range(1, len(cast) + 1)):
        raise InputError("A cast has one character of each rank from 1 to 8 or 9, in that order.")
    for character in cast:
        if players < character.min_players:
            raise InputError(
                f"The {character.name} needs at least {character.min_players} players, "
                f"and this table has {players}."
            )
    if players == 2 and len(cast) == MAX_RANK:
        raise InputError(f"A game of 2 players has no rank 9, so the {cast[-1].name} cannot join.")
    if len(cast) < MAX_RANK and _needs_ninth(edition, players):
        raise InputError(f"A game of {players} players needs a character of rank 9.")


def _needs_ninth(edition: Edition, players: int) -> bool:
    return players == 8 or (players == 3 and edition != CLASSIC)


def _preset_cast(name: str) -> list[Character]:
    return [CHARACTERS[fold(character)] for character in PRESETS[name].characters]


def _random_cast(players: int, seed: int) -> list[Character]:
    chance = Chance(derive_seed(seed, "cast"))
    # No plugin's: installing one must not change what a seed deals.
    published = [c for c in CHARACTERS.values() if c not in PLUGIN_CARDS]
    suited = [c for c in published if c.min_players <= max(players, MIN_PLAYERS)]
    suited.sort(key=lambda character: character.name)
    return [chance.choice([c for c in suited if c.rank == rank]) for rank in range(1, MAX_RANK + 1)]


def _spaced(name: str) -> str:
    return name.replace("-", " ").replace("_", " ")
