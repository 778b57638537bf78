"""Many games between bots, dealt out in batches, with a result that depends on the seed alone."""

from __future__ import annotations

import signal
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Final, NamedTuple, Protocol

from citadels.common.chance import derive_seed

# Long enough to hide the cost of handing a batch over, short enough for a lively progress bar.
_BATCH_SECONDS: Final = 0.15
_LARGEST_BATCH: Final = 500
WORKER_DIED: Final = "A worker process died: it was killed, ran out of memory, or a bot ended it."


class Outcome(NamedTuple):
    """How one game ended. Seats count from 0, and `tallies` are for a game's own statistics."""

    winner: int | None
    scores: tuple[int, ...]
    decisions: int
    tallies: Mapping[str, int] | None = None


class FailedGameError(Exception):
    """A game could not go on, as when a bot raised.

    `save` is a text that reproduces it, when it is loaded with the command line's `options`.
    """

    def __init__(self, message: str, save: str, options: tuple[str, ...] = ()) -> None:
        super().__init__(message, save, options)
        self.message = message
        self.save = save
        self.options = options

    def __str__(self) -> str:
        return self.message


class WorkerError(Exception):
    """The processes that play the games broke down. The message is for a person to read."""

    @staticmethod
    def unfit(error: Exception) -> WorkerError:
        """Word what a cluster's worker raised, with its likely cause."""
        return WorkerError(
            f"The cluster could not play the games ({type(error).__name__}: {error}). "
            "Each worker needs this version of citadels."
        )


Play = Callable[[int, int, tuple[str, ...]], Outcome]
"""Plays a game, given its number (from 0), its seed and the bot in each seat.

It is pickled with every batch, so it should hold names and options rather than loaded tables.
"""


@dataclass(frozen=True)
class Tournament:
    """What to play: a bot for each seat, and how many games from which seed."""

    play: Play
    bots: tuple[str, ...]
    games: int
    seed: int

    def seatings(self) -> list[tuple[str, ...]]:
        """List the rotations of the bots, without repeats: a repeat would be the same game."""
        bots = self.bots
        return list(dict.fromkeys(bots[-turn:] + bots[:-turn] for turn in range(len(bots))))

    def deal_seed(self, deal: int) -> int:
        """Give the seed that all seatings of a deal share, short enough for a spreadsheet."""
        return derive_seed(self.seed, "deal", deal) % 10**11


class Record(NamedTuple):
    """One game, as a row of the CSV file needs it."""

    number: int
    seed: int
    seating: tuple[str, ...]
    outcome: Outcome


@dataclass
class Totals:
    """Sums over games. All are whole numbers, so the order of adding cannot change them."""

    games: int = 0
    decisions: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)

    def count(self, seating: tuple[str, ...], outcome: Outcome) -> None:
        """Add one game."""
        self.games += 1
        self.decisions += outcome.decisions
        if outcome.winner is not None:
            self.wins[seating[outcome.winner]] += 1
        for bot, score in zip(seating, outcome.scores, strict=True):
            self.points[bot] += score

    def add(self, other: Totals) -> None:
        """Add the sums of other games."""
        self.games += other.games
        self.decisions += other.decisions
        self.wins.update(other.wins)
        self.points.update(other.points)


@dataclass
class Result:
    """The first `totals.games` games of a tournament: all, unless it was stopped or one failed."""

    totals: Totals = field(default_factory=Totals)
    records: list[Record] = field(default_factory=list)
    seconds: float = 0.0
    failure: FailedGameError | WorkerError | None = None
    interrupted: bool = False


@dataclass(frozen=True)
class Batch:
    """Consecutive games, for one worker to play."""

    tournament: Tournament
    numbers: range
    keep_records: bool

    def play(self) -> Result:
        """Play the games, up to the first that fails."""
        started = time.perf_counter()
        result = Result()
        seatings = self.tournament.seatings()
        for number in self.numbers:
            deal, rotation = divmod(number, len(seatings))
            seed, seating = self.tournament.deal_seed(deal), seatings[rotation]
            try:
                outcome = self.tournament.play(number, seed, seating)
            except FailedGameError as failure:
                result.failure = failure
                break
            result.totals.count(seating, outcome)
            if self.keep_records:
                result.records.append(Record(number, seed, seating, outcome))
        result.seconds = time.perf_counter() - started
        return result


class Workers(Protocol):
    """Somewhere to play batches: this process, other processes or a cluster."""

    size: int
    """How many batches can be played at once."""

    def submit(self, batch: Batch) -> Callable[[], Result]:
        """Queue a batch, and return a function that waits for its result."""


class ThisProcess:
    """Plays each batch when its result is asked for."""

    size = 1

    def submit(self, batch: Batch) -> Callable[[], Result]:
        """Put the batch off until it is needed."""
        return batch.play


def run_tournament(
    tournament: Tournament,
    workers: Workers | None = None,
    *,
    on_record: Callable[[Record], None] | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> Result:
    """Play a tournament, and count its games in order. Whatever stops it, give the result so far.

    `on_record` is given each game, and `on_progress` the number of games counted.
    """
    result = Result()
    started = time.perf_counter()
    try:
        for part in _results_in_order(tournament, workers or ThisProcess(), on_record is not None):
            with interrupts_deferred():
                result.totals.add(part.totals)
                result.failure = part.failure
                if on_record:
                    for record in part.records:
                        on_record(record)
                if on_progress:
                    on_progress(result.totals.games)
            if result.failure:
                break
    except KeyboardInterrupt:
        result.interrupted = True
    except WorkerError as error:
        result.failure = error
    result.seconds = time.perf_counter() - started
    return result


def _results_in_order(
    tournament: Tournament, workers: Workers, keep_records: bool
) -> Iterator[Result]:
    """Keep a bounded queue of batches, each sized by how long the games so far have taken."""
    waiting: deque[Callable[[], Result]] = deque()
    dealt = played = 0
    seconds = 0.0
    while waiting or dealt < tournament.games:
        while dealt < tournament.games and len(waiting) < 6 * workers.size:
            by_time = int(_BATCH_SECONDS * played / seconds) if seconds else 1
            # Batches shrink towards the end, so that the workers finish together.
            by_share = (tournament.games - dealt) // (2 * workers.size)
            size = max(1, min(by_time, by_share, 4 * played, _LARGEST_BATCH))
            batch = Batch(tournament, range(dealt, dealt + size), keep_records)
            waiting.append(workers.submit(batch))
            dealt += size
        part = waiting.popleft()()
        played += part.totals.games
        seconds += part.seconds
        yield part


@contextmanager
def interrupts_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block is over, so that its work is never half done."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    previous = signal.signal(signal.SIGINT, lambda number, _frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
    if received:
        signal.raise_signal(signal.SIGINT)
