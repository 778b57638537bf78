"""Many games between bots, played in batches, with a result that depends on the seed alone."""

from __future__ import annotations

import signal
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, NamedTuple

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


@dataclass(eq=False)
class FailedGameError(Exception):
    """A game could not go on, as when a bot raised.

    `save` is a text that reproduces it, when it is loaded with the command line's `options`.
    """

    message: str
    save: str
    options: tuple[str, ...] = ()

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
    """A game that has been played."""

    number: int
    seed: int
    seating: tuple[str, ...]
    outcome: GameOutcome


@dataclass
class Totals:
    """Sums over games. Wins and points are by bot."""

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


class Output:
    """Something that is made of a tournament's games besides the standings: a table or a file."""

    def add(self, row: GameRow) -> None:
        """Take in the next game. After an `InputError`, it is not counted and the run ends."""

    def lines(self) -> Iterable[str]:
        """Give what follows the standings."""
        return ()

    def save(self, tournament: Tournament, totals: Totals) -> None:
        """Write a file after the last game, or raise `InputError`."""


@dataclass
class TournamentResult:
    """The first `totals.games` games of a tournament: all, unless it was stopped or one failed."""

    totals: Totals = field(default_factory=Totals)
    seconds: float = 0.0
    failure: Failure | None = None
    stop_status: int = 0  # The exit status of the signal that stopped it.


@dataclass
class BatchResult:
    """A batch's games, up to the first that failed."""

    rows: list[GameRow] = field(default_factory=list)
    seconds: float = 0.0
    failure: Failure | None = None


class Batch(NamedTuple):
    """Consecutive games, for one worker to play."""

    tournament: Tournament
    numbers: range

    def play(self) -> BatchResult:
        """Play the games, up to the first that fails."""
        play, result = self.tournament.play, BatchResult()
        play.prepare()
        started = time.perf_counter()
        try:
            for number in self.numbers:
                seed, seating = self.tournament.game(number)
                result.rows.append(GameRow(number, seed, seating, play(number, seed, seating)))
        except FailedGameError as failure:
            result.failure = failure
        result.seconds = time.perf_counter() - started
        return result


class BatchRunner:
    """Plays batches in this process. Its subclasses use other processes, or a cluster."""

    size = 1  # How many batches can be played at once.

    def submit(self, batch: Batch) -> Callable[[], BatchResult]:
        """Queue a batch, and return a function that waits for its result."""
        return batch.play


def run_tournament(
    tournament: Tournament,
    workers: BatchRunner | None = None,
    outputs: Sequence[Output] = (),
    on_progress: Callable[[int], None] = lambda _games: None,
) -> TournamentResult:
    """Play a tournament, counting its games in order. Whatever stops it, give the result so far."""
    result = TournamentResult()
    started = time.perf_counter()
    try:
        for part in _results_in_order(tournament, workers or BatchRunner()):
            with stops_deferred():
                for row in part.rows:
                    for output in outputs:
                        output.add(row)
                    result.totals.count(row.seating, row.outcome)
                result.failure = part.failure
                on_progress(result.totals.games)
            if result.failure:
                break
    except (KeyboardInterrupt, Stopped) as stop:
        result.stop_status = stop_status(stop)
    except (WorkerError, InputError) as error:
        result.failure = error
    result.seconds = time.perf_counter() - started
    return result


def _results_in_order(tournament: Tournament, workers: BatchRunner) -> Iterator[BatchResult]:
    """Keep a bounded queue of batches, each sized by how long the games so far have taken."""
    waiting: deque[Callable[[], BatchResult]] = deque()
    submitted = played = 0
    seconds = 0.0
    while waiting or submitted < tournament.games:
        while submitted < tournament.games and len(waiting) < 6 * workers.size:
            by_time = int(_BATCH_SECONDS * played / seconds) if seconds else 1
            # Batches shrink towards the end, so that the workers finish together.
            by_share = (tournament.games - submitted) // (2 * workers.size)
            size = max(1, min(by_time, by_share, 4 * played, _LARGEST_BATCH))
            waiting.append(workers.submit(Batch(tournament, range(submitted, submitted + size))))
            submitted += size
        part = waiting.popleft()()
        played += len(part.rows)
        seconds += part.seconds
        yield part
