"""What happened in a move, as data. Seats count from 0."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from citadels.catan.engine.pieces import Bundle, Card, Resource

Piece = Literal["road", "settlement", "city"]
Award = Literal["longest road", "largest army"]


class Event:
    """Something that everyone at the table sees, unless `seen_by` hides a part of it."""

    def seen_by(self, seat: int | None) -> Self:
        """Give the event as a seat sees it. None is an onlooker."""
        return self


Log = list[Event] | None
"""Where a move tells what happened. A simulation passes None, and so makes no events."""


@dataclass(frozen=True)
class TurnBegan(Event):
    """A turn began. Turns count from 1."""

    seat: int
    turn: int


@dataclass(frozen=True)
class Rolled(Event):
    """The dice were thrown."""

    seat: int
    dice: tuple[int, int]


@dataclass(frozen=True)
class Received(Event):
    """A player took resources from the bank, for nothing."""

    seat: int
    cards: Bundle


@dataclass(frozen=True)
class Withheld(Event):
    """The bank could not pay everyone a resource, so it paid no one."""

    resource: Resource


@dataclass(frozen=True)
class Built(Event):
    """A piece was put on an edge or a corner."""

    seat: int
    piece: Piece
    place: int


@dataclass(frozen=True)
class Discarded(Event):
    """A player gave cards back to the bank after a 7."""

    seat: int
    cards: Bundle


@dataclass(frozen=True)
class RobberMoved(Event):
    """The robber went to a tile."""

    seat: int
    tile: int


@dataclass(frozen=True)
class Stole(Event):
    """A card was stolen. Only the thief and the victim see which."""

    seat: int
    victim: int
    resource: Resource | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.victim) else replace(self, resource=None)


@dataclass(frozen=True)
class Bought(Event):
    """A development card was bought. Only the buyer sees which."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, card=None)


@dataclass(frozen=True)
class Played(Event):
    """A development card was played."""

    seat: int
    card: Card


@dataclass(frozen=True)
class Seized(Event):
    """A monopoly took all of one resource from a player."""

    seat: int
    victim: int
    resource: Resource
    count: int


@dataclass(frozen=True)
class Offered(Event):
    """A trade was offered to one player, or with None to all."""

    seat: int
    to: int | None
    give: Bundle
    get: Bundle


@dataclass(frozen=True)
class Declined(Event):
    """A player turned an offer down."""

    seat: int


@dataclass(frozen=True)
class Countered(Event):
    """A player answered an offer with other terms: what they would give, and get."""

    seat: int
    give: Bundle
    get: Bundle


@dataclass(frozen=True)
class CounterDeclined(Event):
    """The player on turn turned a counter-offer down."""

    seat: int


@dataclass(frozen=True)
class Traded(Event):
    """A trade was made with another player, or with None the bank."""

    seat: int
    partner: int | None
    gave: Bundle
    got: Bundle


@dataclass(frozen=True)
class Awarded(Event):
    """An award went to a player, or with None back to the box."""

    award: Award
    seat: int | None
    size: int


@dataclass(frozen=True)
class GameEnded(Event):
    """Someone won, or with None the last turn went by."""

    winner: int | None
