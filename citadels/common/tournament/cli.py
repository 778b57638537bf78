"""The tournament command of either game: its options, its progress bar and its report."""

import argparse
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, nullcontext, suppress
from typing import Final

from citadels.common.chance import fresh_seed
from citadels.common.command_line import own_command
from citadels.common.errors import InputError
from citadels.common.exits import Stopped, complain, stop_status
from citadels.common.terminal.progress import progress_bar
from citadels.common.text import quoted, safe
from citadels.common.tournament import runner
from citadels.common.tournament.csv_file import CsvFile
from citadels.common.tournament.runner import Failure, Output, Play, Tournament, TournamentResult
from citadels.common.tournament.standings import games_counted, json_report, standings_table

MOST_JOBS: Final = 256


def add_tournament_options(parser: argparse.ArgumentParser, bots: str, bots_help: str) -> None:
    """Add the options that all tournaments take. `bots` is the default, as it would be typed."""
    add = parser.add_argument
    add("--bots", type=bot_names, default=bots, metavar="BOT,BOT,...", help=f"{bots_help} ({bots})")
    add("--games", type=count_up_to(10**9), default=1000, metavar="N", help="games to play (1000)")
    add("--seed", type=int, metavar="N", help="fixes every game, and so the result")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--jobs", type=count_up_to(MOST_JOBS), metavar="N", help="processes to play in (1)")
    where("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")
    add("--json", action="store_true", help="print only the result, as JSON")
    add("--csv", metavar="FILE", help="write a row for each game")
    add("--force", action="store_true", help="replace a file that holds no results")


def bot_names(text: str) -> tuple[str, ...]:
    """Split the value of `--bots`."""
    names = tuple(name.strip() for name in text.split(","))
    if not all(names):
        raise argparse.ArgumentTypeError(f"{quoted(text)} has an empty name; use BOT,BOT,...")
    return names


def run_tournament_command(
    options: argparse.Namespace, play: Play, outputs: Sequence[Output] = ()
) -> int:
    """Play the tournament that `options` describe, print its result and give the exit status.

    The caller has checked `options.bots`: a bot for each seat.
    The status is 1 if a game or a worker failed, and a signal's own after that signal.
    """
    seed = fresh_seed() if options.seed is None else options.seed
    tournament = Tournament(play, tuple(options.bots), options.games, seed)
    with ExitStack() as stack:
        if options.csv is not None:
            csv_file = CsvFile(options.csv, len(tournament.bots), force=options.force)
            outputs = [stack.enter_context(closing(csv_file)), *outputs]
        result = _play(tournament, options, outputs)
        # A closed pipe or a full disk must not prevent the other outputs.
        if result.failure:
            stack.callback(_report_failure, tournament, result.failure, result.totals.games)
        if result.totals.games or not result.failure:
            stack.callback(_report, tournament, result, options.json, outputs)
        status = 1 if result.failure else result.stop_status
        for output in outputs if result.totals.games else ():
            try:
                output.save(tournament, result.totals)
            except InputError as error:
                stack.callback(complain, str(error))
                status = 1
    return status


def _play(
    tournament: Tournament, options: argparse.Namespace, outputs: Sequence[Output]
) -> TournamentResult:
    """Play with the workers that were asked for. Ctrl-C as they start or end keeps the result."""
    result = TournamentResult()
    try:
        with (
            _workers(tournament, options) as workers,
            progress_bar("Playing", tournament.games) as progress,
        ):
            result = runner.run_tournament(tournament, workers, outputs, progress)
    except runner.WorkerError as error:
        result.failure = error
    except (KeyboardInterrupt, Stopped) as stop:
        result.stop_status = stop_status(stop)
    return result


def count_up_to(most: int) -> Callable[[str], int]:
    """Make an argparse type for a whole number from 1 to `most`."""

    def parse(text: str) -> int:
        with suppress(ValueError):
            if 1 <= int(text) <= most:
                return int(text)
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from 1 to {most:,}")

    return parse


def _workers(
    tournament: Tournament, options: argparse.Namespace
) -> AbstractContextManager[runner.BatchRunner]:
    jobs = min(options.jobs or 1, options.games)
    workers: AbstractContextManager[runner.BatchRunner] = nullcontext(runner.BatchRunner())
    if jobs > 1 or tournament.play.runs_users_code:
        from citadels.common.tournament.workers import local_processes

        workers = local_processes(jobs, tournament)
    if options.scheduler is None:
        return workers
    from citadels.common.tournament.cluster import dask_cluster

    with workers:  # A bot that cannot be loaded is refused here, before the cluster is used.
        pass
    return dask_cluster(options.scheduler)


def _report(
    tournament: Tournament, result: TournamentResult, as_json: bool, outputs: Sequence[Output]
) -> None:
    totals = result.totals
    if result.stop_status or result.failure:
        complain(f"Stopped after {totals.games:,} of {tournament.games:,} games.")
    if as_json:
        print(json_report(tournament.bots, result), flush=True)
        return
    lines = [f"{games_counted(totals.games)}, seed {tournament.seed}"]
    if totals.games:
        lines += ["", *standings_table(tournament.bots, totals)]
        lines += [line for output in outputs for line in output.lines()]
    print(*map(safe, lines), sep="\n", flush=True)
    # Not on standard output, which is the same in every run.
    if sys.stderr.isatty():
        complain(f"{totals.decisions:,} decisions in {result.seconds:.1f} s")


def _report_failure(tournament: Tournament, failure: Failure, games_before: int) -> None:
    """Say what went wrong, and keep a failed game's save."""
    from citadels.common.files.autosave import keep_failed_game

    if isinstance(failure, runner.CrashError):
        failure = tournament.play.explain(failure, *tournament.game(games_before))
    if not isinstance(failure, runner.FailedGameError):
        complain(str(failure))
        return
    complain(f"Game {games_before + 1:,} failed: {failure.message}")
    try:
        path = keep_failed_game(failure.save, f"failed-game-{games_before + 1}")
    except InputError as error:
        complain(str(error))
    else:
        complain(f"This save reproduces it: {path}")
        complain(f"  {own_command('--load', str(path), *failure.options)}")
