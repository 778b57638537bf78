"""One bot at a table of others: how often it wins, and how long it thinks.

Beside the built-in bots, a name may be `stranger`, `always:RANK` for `normal` with that one habit,
or `released:BOT` for a bot of another version, whose Python the variable CITADELS_RELEASED names.
"""

from __future__ import annotations

import json
import os
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from typing import NamedTuple, TypeVar

from citadels import Game, Move, Player, View, make_bot
from citadels.common.chance import derive_seed
from citadels.common.tournament.standings import wilson_interval
from citadels.players.roster import seat_rivals

T = TypeVar("T")

# It keeps the same game in the other version, by the public interface, and answers for its bots.
_MIRROR = """
import json, sys
from citadels import Game, make_bot
def keys(options):
    return [[m.verb, m.seat, m.card.name if m.card else "", m.place, m.rank, m.amount, m.word]
            for m in options]
for line in sys.stdin:
    deal, moves, bot, offered = json.loads(line)
    if deal:
        game = Game.new(deal[0], deal[1], cast=deal[2])
    for move in moves:
        options = game.advance().options
        game.apply(options[keys(options).index(move)])
    asked = game.advance()
    assert keys(asked.options) == offered, f"The games have parted: {offered}, {asked}"
    chosen = make_bot(bot).choose(game.view(asked.seat), asked.options)
    print(asked.options.index(chosen), flush=True)
"""


class Match(NamedTuple):
    """One `bot` at a table whose other seats go round the `others`."""

    bot: str
    others: tuple[str, ...]
    players: int = 4
    cast: str = ""

    def __str__(self) -> str:
        others = ", ".join(self.others)
        return f"{self.bot} v {others}, {self.players} players, {self.cast or 'classic'}"

    def seating(self, seed: int, number: int) -> tuple[int, int, list[str]]:
        """Give a game's seed, the bot's seat, which is each in turn, and everyone's names."""
        dealt = derive_seed(seed, "trial", self.players, self.cast, number)
        names = [self.others[(number + at) % len(self.others)] for at in range(self.players - 1)]
        names.insert(number % self.players, self.bot)
        return dealt, number % self.players, seat_rivals(names, dealt)


class Always:
    """Takes one rank whenever it can, and otherwise plays as `normal`."""

    def __init__(self, rank: int) -> None:
        self._rank, self._otherwise = rank, make_bot("normal")

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick that rank."""
        liked = [move for move in options if move.verb == "pick" and move.rank == self._rank]
        return liked[0] if liked else self._otherwise.choose(view, options)


@cache
def _released() -> subprocess.Popen[str]:
    command = [os.environ["CITADELS_RELEASED"], "-I", "-c", _MIRROR]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Mirror:
    """Asks the other version's bots for their moves in one game."""

    def __init__(self, game: Game, deal: tuple[int, int, str]) -> None:
        self._game, self._told = game, 0
        self._deal: tuple[int, int, str] | None = deal

    def ask(self, bot: str, _view: View, options: Sequence[Move]) -> Move:
        """Give a bot's move."""
        moves = [played.move.key for played in self._game.history.moves[self._told :]]
        process = _released()
        assert process.stdin
        assert process.stdout
        request = [self._deal, moves, bot, [option.key for option in options]]
        print(json.dumps(request), file=process.stdin, flush=True)
        self._deal, self._told = None, self._told + len(moves)
        return options[int(process.stdout.readline())]


def player(name: str) -> Player:
    """Make any bot of this version."""
    if name == "stranger":
        from tools.bots.stranger import Stranger

        return Stranger()
    return Always(int(name[-1])) if name.startswith("always:") else make_bot(name)


def decisions(
    game: Game, names: Sequence[str], seed: int, cast: str
) -> Iterator[tuple[int, float]]:
    """Play a game. Stop before each real choice is made, with its seat and its CPU seconds."""
    mirror = Mirror(game, (len(names), seed, cast))
    asks = [
        partial(mirror.ask, name[9:]) if name.startswith("released:") else player(name).choose
        for name in names
    ]
    while decision := game.advance():
        seat, _, options = decision
        chosen = options[0]
        if len(options) > 1:
            start = time.process_time()
            chosen = asks[seat](game.view(seat), options)
            yield seat, time.process_time() - start
        game.apply(chosen)


class Played(NamedTuple):
    """One game, as the bot on trial had it."""

    won: bool
    winner: str
    complete: bool
    seconds: list[float]


def play(match: Match, seed: int, number: int) -> Played:
    """Play one game of a match."""
    dealt, own, names = match.seating(seed, number)
    game = Game.new(match.players, dealt, cast=match.cast)
    seconds = [took for seat, took in decisions(game, names, dealt, match.cast) if seat == own]
    winner = game.result().winner
    return Played(winner == own, names[winner], bool(game.state.completed), seconds)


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
    if len(match.others) > 1:
        parts += [
            f"{name} {sum(g.winner == name for g in played)}"
            for name in dict.fromkeys(match.others)
        ]
    return "; ".join(parts)
