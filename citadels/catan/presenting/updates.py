"""What a table of Catan tells a front end. Seats and places count from 0."""

from dataclasses import dataclass
from typing import Protocol, TypeAlias

from citadels.catan.engine.board import Board
from citadels.catan.engine.pieces import Bundle, Card, Resource
from citadels.catan.engine.state import Ask
from citadels.common import table


@dataclass(frozen=True)
class PlayerView:
    """A view's `PublicPlayer`, whose fields keep their names in JSON."""

    points: int
    resources: int
    cards: int
    knights: int
    road_length: int
    roads_left: int
    settlements_left: int
    cities_left: int
    rates: Bundle


@dataclass(frozen=True)
class TableView:
    """A view's `Table`, likewise."""

    simple: bool
    offers_allowed: bool
    turn: int
    current: int
    ask: Ask | None
    repeats: int
    robber: int
    cities: frozenset[int]
    bank: Bundle
    deck_size: int
    longest_road: int | None
    largest_army: int | None
    offer: tuple[Bundle, Bundle] | None
    offers_made: int
    offered_by: int | None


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
    """The island, as one seat sees it. Seat N builds in colour N + 1."""

    summary: str
    board: Board
    corner_colours: tuple[int, ...]
    edge_colours: tuple[int, ...]
    table: TableView
    players: tuple[PlayerView, ...]
    victory_cards: tuple[int, ...]  # By seat: those that this seat knows of.
    own: Holdings | None
    winner: int | None


@dataclass(frozen=True)
class EventView:
    """A line of the story. An onlooker reads less of a `private` one."""

    text: str
    private: bool
    brief: str  # A few words for a margin, if it is worth them.


@dataclass(frozen=True)
class Option:
    """A legal move. Its id is how it is typed, and `label` marks its place on the board."""

    id: str
    verb: str
    label: str
    card: Card | None
    sold: Resource | None
    victim: int | None


@dataclass(frozen=True)
class QuestionView:
    """The open question. Of the offers to other players, only simple ones are listed."""

    ask: str
    options: tuple[Option, ...]


Update: TypeAlias = table.Update[Position, EventView, QuestionView]


class CatanTableAccess(table.TableAccess[Position, EventView, QuestionView], Protocol):
    """What a front end may ask of a table of Catan. See `CatanTable`."""

    def hint(self, seat: int) -> str: ...
