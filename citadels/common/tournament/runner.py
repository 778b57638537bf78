"""Many games between bots, played in batches, with a result that depends on the seed alone."""

from __future__ import annotations

import signal
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple, Protocol

from citadels.common.chance import derive_seed
from citadels.common.errors import InputError
from citadels.common.exits import Stopped, stop_status, stops_deferred

# Long enough to hide the cost of sending a batch, and short enough for a smooth progress bar.
_BATCH_SECONDS: Final = 0.15
_LARGEST_BATCH: Final = 500


class GameOutcome(NamedTuple):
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
    """A worker process or the cluster failed. The message is for a person to read."""

    @staticmethod
    def from_exception(error: Exception) -> WorkerError:
        """Describe what a worker raised, with its likely cause."""
        return WorkerError(
            f"A worker could not play the games ({type(error).__name__}: {error}). "
            "Each worker needs this version of citadels."
        )


@dataclass(eq=False)
class CrashError(WorkerError):
    """A worker's process ended in mid-game."""

    status: int
    # If a user's bot was choosing: the index of each earlier choice of users' bots in that game.
    choices: tuple[int, ...] | None
    traceback: str  # From faulthandler, after a fatal signal or a time-out.

    @property
    def timed_out(self) -> bool:
        """Whether faulthandler ended the process because a move took too long."""
        return self.status == 1 and bool(self.traceback)

    @property
    def ending(self) -> str:
        """How the process ended, such as `exit status 0` or `SIGSEGV`."""
        names = {-number: number.name for number in signal.Signals if number}
        return names.get(self.status, f"exit status {self.status}")

    def __str__(self) -> str:
        causes = "it was killed, ran out of memory, or a user's code ended it"
        return f"A worker process died ({self.ending}): {causes}."


Failure = FailedGameError | WorkerError | InputError


class Play:
    """Plays a tournament's games.

    It is pickled with every batch, so it should hold names and options rather than loaded tables.
    """

    @property
    def runs_users_code(self) -> bool:
        """Whether a game may print, hang or end its process, and so must have one of its own."""
        return False

    def prepare(self) -> None:
        """Load what the games need into this process, or raise `InputError`."""

    def __call__(self, number: int, seed: int, seating: tuple[str, ...]) -> GameOutcome:
        """Play a game, given its number (from 0), its seed and the bot in each seat."""
        raise NotImplementedError

    def explain(self, crash: CrashError, seed: int, seating: tuple[str, ...]) -> Failure:
        """Name the bot that crashed a game's process, and make a save, if that is possible."""
        return crash


@dataclass(frozen=True)
class Tournament:
    """What to play: a bot for each seat, and how many games from which seed."""

    play: Play
    bots: tuple[str, ...]
    games: int
    seed: int

    @cached_property
    def seatings(self) -> list[tuple[str, ...]]:
        """The rotations of the bots, without repeats: a repeat would be the same game."""
        bots = self.bots
        return list(dict.fromkeys(bots[-turn:] + bots[:-turn] for turn in range(len(bots))))

    def game(self, number: int) -> tuple[int, tuple[str, ...]]:
        """Give a game's seed, short enough for a spreadsheet, and the bot in each seat."""
        deal, rotation = divmod(number, len(self.seatings))
        return derive_seed(self.seed, "deal", deal) % 10**11, self.seatings[rotation]


class GameRow(NamedTuple):
    """One game, as a row of the CSV file needs it."""

    number: int
    seed: int
    seating: tuple[str, ...]
    outcome: GameOutcome


@dataclass
class Totals:
    """Sums over games. All are whole numbers, so the order of adding cannot change them."""

    games: int = 0
    decisions: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    points: Counter[str] = field(default_factory=Counter)

    def count(self, seating: tuple[str, ...], outcome: GameOutcome) -> None:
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
class TournamentResult:
    """The first `totals.games` games of a tournament: all, unless it was stopped or one failed."""

    totals: Totals = field(default_factory=Totals)
    records: list[GameRow] = field(default_factory=list)
    seconds: float = 0.0
    failure: Failure | None = None
    stop_status: int = 0  # The exit status of the signal that stopped it.

    def extend(self, later: TournamentResult) -> None:
        """Add the games that came next."""
        self.totals.add(later.totals)
        self.records += later.records
        self.seconds += later.seconds
        self.failure = later.failure


@dataclass(frozen=True)
class Batch:
    """Consecutive games, for one worker to play."""

    tournament: Tournament
    numbers: range
    keep_records: bool

    def play(self) -> TournamentResult:
        """Play the games, up to the first that fails."""
        self.tournament.play.prepare()
        started = time.perf_counter()
        result = TournamentResult()
        for number in self.numbers:
            seed, seating = self.tournament.game(number)
            try:
                outcome = self.tournament.play(number, seed, seating)
            except FailedGameError as failure:
                result.failure = failure
                break
            result.totals.count(seating, outcome)
            if self.keep_records:
                result.records.append(GameRow(number, seed, seating, outcome))
        result.seconds = time.perf_counter() - started
        return result


class BatchRunner(Protocol):
    """Somewhere to play batches: this process, other processes or a cluster."""

    size: int
    """How many batches can be played at once."""

    def submit(self, batch: Batch) -> Callable[[], TournamentResult]:
        """Queue a batch, and return a function that waits for its result."""


class ThisProcess:
    """Plays each batch when its result is asked for."""

    size = 1

    def submit(self, batch: Batch) -> Callable[[], TournamentResult]:
        """Defer the batch until it is needed."""
        return batch.play


def run_tournament(
    tournament: Tournament,
    workers: BatchRunner | None = None,
    *,
    on_record: Callable[[GameRow], None] | None = None,
    on_progress: Callable[[int], None] | None = None,
) -> TournamentResult:
    """Play a tournament, and count its games in order. Whatever stops it, give the result so far.

    `on_record` is given each game, and `on_progress` the number of games counted. A game that
    `on_record` refuses with `InputError` is not counted, and ends the run.
    """
    result = TournamentResult()
    started = time.perf_counter()
    try:
        for part in _results_in_order(tournament, workers or ThisProcess(), on_record is not None):
            with stops_deferred():
                if on_record is None:
                    result.totals.add(part.totals)
                else:
                    for record in part.records:
                        on_record(record)
                        result.totals.count(record.seating, record.outcome)
                result.failure = part.failure
                if on_progress:
                    on_progress(result.totals.games)
            if result.failure:
                break
    except (KeyboardInterrupt, Stopped) as stop:
        result.stop_status = stop_status(stop)
    except (WorkerError, InputError) as error:
        result.failure = error
    result.seconds = time.perf_counter() - started
    return result


def _results_in_order(
    tournament: Tournament, workers: BatchRunner, keep_records: bool
) -> Iterator[TournamentResult]:
    """Keep a bounded queue of batches, each sized by how long the games so far have taken."""
    waiting: deque[Callable[[], TournamentResult]] = deque()
    submitted = played = 0
    seconds = 0.0
    while waiting or submitted < tournament.games:
        while submitted < tournament.games and len(waiting) < 6 * workers.size:
            by_time = int(_BATCH_SECONDS * played / seconds) if seconds else 1
            # Batches shrink towards the end, so that the workers finish together.
            by_share = (tournament.games - submitted) // (2 * workers.size)
            size = max(1, min(by_time, by_share, 4 * played, _LARGEST_BATCH))
            batch = Batch(tournament, range(submitted, submitted + size), keep_records)
            waiting.append(workers.submit(batch))
            submitted += size
        part = waiting.popleft()()
        played += part.totals.games
        seconds += part.seconds
        yield part
