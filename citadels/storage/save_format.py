"""The keys and types of a save. `python -m tools.save_schemas` publishes them as a JSON schema.

Seats count from 1, cards and characters go by name, and a key at its default is left out.
The record stores digests of positions and casts, so their keys must keep this order.
"""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from citadels.catalog.card_tables.reader import MAX_COST
from citadels.engine.events import EventKind
from citadels.engine.moves import MAX_SEATS
from citadels.engine.setup import LAST_ROUND

MAX_NUMBER: Final = 10**12

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Cost = Annotated[int, Meta(ge=0, le=MAX_COST)]
Name = Annotated[str, Meta(min_length=1)]
EditionName = Literal["classic", "2016"]


class _Saved(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class SavedPluginCharacter(_Saved, frozen=True):
    """A character that a plugin defines."""

    name: str
    plugin: str = ""


class SavedCard(_Saved, frozen=True):
    """A row of the card table. It has `points` if they differ from its cost."""

    name: str
    quantity: Ordinal
    color: Literal["yellow", "blue", "green", "red", "purple"]
    cost: Cost | None
    points: Cost | UnsetType = UNSET
    ability: Name = ""
    plugin: str = ""
    text: str = ""


class SavedDistrict(_Saved, frozen=True):
    """A card that stands in a city."""

    name: str
    round: Count = 0
    coins: Count = 0
    tucked: Count = 0
    active: bool = False


class SavedPlayer(_Saved, frozen=True):
    """What one seat has. `dice` is the seed of its bot's chance, if that is not the usual one."""

    gold: Count
    characters: list[Name] = []
    hand: list[str] = []
    city: list[SavedDistrict] = []
    stash: list[str] = []
    moves: Count = 0
    dice: int | str | UnsetType = UNSET


class SavedSighting(_Saved, frozen=True):
    """A card that an observer knows to be in its owner's hand."""

    observer: Ordinal
    owner: Ordinal
    card: str


class SavedMemory(_Saved, frozen=True):
    """A number that a plugin's card keeps for a seat."""

    card: str
    seat: Ordinal
    key: str
    number: Count


class SavedSwap(_Saved, frozen=True):
    """An exchange of characters through the Theater."""

    seat: Ordinal
    other: Ordinal
    given: Name
    taken: Name


class SavedSelection(_Saved, frozen=True):
    """This round's selection of characters."""

    first_picker: Ordinal = 0
    face_up: list[Name] = []
    drafted: list[Name] = []
    pool: list[Name] = []
    swaps: list[SavedSwap] = []


class SavedActor(_Saved, frozen=True):
    """The seat that has played a character."""

    character: Name
    seat: Ordinal


class SavedMark(_Saved, frozen=True):
    """A mark that the `source` character has laid on another."""

    character: Name
    source: Name
    seat: Ordinal
    real: bool = False
    spent: bool = False
    shown: bool = False


class SavedCalls(_Saved, frozen=True):
    """This round's calling of the characters."""

    called: Name = ""
    revealed: list[Name] = []
    killed: Name = ""
    actors: list[SavedActor] = []
    marks: list[SavedMark] = []


class SavedTurn(_Saved, frozen=True):
    """The turn that is being played."""

    seat: Ordinal = 0
    character: Name = ""
    gathered: bool = False
    builds: Count = 0
    spent: Count = 0
    used: list[str] = []


class SavedStep(_Saved, frozen=True):
    """A step that is still to come."""

    step: str
    seat: Ordinal = 0
    other: Ordinal = 0
    number: Count = 0
    cards: list[str] = []
    flag: bool = False


NO_SELECTION: Final = SavedSelection()
NO_CALLS: Final = SavedCalls()
NO_TURN: Final = SavedTurn()


class SavedPosition(_Saved, frozen=True, kw_only=True):
    """A position. If it is `keyed`, its seed is the key of a hash."""

    seed: int | str
    keyed: bool = False
    draws: Count
    round: Annotated[int, Meta(ge=1, le=LAST_ROUND)]
    crown: Ordinal
    players: Annotated[list[SavedPlayer], Meta(max_length=MAX_SEATS)]
    deck: list[str]
    pot: Count = 0
    completed: list[Ordinal] = []
    sightings: list[SavedSighting] = []
    memory: list[SavedMemory] = []
    selection: SavedSelection = NO_SELECTION
    calls: SavedCalls = NO_CALLS
    turn: SavedTurn = NO_TURN
    pending: list[SavedStep]


class SavedMove(_Saved, frozen=True):
    """A move, and the seat that made it."""

    seat: Ordinal
    move: Name
    other: Ordinal = 0
    card: Name = ""
    place: Ordinal = 0
    character: Name = ""
    amount: Count = 0
    word: Name = ""
    slot: Ordinal = 0


class SavedEvent(_Saved, frozen=True):
    """One thing that happened. With `insiders`, only they see its cards and character."""

    event: EventKind
    seat: Ordinal = 0
    other: Ordinal = 0
    number: Count = 0
    character: Name = ""
    cards: tuple[str, ...] = ()
    cause: str = ""
    text: str = ""
    insiders: tuple[Ordinal, ...] = ()


class SavedHistory(_Saved, frozen=True):
    """The first position, and all moves and events since."""

    start: SavedPosition
    moves: list[SavedMove]
    events: list[SavedEvent]


class SavedSeat(_Saved, frozen=True):
    """Who plays a seat (a null bot is a person), and how many events they have been told."""

    bot: str | None
    name: str = ""
    heard: Count | UnsetType = UNSET


class Save(_Saved, frozen=True, kw_only=True):
    """A Citadels save. Format 2 has no `points` on a card, and 1 also no `keyed` or `memory`."""

    game: Literal["citadels"]
    format: Literal[1, 2, 3]
    summary: str = ""
    shortened: bool = False
    edition: EditionName
    cast: list[str | SavedPluginCharacter]
    players: list[SavedSeat]
    debug: bool = False
    auto: bool = False
    state: SavedPosition
    cards: list[SavedCard]
    history: SavedHistory
