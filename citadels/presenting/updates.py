"""What a table of Citadels tells a front end. Seats count from 0, and ranks from 1."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple, Protocol, TypeAlias

from citadels.common import table
from citadels.common.lines import Span
from citadels.common.wording import Phrase, Reader, Text

COLORS: Final = ("yellow", "blue", "green", "red", "purple")


def card_count(count: int) -> Text:
    """Count cards, for a field of a sentence."""
    return Text("{count} card", "{count} cards", count=count)


def point_count(count: int) -> Text:
    """Count points, for a field of a sentence."""
    return Text("{count} point", "{count} points", count=count)


@dataclass(frozen=True)
class CardView(Phrase):
    """A district card. One without a `cost` cannot be built."""

    name: str
    color: str
    cost: int | None
    points: int | None = None  # What it scores, if that is not its cost.

    def __str__(self) -> str:
        points = "" if self.points is None else f", {point_count(self.points)}"
        return f"{self.name} [{self.color}{'' if self.cost is None else self.cost}{points}]"

    def part(self, reader: Reader) -> Span:
        return Span(self.name if reader.draws_cards else str(self), self.color)


@dataclass(frozen=True)
class CharacterView:
    """A character."""

    rank: int
    name: str
    text: str
    summary: str = ""  # Its power in one short line.


@dataclass(frozen=True)
class DeckEntry:
    """One kind of district in a deck."""

    card: CardView
    copies: int
    text: str
    ability: str  # As an option's `source` names it.
    pays_for_itself: bool  # There is a way to build it other than with gold.


@dataclass(frozen=True)
class GameInfo:
    """What never changes in a game, and is the same for every seat."""

    edition: str
    goal: int
    characters_each: int
    cast: tuple[CharacterView, ...]
    deck: tuple[DeckEntry, ...]
    usual_cast: bool = False  # As in the classic game of four players or more.
    usual_deck: bool = False

    def role(self, rank: int) -> str:
        """Name a rank's character, or nothing for 0."""
        return self.cast[rank - 1].name if 0 < rank <= len(self.cast) else ""


@dataclass(frozen=True)
class DistrictView:
    """A district that stands in a city."""

    card: CardView
    cost: int  # With the coins on it.
    coins: int
    tucked: int

    @property
    def points(self) -> int:
        """What it scores with the coins on it, before its ability adds any."""
        return self.cost if self.card.points is None else self.card.points + self.coins


@dataclass(frozen=True)
class HeldCard:
    """A card in hand: what building it would cost, and why its city cannot take it."""

    card: CardView
    price: int
    refusal: Text


@dataclass(frozen=True)
class PlayerView:
    """What is known of one seat."""

    gold: int
    hand_size: int
    hand: tuple[HeldCard, ...] | None
    city: tuple[DistrictView, ...]
    size: int  # The places filled towards the goal.
    complete: bool
    ranks: tuple[int, ...]
    score: tuple[tuple[str, int], ...]  # Each source of points.
    seen: tuple[CardView, ...] = ()  # What you know to be in a hand that is closed to you.

    @property
    def points(self) -> int:
        """The score's total."""
        return sum(points for _, points in self.score)

    @property
    def cards(self) -> tuple[CardView, ...]:
        """The hand's cards, if they are known."""
        return tuple(held.card for held in self.hand or ())

    @property
    def districts(self) -> tuple[CardView, ...]:
        """The city's cards."""
        return tuple(building.card for building in self.city)


@dataclass(frozen=True)
class MarkView:
    """A mark on a character, such as "robbed". Among bluffs, the one seen to be `real`."""

    rank: int
    label: Text
    real: bool
    heading: Text = field(default_factory=Text)  # The label, as it heads a list of characters.
    short: Text = field(default_factory=Text)  # The label in one word.
    meaning: Text = field(default_factory=Text)  # What it does to the character's holder.


@dataclass(frozen=True)
class Outcome:
    """Who won. A tie among `tied` went to the highest `rank` revealed, if any was."""

    winner: int
    tied: tuple[int, ...]
    rank: int


@dataclass(frozen=True)
class Position:
    """The table, as one seat sees it."""

    players: tuple[PlayerView, ...]
    round: int
    crown: int
    goal: int
    deck_size: int
    pot: int
    face_up: tuple[int, ...]
    called: int
    killed: int
    tokens: tuple[MarkView, ...]
    turn_seat: int | None
    turn_rank: int  # Whose powers are being played; 0 while a seat may only gather.
    gathered: bool
    builds_left: int
    debug: bool  # The computer's hands are open.
    outcome: Outcome | None

    @property
    def points(self) -> list[int]:
        """Each seat's score."""
        return [player.points for player in self.players]


