"""The whole position of a game, as flat data that is cheap to copy."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Final, NamedTuple

from citadels.common.chance import Chance, derive_seed
from citadels.engine.abilities import Ability, CharacterAbility, WatchedEvent
from citadels.engine.cards import Card, City
from citadels.engine.events import Event, EventKind
from citadels.engine.moves import NOBODY
from citadels.engine.setup import RANK_BIT, Rules
from citadels.engine.steps import Step

_NO_CITY: Final = City()


class Mark(NamedTuple):
    """Something that one character has laid on another for this round."""

    rank: int
    source: int  # The rank of the character that laid it.
    seat: int  # The player who laid it.
    real: bool = True
    spent: bool = False  # It has been triggered, and will not be again.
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


class Memory(NamedTuple):
    """A number that a card keeps for a seat. Everyone knows it."""

    card: str
    seat: int
    key: str
    number: int


@dataclass(slots=True)
class State:
    """Seats count from 0. Lists hold only things that never change."""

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
    memory: tuple[Memory, ...] = ()  # Sorted, and none of it 0.

    # This round's selection. Sets of ranks are masks of `RANK_BIT`.
    first_picker: int = NOBODY  # Until the cards are dealt, and if there was no selection.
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
    turn_seat: int = NOBODY
    turn_rank: int = 0  # Whose powers are being played; 0 while a seat may only gather.
    gathered: bool = False
    builds: int = 0  # Those that count against the limit.
    spent: int = 0  # Gold paid for builds.
    used: tuple[str, ...] = ()  # Verbs of the once-a-turn abilities.

    log: list[Event] | None = field(default=None, compare=False)  # A copy keeps none.

    @staticmethod
    def empty(rules: Rules, seed: int, keyed: bool = False) -> State:
        """Make a table with no cards, gold or steps yet."""
        seats = rules.seats
        return State(
            rules=rules,
            chance=Chance(seed, 0, keyed),
            dice_seeds=tuple([derive_seed(seed, "dice", n, keyed=keyed) for n in range(seats)]),
            moves_made=[0] * seats,
            gold=[0] * seats,
            hands=[()] * seats,
            cities=[_NO_CITY] * seats,
            stashes=[()] * seats,
            deck=[],
            steps=[],
            holders=[NOBODY] * len(rules.cast),
            actors=[NOBODY] * len(rules.cast),
            goal=rules.goal,
        )

    def copy(self) -> State:
        """Make an independent state that records no events."""
        twin = State(*_position(self))
        twin.chance = Chance(self.chance.seed, self.chance.counter, self.chance.keyed)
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
        seat: int = NOBODY,
        other: int = NOBODY,
        *,
        number: int = 0,
        rank: int = 0,
        cards: tuple[Card, ...] = (),
        cause: str = "",
        text: str = "",
        insiders: tuple[int, ...] = (),
    ) -> None:
        """Record an event, if this state keeps a log."""
        if self.log is not None:
            self.log.append(Event(kind, seat, other, number, rank, cards, cause, text, insiders))

    def note(
        self,
        text: str,
        seat: int = NOBODY,
        other: int = NOBODY,
        *,
        number: int = 0,
        rank: int = 0,
        cards: tuple[Card, ...] = (),
        cause: str = "",
    ) -> None:
        """Tell everyone what has no kind of event. In `text`, {seat} and so on are the fields."""
        if self.log is not None:
            self.log.append(Event("note", seat, other, number, rank, cards, cause, text))

    @property
    def character(self) -> CharacterAbility:
        """The character whose powers are being played; its rank is 0 if none are."""
        return self.rules.cast[self.turn_rank]

    def is_revealed(self, rank: int) -> bool:
        """Tell whether a character's holder has been shown this round."""
        return bool(self.revealed & RANK_BIT[rank])

    def is_face_up(self, rank: int) -> bool:
        """Tell whether a character was removed face up this round."""
        return bool(self.face_up & RANK_BIT[rank])

    def may_play(self, seat: int, rank: int) -> bool:
        """Tell whether `seat` holds a character, or has laid a mark that may take its turn over."""
        marked = any((mark.seat, mark.rank) == (seat, rank) for mark in self.marks)
        return marked or NOBODY != seat == self.holders[rank]

    def use(self, verb: str) -> None:
        """Note that a once-a-turn ability has been used."""
        self.used += (verb,)

    def ranks_of(self, seat: int) -> tuple[int, ...]:
        """List the characters that `seat` holds."""
        return tuple([rank for rank, holder in enumerate(self.holders) if holder == seat])


_position: Final = attrgetter(*[part.name for part in fields(State) if part.compare])


def defer(state: State, step: Step) -> None:
    """Have a step wait for all that the move in progress has left open, but not for the turn."""
    in_turn = len(state.steps) > 1 and state.steps[1].kind.placement == "turn"
    state.steps.insert(1 + in_turn, step)


def notify_watchers(state: State, event: WatchedEvent) -> None:
    """Tell each card that watches, clockwise from the seat that acted."""
    watchers: list[tuple[int, Ability]] = []
    for seat in state.rules.clockwise[event.seat]:
        # A character watches only once it has played, or it would give its holder away.
        played = [each for each in state.rules.characters if state.actors[each.rank] == seat]
        watchers += [(seat, card) for card in (*played, *state.cities[seat].powers) if card.watches]
    for seat, card in watchers:
        card.on_watched_event(state, seat, event)


def lay_mark(state: State, mark: Mark) -> None:
    """Add a mark to the round."""
    state.marks = tuple(sorted((*state.marks, mark)))


def change_mark(state: State, old: Mark, new: Mark) -> None:
    """Replace a mark by a changed one."""
    state.marks = tuple([new if mark == old else mark for mark in state.marks])


def marks_of(state: State, source: int) -> list[Mark]:
    """List the marks laid by the character of rank `source`."""
    return [mark for mark in state.marks if mark.source == source]


def mark_on(state: State, source: int, rank: int) -> Mark | None:
    """Find the mark that `source` has laid on `rank`."""
    for mark in state.marks:
        if mark.source == source and mark.rank == rank:
            return mark
    return None


def mark_on_called(state: State, source: int) -> Mark:
    """Give the mark that `source` is known to have laid on the called character."""
    mark = mark_on(state, source, state.called)
    assert mark is not None
    return mark


def is_hidden_from(state: State, mark: Mark, seat: int | None) -> bool:
    """Tell whether `seat` cannot see if a mark is real."""
    return state.rules.cast[mark.source].hides_real_mark and not mark.shown and mark.seat != seat
