"""The learning environment's actions: a fixed number for every move."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import Final, NamedTuple

from citadels.common.errors import InputError
from citadels.engine.cards import COLORS
from citadels.engine.moves import MAX_RANK, Move

# Trained agents depend on the order of all these, so add a new verb at the very end.
_BARE: Final = (
    *("gold", "cards", "end", "yes", "no", "none", "done"),
    *("income", "bonus", "crown", "collect", "draw", "study", "foresee", "smithy"),
)
_ON_A_RANK: Final = ("pick", "set aside", "kill", "bewitch", "warrant", "rob", "threaten", "real")
_ON_A_SEAT: Final = ("swap", "look", "tithe", "crown", "theater")
_ON_A_CARD: Final = (
    *("keep", "build", "redraw", "take", "give", "for", "beautify"),
    *("laboratory", "museum", "framework", "necropolis", "den"),
)
_ON_A_SEAT_AND_CARD: Final = ("destroy", "seize", "exchange", "armory", "borrow")
_MOST_INCOME: Final = 10
_SPARE: Final = "spare"


class _Action(NamedTuple):
    verb: str
    offset: int | None = None  # Of the seat that it is aimed at, clockwise from the mover.
    district: str = ""
    number: int = 0  # A rank or an amount.
    word: str = ""

    def __str__(self) -> str:
        seat = "" if self.offset is None else f"+{self.offset}"
        parts = (self.verb, seat, self.district, self.number, self.word)
        return " ".join(str(part) for part in parts if part)


class Actions:
    """Numbers the moves of a table. Those that have no number of their own take the spare ones."""

    def __init__(self, seats: int, districts: Sequence[str], spares: int) -> None:
        self._seats = seats
        own = list(_built_in(seats, districts))
        self._numbers = {action: number for number, action in enumerate(own)}
        self._spares = range(len(own), len(own) + spares)
        self.names = (*map(str, own), *[f"{_SPARE} {n + 1}" for n in range(spares)])

    def legal(self, seat: int, options: Sequence[Move]) -> dict[int, Move]:
        """Give each of `seat`'s options by its number."""
        numbered: dict[int, Move] = {}
        spares = iter(self._spares)
        for option in options:
            number = self._numbers.get(self._action(seat, option))
            if number is None or number in numbered:
                number = next(spares, None)
            if number is None:
                raise InputError(
                    f"This decision has more unusual moves than the {len(self._spares)} spare "
                    "actions can hold. Make the environment with a larger spare_actions."
                )
            numbered[number] = option
        return numbered

    def _action(self, seat: int, option: Move) -> _Action:
        return _Action(
            option.verb,
            (option.seat - seat) % self._seats if option.seat >= 0 else None,
            option.card.name if option.card else "",
            option.rank or option.amount,
            "" if option.amount else option.word,  # After an amount, it is only the unit.
        )


def _built_in(seats: int, districts: Sequence[str]) -> Iterator[_Action]:
    ranks, everyone, others = range(1, MAX_RANK + 1), range(seats), range(1, seats)
    yield from map(_Action, _BARE)
    yield from (_Action("gain", word=word) for word in ("gold", "cards"))
    yield from (_Action("income", number=cards + 1) for cards in range(_MOST_INCOME))
    for verb, rank in product(_ON_A_RANK, ranks):
        yield _Action(verb, number=rank)
    for verb, offset in product(_ON_A_SEAT, others):
        yield _Action(verb, offset)
    for offset in others:
        yield from (_Action("crown", offset, word=fee) for fee in ("gold", "card"))
        yield from (_Action("spy", offset, word=str(color)) for color in COLORS)
        yield from (_Action("theater", offset, number=rank) for rank in ranks)
    for verb, district in product(_ON_A_CARD, districts):
        yield _Action(verb, district=district)
    for verb, offset, district in product(_ON_A_SEAT_AND_CARD, everyone, districts):
        yield _Action(verb, offset, district)