@dataclass(frozen=True)
class EventView:
    """An event, as one seat is told it. The kinds and fields are those of the engine's events."""

    kind: str
    seat: int | None
    other: int | None
    number: int
    rank: int
    cards: tuple[CardView, ...]
    cause: str
    text: str
    private: bool  # An onlooker is told less of it.
    aside: bool  # It is no part of play, as turning `debug` on.


class LabelView(NamedTuple):
    """The templates and figures of an option's caption, as the engine's `Label` has them."""

    move: str = ""
    action: str = ""
    prompts: tuple[str, ...] = ()
    answer: str = ""
    says_price: bool = False
    gold: int = 0
    card_count: int = 0
    number: int = 0
    color: str = ""
    note: str = ""
    caution: str = ""


@dataclass(frozen=True)
class Option:
    """A move, or with a `refusal` one that is withheld. A bare verb's refusal covers its moves."""

    id: str
    verb: str
    seat: int | None = None
    card: CardView | None = None
    place: int | None = None  # Where `card` stands in a city: `seat`'s, else the mover's.
    rank: int = 0
    amount: int = 0
    word: str = ""
    price: int = 0
    source: str = ""  # The character or the district's ability behind it.
    by_character: bool = False
    builds: CardView | None = None  # What it pays for, other than in gold.
    earns: tuple[int, int] | None = None  # The gold and the cards, if it only pays those out.
    gift: bool = False  # It is pure gain, and lost if not taken.
    free: bool = False  # It costs nothing, and can only do good.
    tip: str = ""
    goes_on: bool = False  # More questions follow, which belong to the same move.
    sacrifice: str = ""
    automatic: bool = False  # It needs no move in this edition.
    refusal: Text = field(default_factory=Text)
    first: tuple[str, ...] = ()  # It is refused until one of these verbs has been used.
    label: LabelView = field(default_factory=LabelView)

    @property
    def is_bare(self) -> bool:
        """Whether it is no more than its verb."""
        return self.id == self.verb


@dataclass(frozen=True)
class QuestionView:
    """The open question. In `text` and `prompt`, {other} and {cards} stand for those fields."""

    name: str
    text: Text
    other: int | None
    cards: tuple[CardView, ...]
    private: bool  # No one else sees its cards.
    is_turn: bool
    in_selection: bool
    follow_up: bool  # It goes on with the seat's last move.
    options: tuple[Option, ...]
    refusals: tuple[Option, ...]
    prompt: Text = field(default_factory=Text)  # If it has one, this replaces `text` above buttons.


Update: TypeAlias = table.Update[Position, EventView, QuestionView]


@dataclass(frozen=True)
class Advice:
    """A move with the further cards that it takes, as options' ids, and its chance to win."""

    options: tuple[str, ...]
    chance: float
    reason: Text = field(default_factory=Text)


@dataclass(frozen=True)
class Hint:
    """The best few moves. `close` says that the first two are within the noise."""

    advice: tuple[Advice, ...]
    close: bool
    heading: Text = field(default_factory=Text)
    caveat: Text = field(default_factory=Text)


@dataclass(frozen=True)
class CostlyMove:
    """A past decision, as its seat saw it, and a move that looked better."""

    position: Position
    question: QuestionView
    played: Advice
    better: Advice
    close: bool


@dataclass(frozen=True)
class Review:
    """One seat's game: its chance to win as each round began, and its costliest decisions."""

    chances: tuple[tuple[int, float], ...]
    decisions: int
    verdicts: tuple[CostlyMove, ...]
    sought: int  # How many verdicts there could have been.


@dataclass(frozen=True)
class Pick:
    """Who ended up with a character in a round."""

    round: int
    seat: int
    rank: int
    killed: bool


@dataclass(frozen=True)
class Snapshot:
    """A question of another moment, and the id of the option that answers it, if one does."""

    position: Position
    question: QuestionView
    move: str


class CitadelsTableAccess(table.TableAccess[Position, EventView, QuestionView], Protocol):
    """What a front end may ask of a table of Citadels. See `CitadelsTable`."""

    def info(self) -> GameInfo: ...
    def who(self, seat: int) -> tuple[tuple[int, tuple[int, ...]], ...]: ...
    def hint(self, seat: int) -> Hint: ...
    def picks(self) -> tuple[Pick, ...]: ...
    def review(self, seat: int, progress: Callable[[float], None] = ...) -> Review: ...
    def set_debug(self, seat: int | None, debug: bool) -> None: ...
