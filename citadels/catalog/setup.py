"""From a game's options to its rules."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Final

from citadels.catalog.casts import RANDOM, choose_cast, parse_cast
from citadels.catalog.decks import bind, edition_deck, find_card, name_key, plugin_districts
from citadels.catalog.editions import CLASSIC, EDITION_2016, find_edition
from citadels.catalog.plugins import load_plugins
from citadels.catalog.presets import DEFAULT_PRESET, PRESETS
from citadels.catalog.table import read_table
from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError
from citadels.common.text import fold
from citadels.engine.cards import PURPLE, Card
from citadels.engine.rules import STARTING_CARDS, Rules

UNIQUES_IN_A_GAME: Final = 14


class Setup:
    """Everything about a new game but its size and seed, read and checked once.

    `cast` and `uniques` are names, in a list or joined by commas. `cards` is a table's file.
    A unique written `+NAME` joins the deck that the other options make.
    """

    def __init__(
        self,
        edition: str | None = None,
        cast: str | Sequence[str] = (),
        uniques: str | Sequence[str] = (),
        cards: str | Path | None = None,
    ) -> None:
        load_plugins()
        self._cast = parse_cast(_names(cast))
        implied = EDITION_2016 if self._cast.base else CLASSIC
        self.edition = implied if edition is None else find_edition(str(edition))
        if self._cast.base and self.edition != implied:
            raise InputError(
                f"The cast {self._cast.base} belongs to the 2016 edition. For a classic game, "
                "name the characters that you want."
            )
        table = (
            edition_deck(self.edition) if cards is None else bind(read_table(cards), self.edition)
        )
        self.warnings = table.warnings
        self._table = table.cards
        self._purples = [card for card in dict.fromkeys(table.cards) if card.color is PURPLE]
        self._extras = _not_in_table(plugin_districts(), table.cards)
        names = [name for name in _names(uniques) if not name.startswith("+")]
        self._added = self._find([name[1:] for name in _names(uniques) if name.startswith("+")])
        self._random_uniques = [fold(name) for name in names] == [RANDOM]
        chosen = self._purples
        if names and not self._random_uniques:
            chosen = self._find(names)
        elif cards is None and self.edition != CLASSIC:
            chosen = self._find(PRESETS.get(self._cast.base, PRESETS[DEFAULT_PRESET]).uniques)
        self._deck = self._with(chosen)
        self._made: dict[int, Rules] = {}  # By players, where the seed makes no difference.

    def rules(self, players: int, seed: int) -> Rules:
        """Make the rules for a table. The seed settles what was asked to be random."""
        if self._random_uniques or self._cast.base == RANDOM:
            return self._make_rules(players, seed)
        if players not in self._made:
            self._made[players] = self._make_rules(players, seed)
        return self._made[players]

    def _make_rules(self, players: int, seed: int) -> Rules:
        cast = choose_cast(self._cast, self.edition, players, seed)
        deck = self._deck
        if self._random_uniques:
            purples = list(self._purples)
            Chance(derive_seed(seed, "uniques")).shuffle(purples)
            deck = self._with(purples[:UNIQUES_IN_A_GAME])
        if len(deck) < players * STARTING_CARDS:
            raise InputError(
                f"The deck has too few cards to deal: {players} players need "
                f"{players * STARTING_CARDS}, and the table's quantities add up to {len(deck)}."
            )
        return Rules(self.edition, players, cast, deck)

    def _find(self, names: Sequence[str]) -> list[Card]:
        return [find_card(name, self._purples + self._extras, "unique district") for name in names]

    def _with(self, uniques: list[Card]) -> tuple[Card, ...]:
        chosen = {*uniques, *self._added}
        own = [card for card in self._table if card.color is not PURPLE or card in chosen]
        # By name, so that the order in which plugins load does not change the deal.
        return (*own, *sorted(chosen.intersection(self._extras), key=lambda card: card.name))


def _not_in_table(cards: list[Card], table: Sequence[Card]) -> list[Card]:
    listed = {name_key(card.name) for card in set(table)} if cards else set()
    return [card for card in cards if name_key(card.name) not in listed]


def _names(given: str | Sequence[str]) -> list[str]:
    names = given.split(",") if isinstance(given, str) else given
    return [name.strip() for name in names if name.strip()]
