"""The tournament command of either game: its options, its progress bar and its report."""

from __future__ import annotations

import argparse
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, nullcontext
from typing import Final

from citadels.common.chance import fresh_seed
from citadels.common.errors import InputError
from citadels.common.game_sheet import GameSheet
from citadels.common.standings import json_report, standings_table
from citadels.common.text import plural, quoted, safe
from citadels.common.tournament import (
    FailedGameError,
    Play,
    Record,
    Result,
    ThisProcess,
    Tournament,
    WorkerError,
    Workers,
    run_tournament,
)

MOST_JOBS: Final = 256
_INTERRUPTED: Final = 130


def add_tournament_options(parser: argparse.ArgumentParser, bots: str, bots_help: str) -> None:
    """Add the options that all tournaments take. `bots` is the default, as it would be typed."""
    add = parser.add_argument
    add("--bots", type=bot_names, default=bots, metavar="BOT,BOT,...", help=f"{bots_help} ({bots})")
    add("--games", type=_count(10**9), default=1000, metavar="N", help="games to play (1000)")
    add("--seed", type=int, metavar="N", help="fixes every game, and so the result")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=_count(MOST_JOBS), metavar="N", help="processes to play in (1)")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print only the result, as JSON")
    add("--csv", metavar="FILE", help="write a row for each game")


def bot_names(text: str) -> tuple[str, ...]:
    """Split the value of `--bots`."""
    names = tuple(name.strip() for name in text.split(","))
    if not all(names):
        raise argparse.ArgumentTypeError(f"{quoted(text)} has an empty name; use BOT,BOT,...")
    return names


def run_tournament_command(
    options: argparse.Namespace,
    play: Play,
    more_lines: Callable[[], Iterable[str]] = tuple,
    on_record: Callable[[Record], None] | None = None,
) -> int:
    """Play the tournament that `options` describe, print its result and give the exit status.

    The caller has checked `options.bots`: a bot for each seat. `more_lines` follow the table.
    `on_record` is given each game, in order.
    The status is 1 if a game or a worker failed, and 130 after Ctrl-C.
    """
    seed = fresh_seed() if options.seed is None else options.seed
    tournament = Tournament(play, tuple(options.bots), options.games, seed)
    with ExitStack() as stack:
        sheet = None
        if options.csv is not None:
            sheet = stack.enter_context(closing(GameSheet(options.csv, len(tournament.bots))))
            on_record = _both(sheet.add, on_record) if on_record else sheet.add
        try:
            with _workers(options) as workers, _progress_bar(tournament.games) as on_progress:
                result = run_tournament(
                    tournament, workers, on_record=on_record, on_progress=on_progress
                )
        except WorkerError as error:
            _tell(str(error))
            return 1
        # A reader that has gone, or a full disk, must not cost the other outputs.
        if result.failure:
            stack.callback(_report_failure, result.failure, result.totals.games + 1)
        if sheet and result.totals.games:
            stack.callback(sheet.publish)
        if result.totals.games or not result.failure:
            _report(tournament, result, options.json, more_lines)
    return 1 if result.failure else _INTERRUPTED if result.interrupted else 0


def _both(
    first: Callable[[Record], None], second: Callable[[Record], None]
) -> Callable[[Record], None]:
    def both(record: Record) -> None:
        first(record)
        second(record)

    return both


def _count(most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if 1 <= int(text) <= most:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 1 to {most:,}")

    return parse


def _workers(options: argparse.Namespace) -> AbstractContextManager[Workers]:
    if options.scheduler is not None:
        from citadels.common.cluster import dask_cluster

        return dask_cluster(options.scheduler)
    jobs = min(options.jobs or 1, options.games)
    if jobs > 1:
        from citadels.common.processes import local_processes

        return local_processes(jobs)
    return nullcontext(ThisProcess())


@contextmanager
def _progress_bar(games: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Playing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as progress:
        task = progress.add_task("", total=games)
        yield lambda played: progress.update(task, completed=played)


def _report(
    tournament: Tournament,
    result: Result,
    as_json: bool,
    more_lines: Callable[[], Iterable[str]],
) -> None:
    totals = result.totals
    if result.interrupted or result.failure:
        _tell(f"Stopped after {totals.games:,} of {tournament.games:,} games.")
    if as_json:
        print(json_report(tournament.bots, result), flush=True)
        return
    lines = [f"{plural(totals.games, 'game')}, seed {tournament.seed}"]
    if totals.games:
        lines += ["", *standings_table(tournament.bots, totals), *more_lines()]
    print(*map(safe, lines), sep="\n", flush=True)
    # Not on standard output, which is the same in every run.
    if sys.stderr.isatty():
        _tell(f"{totals.decisions:,} decisions in {result.seconds:.1f} s")


def _report_failure(failure: FailedGameError | WorkerError, number: int) -> None:
    """Say what went wrong, and keep a failed game's save."""
    from citadels.common.failures import keep_failed_game

    if isinstance(failure, WorkerError):
        _tell(str(failure))
        return
    _tell(f"Game {number:,} failed: {failure.message}")
    try:
        path = keep_failed_game(failure.save, f"failed-game-{number}")
    except InputError as error:
        _tell(str(error))
    else:
        _tell(f"This save reproduces it: {path}")
        _tell(f"  {shlex.join(['citadels', '--load', str(path), *failure.options])}")


def _tell(message: str) -> None:
    print(*map(safe, message.split("\n")), sep="\n", file=sys.stderr)
