"""Moves, and the menu of one decision: the only source of what is legal, its price, and why not."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final, NamedTuple

from mypy_extensions import mypyc_attr

from citadels.common.errors import InputError
from citadels.common.read_only import make_constant
from citadels.common.text import fold
from citadels.common.wording import Text

if TYPE_CHECKING:
    from citadels.engine.cards import Card
    from citadels.engine.state import State
    from citadels.engine.steps import Step

MAX_RANK: Final = 9
MAX_SEATS: Final = 8
NOBODY: Final = -1  # In place of a seat.
NOWHERE: Final = -1  # In place of a position in a city or a hand.
EMPTY_DECK: Final = "The deck is empty."

# `Text`, cached: simulations meet the same refusals again and again, and never read them.
shared_text: Final = lru_cache(maxsize=4096)(Text)


class Move:
    """A verb and what it acts on.

    Moves compare by identity, which keeps option lists fast. So get them from `move`, `Card.move`
    or `City.move`, which make each one once.
    """

    __slots__ = ("amount", "card", "listed", "place", "rank", "seat", "slot", "tag", "verb", "word")

    def __init__(
        self,
        verb: str,
        *,
        seat: int = NOBODY,
        card: Card | None = None,
        place: int = NOWHERE,
        rank: int = 0,
        amount: int = 0,
        word: str = "",
        slot: int = NOWHERE,
        tag: str = "",
        listed: Move | None = None,
    ) -> None:
        self.verb: Final = verb
        self.seat: Final = seat  # Whom it is aimed at.
        self.card: Final = card
        self.place: Final = place  # Where `card` stands in a city (`seat`'s, else the mover's).
        self.rank: Final = rank  # The character it names, or 0.
        self.amount: Final = amount
        self.word: Final = word
        self.slot: Final = slot  # Which copy of `card` in a hand or a draw, if not the first.
        self.tag: Final = tag  # Tells it from the move at an earlier copy of `card` in that city.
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
            tag=self.tag,
            listed=self.listed,
        )

    @property
    def key(self) -> tuple[str, int, str, int, int, int, str]:
        """What tells this move from others, in a form that holds across games and processes."""
        name = self.card.name if self.card else ""
        return (self.verb, self.seat, name, self.place, self.rank, self.amount, self.word)

    def __str__(self) -> str:
        name = self.card.name if self.card else ""
        parts = (self.verb, self.seat + 1, name, self.rank, self.amount, self.word, self.tag)
        return " ".join(str(part) for part in parts if part)

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __reduce__(self) -> tuple[object, ...]:
        if self.listed is not self:
            return self.listed.at, (self.slot,)
        if self.card is not None:
            return self.card.move, (self.verb, self.seat, self.place, self.tag)
        return move, (self.verb, self.seat, self.rank, self.amount, self.word)


_INTERNED: Final[dict[tuple[str, int, int, int, str], Move]] = {}


def move(verb: str, seat: int = NOBODY, rank: int = 0, amount: int = 0, word: str = "") -> Move:
    """Give the move with these parts. One that names a district comes from `Card.move`."""
    key = (verb, seat, rank, amount, word)
    found = _INTERNED.get(key)
    if found is None:
        found = _INTERNED[key] = Move(verb, seat=seat, rank=rank, amount=amount, word=word)
    return found


def uncached_move(verb: str, seat: int, rank: int, amount: int, word: str) -> Move:
    """Give a move that a file names. Unlike `move`, this does not cache an unknown one."""
    found = _INTERNED.get((verb, seat, rank, amount, word))
    return found or Move(verb, seat=seat, rank=rank, amount=amount, word=word)


@cache
def moves_by_rank(verb: str) -> tuple[Move, ...]:
    """Make `verb`'s move for each rank, to be looked up by rank."""
    return tuple(move(verb, rank=rank) for rank in range(MAX_RANK + 1))


def match_option(answer: object, options: Collection[Move]) -> Move | None:
    """Find the option meant by a text, or by a move of another game or process."""
    if isinstance(answer, Move):
        if answer.listed in options:
            return answer
        same = [option for option in options if option.key == answer.key]
        return None if not same else same[0] if answer.slot == NOWHERE else same[0].at(answer.slot)
    if not isinstance(answer, str):
        return None
    loose = fold(answer)
    same = (
        [option for option in options if str(option) == answer]
        or [option for option in options if fold(str(option)) == loose]
        # Without a tag, a text means the first copy that is on offer.
        or [option for option in options if fold(str(option).removesuffix(option.tag)) == loose]
    )
    return same[0] if same else None


def card_of(chosen: Move) -> Card:
    """Give the card of a move that is known to name one."""
    assert chosen.card is not None
    return chosen.card


GOLD: Final = move("gold")
CARDS: Final = move("cards")
END: Final = move("end")
YES: Final = move("yes")
NO: Final = move("no")
YES_OR_NO: Final = (YES, NO)
NONE: Final = move("none")
DONE: Final = move("done")


make_constant(Move)


@mypyc_attr(native_class=False)
class IllegalMoveError(InputError):
    """A move that is not on offer. The message gives the rule behind that."""


@mypyc_attr(native_class=False)
class Actor:
    """Whatever can put moves on a menu, and carry out the one that is chosen."""

    def act(self, state: State, seat: int, chosen: Move) -> None:
        """Carry out a move that this actor offered to `seat`."""
        raise NotImplementedError(f"{type(self).__name__} offers a move but has no `act`.")


class Refusal(NamedTuple):
    """Why a move is not on offer."""

    reason: Text
    source: Actor | None
    first: tuple[str, ...]  # The verbs, if any, of which one must be used before it.


class Menu:
    """Collects the moves on offer. Prices and refusals are kept only when `explaining`."""

    __slots__ = ("explaining", "offers", "prices", "refusals", "source", "step")

    def __init__(self, step: Step, explaining: bool = False) -> None:
        self.step = step
        self.explaining = explaining
        self.source: Actor | None = None  # Who is offering now; None is the step's own kind.
        self.offers: dict[Move, Actor | None] = {}
        if explaining:
            self.prices: dict[Move, int] = {}
            self.refusals: dict[Move, Refusal] = {}

    def add(self, option: Move, price: int = 0) -> None:
        """Offer a move that costs `price` gold."""
        self.offers[option] = self.source
        if price and self.explaining:
            self.prices[option] = price

    def withhold(self, option: Move, reason: Text | str, first: tuple[str, ...] = ()) -> None:
        """Say why a move is not on offer. A bare verb's reason covers all its moves."""
        if self.explaining:
            text = shared_text(reason) if isinstance(reason, str) else reason
            self.refusals[option] = Refusal(text, self.source, first)

    def add_if(self, allowed: object, option: Move, reason: str) -> None:
        """Offer a move if it is `allowed`, or else say why not."""
        if allowed:
            self.offers[option] = self.source
        else:
            self.withhold(option, reason)

    def add_if_affordable(self, option: Move, price: int, gold: int, reason: str = "") -> None:
        """Offer a move to someone with `gold`, or say that it costs too much."""
        if price <= gold:
            self.offers[option] = self.source
        elif self.explaining:
            why = reason or shared_text(
                "That costs {price} gold, and you have {gold}.", price=price, gold=gold
            )
            self.withhold(option, why)
        if price and self.explaining:
            self.prices[option] = price
