"""The whole position of a game, as flat data that is cheap to copy."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Final, NamedTuple

from citadels.common.chance import Chance, derive_seed
from citadels.engine.cards import Card, City
from citadels.engine.events import Event, EventKind
from citadels.engine.rules import Rules
from citadels.engine.steps import Step

_NO_CITY: Final = City()


class Mark(NamedTuple):
    """Something that one character has laid on another for this round."""

    rank: int
    source: int  # The rank of the character that laid it.
    seat: int  # The player who laid it.
    real: bool = True
    spent: bool = False  # Its moment has come and gone.
    shown: bool = False  # Everyone has seen whether it is real.


class Swap(NamedTuple):
    """An exchange of characters after the selection. Only its two seats know the ranks."""

    seat: int
    other: int
    given: int
    taken: int


class Sighting(NamedTuple):
    """A card that `observer` knows to be in `owner`'s hand."""

    observer: int
    owner: int
    card: Card


@dataclass(slots=True)
class State:
    """Seats count from 0, and -1 is no one. Lists hold only things that never change."""

    rules: Rules
    chance: Chance
    dice_seeds: tuple[int, ...]  # By seat: where its bot's chance comes from.
    moves_made: list[int]
    gold: list[int]
    hands: list[tuple[Card, ...]]
    cities: list[City]
    stashes: list[tuple[Card, ...]]  # By seat: the cards tucked under its districts.
    deck: list[Card]  # The top card is first.
    steps: list[Step]  # The next step is last; none are left when the game is over.
    holders: list[int]  # By rank.
    actors: list[int]  # By rank: who has played its powers this round.
    goal: int  # Districts that complete a city; it follows from the rules and the cities.
    crown: int = 0
    round: int = 1
    pot: int = 0  # Gold on the table that belongs to no one.
    completed: tuple[int, ...] = ()  # Seats, in the order in which their cities were.
    sightings: tuple[Sighting, ...] = ()

    # This round's selection. Sets of ranks are bit masks.
    first_picker: int = -1  # -1 until the cards are dealt, and if there was no selection.
    face_up: int = 0
    pool: int = 0  # What is still being passed round.
    drafted: tuple[int, ...] = ()  # The rank that went to each of `rules.draft`'s slots so far.
    swaps: tuple[Swap, ...] = ()

    # This round's calls.
    called: int = 0
    revealed: int = 0
    killed: int = 0
    marks: tuple[Mark, ...] = ()  # Sorted, so that their order tells nothing.

    # The turn in progress.
    turn_seat: int = -1
    turn_rank: int = 0  # Whose powers are being played; 0 while a seat may only gather.
    gathered: bool = False
    builds: int = 0  # Those that count against the limit.
    spent: int = 0  # Gold paid for builds.
    used: tuple[str, ...] = ()  # Verbs of the once-a-turn abilities.

    log: list[Event] | None = field(default=None, compare=False)  # A copy keeps none.

    @staticmethod
    def empty(rules: Rules, seed: int) -> State:
        """Make a table with no cards, gold or steps yet."""
        seats = rules.seats
        return State(
            rules=rules,
            chance=Chance(seed),
            dice_seeds=tuple([derive_seed(seed, "dice", seat) for seat in range(seats)]),
            moves_made=[0] * seats,
            gold=[0] * seats,
            hands=[()] * seats,
            cities=[_NO_CITY] * seats,
            stashes=[()] * seats,
            deck=[],
            steps=[],
            holders=[-1] * len(rules.cast),
            actors=[-1] * len(rules.cast),
            goal=rules.goal,
        )

    def copy(self) -> State:
        """Make an independent state that records no events."""
        twin = State(*_position(self))
        twin.chance = Chance(self.chance.seed, self.chance.counter)
        twin.moves_made = self.moves_made.copy()
        twin.gold = self.gold.copy()
        twin.hands = self.hands.copy()
        twin.cities = self.cities.copy()
        twin.stashes = self.stashes.copy()
        twin.deck = self.deck.copy()
        twin.steps = self.steps.copy()
        twin.holders = self.holders.copy()
        twin.actors = self.actors.copy()
        return twin

    def __reduce__(self) -> tuple[object, ...]:
        return State, (*_position(self), self.log)

    def tell(
        self,
        kind: EventKind,
        seat: int = -1,
        other: int = -1,
        number: int = 0,
        rank: int = 0,
        cards: tuple[Card, ...] = (),
        cause: str = "",
        text: str = "",
        insiders: tuple[int, ...] = (),
    ) -> None:
        """Record an event, if anyone is listening."""
        if self.log is not None:
            self.log.append(Event(kind, seat, other, number, rank, cards, cause, text, insiders))

    def use(self, verb: str) -> None:
        """Note that a once-a-turn ability has been used."""
        self.used += (verb,)

    def opponents(self, seat: int) -> list[int]:
        """List the other seats, in rising order."""
        return list(self.rules.opponents[seat])

    def seats_from(self, seat: int) -> list[int]:
        """List all seats clockwise, starting with `seat`."""
        return list(self.rules.clockwise[seat])

    def ranks_of(self, seat: int) -> tuple[int, ...]:
        """List the characters that `seat` holds."""
        return tuple([rank for rank, holder in enumerate(self.holders) if holder == seat])


_position: Final = attrgetter(*[part.name for part in fields(State) if part.compare])
