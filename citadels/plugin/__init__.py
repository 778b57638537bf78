"""Write your own districts and characters. The names in `__all__` are all that a plugin needs.

Subclass `District` or `Character`, set its attributes, override the hooks that you need, and put
`@register` above it. One object serves every game, so it must keep nothing between calls.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from citadels.common.errors import InputError
from citadels.engine.cards import Card, Color
from citadels.plugin.adapters import admit_character, admit_district
from citadels.plugin.seats import Holdings, Seat

__all__ = ["Card", "Character", "Color", "District", "Holdings", "Seat", "register"]


class _Card:
    name: ClassVar[str] = ""  # The class's own name, unless it sets another.
    text: ClassVar[str] = ""  # What a player reads: the class's docstring, unless it sets another.

    def choices(self, owner: Seat) -> Sequence[Card | Seat | str | None]:
        """List what `use` may be aimed at: cards in hand, opponents or words. It only looks.

        `[None]` offers it with nothing to choose, and `[]` does not offer it now.
        """
        return [None]

    def use(self, owner: Seat, choice: Any) -> None:
        """Override this for an ability that the owner may use once in each turn."""

    def on_turn_end(self, owner: Seat) -> None:
        """The owner's turn is ending."""


class District(_Card):
    """A district of your own. Its hooks work while it stands in its owner's city."""

    cost: ClassVar[int]
    color: ClassVar[Color] = Color.PURPLE

    def on_built(self, owner: Seat) -> None:
        """The district has just been built."""

    def build_cost(self, card: Card, cost: int) -> int:
        """Change what the owner pays to build `card`."""
        return cost

    def gather_gold(self, amount: int) -> int:
        """Change how much gold the owner gathers."""
        return amount

    def gather_draw(self, count: int) -> int:
        """Change how many cards the owner draws to choose from when gathering."""
        return count

    def points(self, owner: Holdings) -> int:
        """Score points beyond the district's cost."""
        return 0


class Character(_Card):
    """A character of your own. Its hooks work in its turn, for whoever plays that turn."""

    rank: ClassVar[int]
    min_players: ClassVar[int] = 2
    build_limit: ClassVar[int] = 1
    income: ClassVar[Color | None] = None  # It gains 1 gold for each district of this colour.

    def on_turn_start(self, owner: Seat) -> None:
        """The turn has begun."""


_C = TypeVar("_C", bound=District | Character)


def register(card: type[_C]) -> type[_C]:
    """Make a class known to the game, or raise `InputError` with what is wrong with it."""
    kinds = [
        (base, admit)
        for base, admit in ((District, admit_district), (Character, admit_character))
        if isinstance(card, type) and issubclass(card, base)
    ]
    if len(kinds) != 1:
        raise InputError("@register goes on a subclass of either District or Character.")
    base, admit = kinds[0]
    admit(card, base)
    return card
