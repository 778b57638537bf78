"""The bots' and the coach's thinking. What is slow runs in worker processes.

A thread would not do: it shares the interpreter's lock with the event loop, and compiled code
holds that lock for as long as it runs.
"""

import asyncio
import math
import os
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any, Final

from anyio import BrokenWorkerProcess, CapacityLimiter, fail_after, to_process

from citadels.common.errors import BotError
from citadels.common.files.json_text import render_json
from citadels.common.table import Choice
from citadels.online.protocol import GameName
from citadels.online.rooms.games import AnyTable, Dealer, ServerFiles, dealer_of
from citadels.players.user_bots import is_user_bot

# A bot's moves come out on a beat that is longer than it usually thinks. Otherwise the time that
# it took would tell whether it had a choice, and so whether its warrant was real.
QUICK_BEAT: Final = 0.01
SLOW_BEAT: Final = 0.4

_SAFE_PATH: Final = "PYTHONSAFEPATH"
_SET_BY_US: Final = "citadels"  # Any value turns it on.


@contextmanager
def safe_path_for_workers() -> Iterator[None]:
    """Keep the current folder off the path of workers, which anyio starts with `python -m`."""
    os.environ[_SAFE_PATH] = os.environ.get(_SAFE_PATH) or _SET_BY_US
    try:
        yield
    finally:
        _unset_safe_path()


def _unset_safe_path() -> None:
    if os.environ.get(_SAFE_PATH) == _SET_BY_US:
        os.environ.pop(_SAFE_PATH, None)


class WorkerPool:
    """Lends workers to bots, to the coach and to the page, who never wait for each other."""

    def __init__(self, files: ServerFiles, seconds: float) -> None:
        self._files, self._seconds = files, seconds
        self._quick_beat, self._slow_beat = QUICK_BEAT, SLOW_BEAT
        cores = os.cpu_count() or 1
        self._for_bots = CapacityLimiter(min(max(cores - 1, 1), 4))
        self._for_users_bots = CapacityLimiter(4)  # One of these may hang.
        self._for_the_coach = CapacityLimiter(2)
        self._for_errands, self._for_long_errands = CapacityLimiter(2), CapacityLimiter(1)
        self._workers = CapacityLimiter(math.inf)

    async def moves(self, game: GameName, table: AnyTable, bot: str) -> list[Choice]:
        """Give a bot's moves for the awaited seat, or raise `BotError`."""
        started, dealer = time.monotonic(), dealer_of(game, self._files)
        if dealer.is_slow(bot):
            queue = self._for_users_bots if is_user_bot(bot) else self._for_bots
            moves = await self._lend(queue, game, table, _moves, bot)
            beat = self._slow_beat
        else:
            beat, moves = self._quick_beat, _moves(dealer, table, bot)
        await asyncio.sleep(beat - (time.monotonic() - started) % beat)
        choices: list[Choice] = moves
        return choices

    async def hint(self, game: GameName, table: AnyTable, seat: int) -> object:
        """Advise the awaited seat."""
        return await self._lend(self._for_the_coach, game, table, _hint, seat)

    async def review(self, game: GameName, table: AnyTable, seat: int) -> object:
        """Go over a seat's finished game."""
        return await self._lend(self._for_the_coach, game, table, _review, seat)

    async def errand(self, job: Callable[[Any], object], argument: object, *, long: bool) -> Any:
        """Do a job that belongs to no table. A short one never waits for a `long` one."""
        return await self._run(self._for_long_errands if long else self._for_errands, job, argument)

    async def _lend(
        self,
        queue: CapacityLimiter,
        game: GameName,
        table: AnyTable,
        job: Callable[..., object],
        argument: object,
    ) -> Any:
        save = render_json(table.document())
        return await self._run(queue, _at_a_table, self._files, game, save, job, argument)

    async def _run(self, queue: CapacityLimiter, *work: Any) -> Any:
        try:
            async with queue:
                with fail_after(self._seconds):
                    return await to_process.run_sync(
                        partial(_work, self._files, *work), cancellable=True, limiter=self._workers
                    )
        except TimeoutError:
            raise BotError(f"It was still thinking after {self._seconds:g} seconds.") from None
        except (BrokenWorkerProcess, OSError):
            raise BotError("The process that it thought in has ended.") from None


def _work(files: ServerFiles, job: Any, *arguments: object) -> Any:
    _settle_in(files)
    return job(*arguments)


def _at_a_table(
    files: ServerFiles, game: GameName, save: str, job: Callable[..., object], argument: object
) -> object:
    dealer = dealer_of(game, files)
    table = dealer.load(save)
    table.host(table.seats(), 0)
    return job(dealer, table, argument)


@cache
def _settle_in(files: ServerFiles) -> None:
    # Ctrl-C is for the server, which ends its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _unset_safe_path()  # A script that a user's bot runs may import what lies beside it.
    if hasattr(os, "nice"):
        os.nice(10)
    if files.bots:
        os.chdir(files.folder)
    files.load_plugins()


def _moves(dealer: Dealer, table: AnyTable, bot: str) -> list[Choice]:
    return table.moves_of(dealer.bot(bot, table))


def _hint(_dealer: Dealer, table: Any, seat: int) -> object:
    return table.hint(seat)


def _review(_dealer: Dealer, table: Any, seat: int) -> object:
    return table.review(seat)
