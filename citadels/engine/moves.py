"""Moves: what a seat can answer when it is asked."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Final

from citadels.common.read_only import make_read_only

if TYPE_CHECKING:
    from citadels.engine.cards import Card

MAX_RANK: Final = 9
MAX_SEATS: Final = 8


class Move:
    """A verb and what it acts on.

    Moves compare by identity, which keeps option lists fast. So get them from `move` or
    `Card.move`, which make each one once.
    """

    __slots__ = ("amount", "card", "listed", "place", "rank", "seat", "slot", "verb", "word")

    def __init__(
        self,
        verb: str,
        *,
        seat: int = -1,
        card: Card | None = None,
        place: int = -1,
        rank: int = 0,
        amount: int = 0,
        word: str = "",
        slot: int = -1,
        listed: Move | None = None,
    ) -> None:
        self.verb: Final = verb
        self.seat: Final = seat  # Whom it is aimed at, or -1.
        self.card: Final = card
        self.place: Final = place  # Where `card` stands in a city (`seat`'s, else the mover's).
        self.rank: Final = rank  # The character it names, or 0.
        self.amount: Final = amount
        self.word: Final = word
        self.slot: Final = slot  # Which copy of `card` in a hand or a draw, or -1 for the first.
        self.listed: Final[Move] = listed or self  # The option that this move counts as.

    def at(self, slot: int) -> Move:
        """Make the same move with the copy of its card that lies at `slot`, counted from 0."""
        return Move(
            self.verb,
            seat=self.seat,
            card=self.card,
            place=self.place,
            rank=self.rank,
            amount=self.amount,
            word=self.word,
            slot=slot,
            listed=self.listed,
        )

    @property
    def key(self) -> tuple[str, int, str, int, int, int, str]:
        """What tells this move from others, in a form that holds across games and processes."""
        name = self.card.name if self.card else ""
        return (self.verb, self.seat, name, self.place, self.rank, self.amount, self.word)

    def __str__(self) -> str:
        parts = (
            self.verb,
            self.seat + 1,
            self.card.name if self.card else "",
            self.rank,
            self.amount,
            self.word,
        )
        return " ".join(str(part) for part in parts if part)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __deepcopy__(self, memo: object) -> Move:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        if self.listed is not self:
            return self.listed.at, (self.slot,)
        if self.card is not None:
            return self.card.move, (self.verb, self.seat, self.place)
        return move, (self.verb, self.seat, self.rank, self.amount, self.word)


_MADE: Final[dict[tuple[str, int, int, int, str], Move]] = {}


def move(verb: str, seat: int = -1, rank: int = 0, amount: int = 0, word: str = "") -> Move:
    """Give the move with these parts. One that names a district comes from `Card.move`."""
    key = (verb, seat, rank, amount, word)
    found = _MADE.get(key)
    if found is None:
        found = _MADE[key] = Move(verb, seat=seat, rank=rank, amount=amount, word=word)
    return found


@cache
def moves_by_rank(verb: str) -> tuple[Move, ...]:
    """Make `verb`'s move for each rank, to be looked up by rank."""
    return tuple(move(verb, rank=rank) for rank in range(MAX_RANK + 1))


def moves_by_seat(verb: str) -> tuple[Move, ...]:
    """Make `verb`'s move for each seat, to be looked up by seat."""
    return tuple(move(verb, seat) for seat in range(MAX_SEATS))


def card_of(chosen: Move) -> Card:
    """Give the card of a move that is known to name one."""
    assert chosen.card is not None
    return chosen.card


GOLD: Final = move("gold")
CARDS: Final = move("cards")
END: Final = move("end")
YES: Final = move("yes")
NO: Final = move("no")
NONE: Final = move("none")
DONE: Final = move("done")


make_read_only(Move)
