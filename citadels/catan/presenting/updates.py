"""What a table of Catan tells a front end. Seats and places count from 0."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from citadels.catan.engine.board import Board
from citadels.catan.engine.pieces import Bundle, Card, Resource
from citadels.catan.engine.view import PublicPlayer, PublicTable
from citadels.common import table
from citadels.common.wording import Text


@dataclass(frozen=True)
class Holdings:
    """What a seat alone knows of itself, and where it could build."""

    seat: int
    hand: Bundle
    cards: tuple[int, ...]  # Counted in the order of `Card`.
    new_cards: tuple[Card, ...]
    road_sites: tuple[int, ...]
    settlement_sites: tuple[int, ...]


@dataclass(frozen=True)
class Position:
    """The game, as one seat sees it. Seat N builds in colour N + 1."""

    summary: str
    board: Board
    corner_colours: tuple[int, ...]
    edge_colours: tuple[int, ...]
    table: PublicTable
    players: tuple[PublicPlayer, ...]
    victory_cards: tuple[int, ...]  # By seat: those that this seat knows of.
    own: Holdings | None
    winner: int | None


@dataclass(frozen=True)
class EventView:
    """An event, as one seat is told it. docs/protocol.md lists the fields of each kind."""

    kind: str
    seat: int | None = None
    other: int | None = None
    seats: tuple[int, ...] = ()
    place: int | None = None  # An edge, a corner or a tile.
    number: int = 0
    dice: tuple[int, ...] = ()
    resource: Resource | None = None
    card: Card | None = None
    give: Bundle | None = None
    get: Bundle | None = None
    gains: tuple[Bundle, ...] = ()  # What each of `seats` got.
    private: bool = False  # An onlooker is told less of it.
    text: str = ""  # Its line of the log, with the seats by number.
    brief: str = ""  # A few words for a margin, if it is worth them.


@dataclass(frozen=True)
class Option:
    """A legal move. Its id is how it is typed, and `label` marks its `place` on the board."""

    id: str
    verb: str
    label: str
    place: int | None
    card: Card | None
    victim: int | None = None
    resource: Resource | None = None
    sold: Resource | None = None
    give: Bundle | None = None
    get: Bundle | None = None


@dataclass(frozen=True)
class QuestionView:
    """The open question. Of the offers to other players, only simple ones are listed."""

    ask: str
    options: tuple[Option, ...]


Update: TypeAlias = table.Update[Position, EventView, QuestionView]


class CatanTableAccess(table.TableAccess[Position, EventView, QuestionView], Protocol):
    """What a front end may ask of a table of Catan. See `CatanTable`."""

    def hint(self, seat: int) -> Text: ...
