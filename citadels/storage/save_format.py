"""The keys and types of a save. `python -m tools.save_schemas` publishes them as a JSON schema.

Seats count from 1, cards and characters go by name, and a key at its default is left out.
The record stores digests of positions and casts, so their keys must keep this order.
"""

from abc import ABC
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from citadels.catalog.card_tables.reader import MAX_COST
from citadels.engine.cards import Card
from citadels.engine.events import EventKind
from citadels.engine.moves import MAX_SEATS
from citadels.engine.setup import LAST_ROUND
from citadels.engine.steps import StepKind

MAX_NUMBER: Final = 10**12

Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Ordinal = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
Cost = Annotated[int, Meta(ge=0, le=MAX_COST)]

# msgspec leaves these to `FieldReader`, as it does `Card` and `StepKind`.
if TYPE_CHECKING:
    Seat = int
    Character = str
    Word = str
else:
    Seat = type("Seat", (ABC,), {})  # The number of one of the game's seats.
    Character = type("Character", (ABC,), {})  # The name of a character of its cast.
    Word = type("Word", (ABC,), {})  # Any other name or verb.
    Seat.register(int)
    Character.register(str)
    Word.register(str)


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
    ability: Annotated[str, Meta(min_length=1)] = ""
    plugin: str = ""
    text: str = ""


class SavedDistrict(_Saved, frozen=True):
    """A card that stands in a city."""

    name: Card
    round: Count = 0
    coins: Count = 0
    tucked: Count = 0
    active: bool = False


class SavedPlayer(_Saved, frozen=True):
    """What one seat has. `dice` is the seed of its bot's chance, if that is not the usual one."""

    gold: Count
    characters: list[Character] = []
    hand: tuple[Card, ...] = ()
    city: list[SavedDistrict] = []
    stash: tuple[Card, ...] = ()
    moves: Count = 0
    dice: int | str | UnsetType = UNSET


class SavedSighting(_Saved, frozen=True):
    """A card that an observer knows to be in its owner's hand."""

    observer: Seat
    owner: Seat
    card: Card


class SavedMemory(_Saved, frozen=True):
    """A number that a plugin's card keeps for a seat."""

    card: Word
    seat: Seat
    key: Word
    number: Count


class SavedSwap(_Saved, frozen=True):
    """An exchange of characters through the Theater."""

    seat: Seat
    other: Seat
    given: Character
    taken: Character


class SavedSelection(_Saved, frozen=True):
    """This round's selection of characters."""

    first_picker: Seat = 0
    face_up: list[Character] = []
    drafted: list[Character] = []
    pool: list[Character] = []
    swaps: list[SavedSwap] = []


class SavedActor(_Saved, frozen=True):
    """The seat that has played a character."""

    character: Character
    seat: Seat


class SavedMark(_Saved, frozen=True):
    """A mark that the `source` character has laid on another."""

    character: Character
    source: Character
    seat: Seat
    real: bool = False
    spent: bool = False
    shown: bool = False


class SavedCalls(_Saved, frozen=True):
    """This round's calling of the characters."""

    called: Character = ""
    revealed: list[Character] = []
    killed: Character = ""
    actors: list[SavedActor] = []
    marks: list[SavedMark] = []


class SavedTurn(_Saved, frozen=True):
    """The turn that is being played."""

    seat: Seat = 0
    character: Character = ""
    gathered: bool = False
    builds: Count = 0
    spent: Count = 0
    used: tuple[Word, ...] = ()


class SavedStep(_Saved, frozen=True):
    """A step that is still to come."""

    step: StepKind
    seat: Seat = 0
    other: Seat = 0
    number: Count = 0
    cards: tuple[Card, ...] = ()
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
    crown: Seat
    players: Annotated[list[SavedPlayer], Meta(max_length=MAX_SEATS)]
    deck: list[Card]
    pot: Count = 0
    completed: list[Seat] = []
    sightings: list[SavedSighting] = []
    memory: list[SavedMemory] = []
    selection: SavedSelection = NO_SELECTION
    calls: SavedCalls = NO_CALLS
    turn: SavedTurn = NO_TURN
    pending: list[SavedStep]


class SavedMove(_Saved, frozen=True):
    """A move, and the seat that made it."""

    seat: Seat
    move: Word
    other: Seat = 0
    card: Card | UnsetType = UNSET
    place: Ordinal = 0
    character: Character = ""
    amount: Count = 0
    word: Word = ""
    slot: Ordinal = 0


class SavedEvent(_Saved, frozen=True):
    """One thing that happened. With `insiders`, only they see its cards and character."""

    event: EventKind
    seat: Seat = 0
    other: Seat = 0
    number: Count = 0
    character: Character = ""
    cards: tuple[Card, ...] = ()
    cause: str = ""
    text: str = ""
    insiders: tuple[Seat, ...] = ()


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


class SaveOutline(_Saved, frozen=True, kw_only=True):
    """A save, less the parts that can be read only once its rules are known."""

    game: Literal["citadels"]
    format: Literal[1, 2, 3]
    summary: str = ""
    shortened: bool = False
    edition: Literal["classic", "2016"]
    cast: list[str | SavedPluginCharacter]
    players: list[SavedSeat]
    debug: bool = False
    auto: bool = False
    state: Any
    cards: list[SavedCard]
    history: Any


class Save(SaveOutline, frozen=True, kw_only=True):
    """A Citadels save. Format 2 has no `points` on a card, and 1 also no `keyed` or `memory`."""

    state: SavedPosition
    history: SavedHistory
