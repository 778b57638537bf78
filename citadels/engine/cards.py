"""District cards, and the cities that they become. None of these objects ever changes."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, Final, NamedTuple

from citadels.common.read_only import make_constant, skip_checks_in_init
from citadels.common.text import fold
from citadels.engine.moves import NOBODY, NOWHERE, Move

if TYPE_CHECKING:
    from citadels.engine.abilities import Ability


class Color(IntEnum):
    """The five types of district."""

    YELLOW = 0
    BLUE = 1
    GREEN = 2
    RED = 3
    PURPLE = 4

    def __str__(self) -> str:
        return self.name.lower()


COLORS: Final = tuple(Color)
PURPLE: Final = Color.PURPLE
_NO_HOOKS: Final[frozenset[object]] = frozenset()


class Card:
    """One row of a card table. Every copy of a district in a game is this same object."""

    __slots__ = (
        "_moves",
        "ability",
        "build",
        "buildable",
        "color",
        "cost",
        "keep",
        "name",
        "ordinary",
        "points",
        "redraw",
        "text",
    )

    def __init__(
        self,
        name: str,
        color: Color,
        cost: int | None,
        text: str = "",
        ability: Ability | None = None,
        points: int | None = None,
    ) -> None:
        self.name: Final = name
        self.color: Final = color
        self.cost: Final[int] = cost or 0
        # What it scores in a city, before its ability adds any.
        self.points: Final[int] = self.cost if points is None else points
        self.buildable: Final = cost is not None
        self.text: Final = text
        self.ability: Final = ability
        self.ordinary: Final = cost is not None and not (ability and ability.changes_building)
        self._moves: Final[dict[tuple[str, int, int, str], Move]] = {}
        self.build: Final[Move] = self.move("build")
        self.keep: Final[Move] = self.move("keep")
        self.redraw: Final[Move] = self.move("redraw")

    def move(self, verb: str, seat: int = NOBODY, place: int = NOWHERE, tag: str = "") -> Move:
        """Give the move that does `verb` with this card, at `place` in `seat`'s city if given."""
        key = (verb, seat, place, tag)
        found = self._moves.get(key)
        if found is None:
            found = self._moves[key] = Move(verb, seat=seat, card=self, place=place, tag=tag)
        return found

    def uncached_move(self, verb: str, seat: int, place: int) -> Move:
        """Give a move that a file names, without caching it."""
        found = self._moves.get((verb, seat, place, ""))
        return found or Move(verb, seat=seat, card=self, place=place)

    def __str__(self) -> str:
        return f"{self.name} [{self.color!s}{self.cost if self.buildable else ''}]"

    def __repr__(self) -> str:
        return f"<Card {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        cost = self.cost if self.buildable else None
        return Card, (self.name, self.color, cost, self.text, self.ability, self.points)


class BuiltDistrict(NamedTuple):
    """A card that stands in a city."""

    card: Card
    round: int = 0  # When it was built; 0 is before the game began.
    coins: int = 0  # Gold that lies on it and adds to its cost.
    tucked: int = 0  # How many of its owner's stashed cards lie under it.
    active: bool = False  # Whether its owner has switched it on.

    @property
    def cost(self) -> int:
        """The printed cost and the coins on it."""
        return self.card.cost + self.coins


class City:
    """A row of districts, with the totals that the rules ask for most."""

    __slots__ = (
        "cards",
        "colors",
        "costs",
        "districts",
        "hooks",
        "ordinary",
        "powers",
        "size",
        "value",
    )

    def __init__(
        self, districts: tuple[BuiltDistrict, ...] = (), start: City | None = None
    ) -> None:
        """With `start`, a city that `districts` begin with, only the rest are added up."""
        cards: tuple[Card, ...] = () if start is None else start.cards
        costs: tuple[int, ...] = () if start is None else start.costs
        powers: tuple[Ability, ...] = () if start is None else start.powers
        value = 0 if start is None else start.value
        size = 0 if start is None else start.size
        hooks = _NO_HOOKS if start is None else start.hooks
        ordinary = start is None or start.ordinary
        colors = [0, 0, 0, 0, 0] if start is None else list(start.colors)
        for district in districts[len(cards) :]:
            card = district.card
            cards += (card,)
            costs += (card.cost + district.coins,)
            value += card.points + district.coins
            colors[card.color] += 1
            ability = card.ability
            if ability is None:
                size += 1
            else:
                size += ability.places
                powers += (ability,)
                hooks |= ability.hooks
                ordinary = ordinary and card.ordinary
        self.districts: Final = districts
        self.cards: Final[tuple[Card, ...]] = cards
        self.costs: Final[tuple[int, ...]] = costs
        self.powers: Final[tuple[Ability, ...]] = powers
        self.value: Final[int] = value
        self.size: Final[int] = size  # Places filled on the way to completion.
        self.hooks: Final[frozenset[object]] = hooks  # Those that any of its powers overrides.
        self.ordinary: Final[bool] = ordinary  # None of its powers changes the rules of building.
        self.colors: Final[tuple[int, ...]] = tuple(colors)

    def move(self, verb: str, place: int, owner: int = NOBODY) -> Move:
        """Give the move that does `verb` to a district here. `owner` is left out for the mover."""
        card, tag = self.cards[place], ""
        if self.cards.index(card) < place:
            tag = f"#{place + 1}"
            while fold(card.name + tag) in [fold(other.name) for other in self.cards]:
                tag += "#"
        return card.move(verb, owner, place, tag)

    def place_of(self, ability: Ability) -> int:
        """Find the first district that has `ability`."""
        return [card.ability for card in self.cards].index(ability)

    def __len__(self) -> int:
        return len(self.districts)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, City) and self.districts == other.districts

    def __reduce__(self) -> tuple[object, ...]:
        return City, (self.districts,)

    def __hash__(self) -> int:
        return hash(self.districts)

    def __repr__(self) -> str:
        return f"<City {', '.join(map(str, self.cards))}>"


make_constant(Card, City)
skip_checks_in_init(City)
