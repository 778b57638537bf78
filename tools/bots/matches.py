"""One bot at a table of others: how often it wins, and how long it thinks.

Beside the built-in bots, a name may be `held-out`, or `always:RANK` for a `normal` that takes
that rank whenever it can.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, TypeVar

from citadels import Game, Move, Player, View, make_bot
from citadels.common.chance import derive_seed
from citadels.common.tournament.standings import wilson_interval
from citadels.players.roster import seat_rivals
from tools.bots.held_out_bot import HeldOutBot

T = TypeVar("T")


class Match(NamedTuple):
    """One `bot` at a table whose other seats all have `others`."""

    bot: str
    others: str
    players: int = 4
    cast: str = ""

    def __str__(self) -> str:
        return f"{self.bot} v {self.others}, {self.players} players, {self.cast or 'classic'}"

    def seating(self, seed: int, number: int) -> tuple[int, int, list[str]]:
        """Give a game's seed, the bot's seat, which is each in turn, and everyone's names."""
        dealt = derive_seed(seed, "trial", self.players, self.cast, number)
        names = [self.others] * (self.players - 1)
        names.insert(number % self.players, self.bot)
        return dealt, number % self.players, seat_rivals(names, dealt)


class Always:
    """Takes one rank whenever it can, and otherwise plays as `normal`."""

    def __init__(self, rank: int) -> None:
        self._rank, self._otherwise = rank, make_bot("normal")

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick that rank."""
        preferred = [move for move in options if move.verb == "pick" and move.rank == self._rank]
        return preferred[0] if preferred else self._otherwise.choose(view, options)


def player(name: str) -> Player:
    """Make a bot by its name."""
    if name == "held-out":
        return HeldOutBot()
    return Always(int(name[-1])) if name.startswith("always:") else make_bot(name)


def decisions(game: Game, names: Sequence[str]) -> Iterator[tuple[int, float]]:
    """Play a game. Stop before each real choice is made, with its seat and its CPU seconds."""
    bots = [player(name) for name in names]
    while decision := game.advance():
        seat, _, options = decision
        chosen = options[0]
        if len(options) > 1:
            start = time.process_time()
            chosen = bots[seat].choose(game.view(seat), options)
            yield seat, time.process_time() - start
        game.apply(chosen)


class Played(NamedTuple):
    """One game, from the side of the match's bot."""

    won: bool
    complete: bool
    seconds: list[float]


def play(match: Match, seed: int, number: int) -> Played:
    """Play one game of a match."""
    dealt, own, names = match.seating(seed, number)
    game = Game.new(match.players, dealt, cast=match.cast)
    seconds = [took for seat, took in decisions(game, names) if seat == own]
    return Played(game.result().winner == own, bool(game.state.completed), seconds)


def each(job: Callable[[int], T], count: int, jobs: int) -> list[T]:
    """Do a job for each number, in so many processes."""
    if jobs == 1:
        return [job(number) for number in range(count)]
    with ProcessPoolExecutor(jobs) as pool:
        return list(pool.map(job, range(count), chunksize=1 + count // 400))


def rate(count: int, total: int) -> str:
    """Word a share with its 95% interval: `25.0% (21.0-29.5)`."""
    low, high = wilson_interval(count, total)
    return f"{count / total:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def timing(seconds: Sequence[float]) -> str:
    """Word the times of some decisions."""
    return (
        f"{1000 * sum(seconds) / len(seconds):.1f} ms a decision, at most {1000 * max(seconds):.0f}"
    )


def trial(match: Match, games: int, seed: int, jobs: int = 1) -> str:
    """Play each game on a deal of its own, and word the result."""
    played = each(partial(play, match, seed), games, jobs)
    parts = [
        f"{rate(sum(game.won for game in played), games)} of {games}",
        f"{sum(not game.complete for game in played)} without a complete city",
        timing([took for game in played for took in game.seconds]),
    ]
    return "; ".join(parts)
