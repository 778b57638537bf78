"""What happened in a move, as data. Seats count from 0."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from citadels.catan.engine.pieces import Bundle, Card, Resource

Piece = Literal["road", "settlement", "city"]
Award = Literal["longest road", "largest army"]


class Event(Struct, frozen=True):
    """Something that everyone at the table sees, unless `seen_by` hides a part of it."""

    def seen_by(self, seat: int | None) -> Self:
        """Give the event as a seat sees it. None is an onlooker."""
        return self


Log = list[Event] | None
"""Where a move tells what happened. A simulation passes None, and so makes no events."""


class TurnBegan(Event, frozen=True):
    """A turn began. Turns count from 1."""

    seat: int
    turn: int


class Rolled(Event, frozen=True):
    """The dice were thrown."""

    seat: int
    dice: tuple[int, int]


class Received(Event, frozen=True):
    """A player took resources from the bank, for nothing."""

    seat: int
    cards: Bundle


class Withheld(Event, frozen=True):
    """The bank could not pay everyone a resource, so it paid no one."""

    resource: Resource


class Built(Event, frozen=True):
    """A piece was put on an edge or a corner."""

    seat: int
    piece: Piece
    place: int


class Discarded(Event, frozen=True):
    """A player gave cards back to the bank after a 7."""

    seat: int
    cards: Bundle


class RobberMoved(Event, frozen=True):
    """The robber went to a tile."""

    seat: int
    tile: int


class Stole(Event, frozen=True):
    """A card was stolen. Only the thief and the victim see which."""

    seat: int
    victim: int
    resource: Resource | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.victim) else replace(self, resource=None)


class Bought(Event, frozen=True):
    """A development card was bought. Only the buyer sees which."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else replace(self, card=None)


class Played(Event, frozen=True):
    """A development card was played."""

    seat: int
    card: Card


class Seized(Event, frozen=True):
    """A monopoly took all of one resource from a player."""

    seat: int
    victim: int
    resource: Resource
    count: int


class Offered(Event, frozen=True):
    """A trade was offered to one player, or with None to all."""

    seat: int
    to: int | None
    give: Bundle
    get: Bundle


class Declined(Event, frozen=True):
    """A player turned an offer down."""

    seat: int


class Countered(Event, frozen=True):
    """A player answered an offer with other terms: what they would give, and get."""

    seat: int
    give: Bundle
    get: Bundle


class CounterDeclined(Event, frozen=True):
    """The player on turn turned a counter-offer down."""

    seat: int


class Traded(Event, frozen=True):
    """A trade was made with another player, or with None the bank."""

    seat: int
    partner: int | None
    gave: Bundle
    got: Bundle


class Awarded(Event, frozen=True):
    """An award went to a player, or with None to no one."""

    award: Award
    seat: int | None
    size: int


class GameEnded(Event, frozen=True):
    """Someone won, or with None the last turn went by."""

    winner: int | None
