"""The command line of `citadels catan`."""

import argparse
from collections.abc import Iterable, Sequence
from contextlib import closing
from typing import Final

from citadels.catan.bots import LEVELS
from citadels.catan.pieces import TABLE_SIZES
from citadels.common.command_line import Parser, add_opening_options, own_command, refuse_with_save
from citadels.common.errors import InputError
from citadels.common.text import did_you_mean, listed, quoted

_PROGRAM: Final = "citadels catan"
_MORE: Final = f"""\
other commands:
  {_PROGRAM} graph [FILE]   the placement game on a coloured graph
  {_PROGRAM} tournament     many games between bots
"""


def main(argv: list[str]) -> int:
    """Run `citadels catan` with the arguments that follow it, and give the exit status."""
    commands = {"graph": _graph, "tournament": _tournament}
    if argv and argv[0] in commands:
        return commands[argv[0]](argv[1:])
    return _play(argv, commands)


def _graph(argv: list[str]) -> int:
    from citadels.catan.console.graph_game import play_graph_game

    parser = Parser(
        f"{_PROGRAM} graph", description="Five players build on a coloured graph from a file."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="asked for if left out")
    parser.add_argument("--plain", action="store_true", help="no effect: this game is always plain")
    return play_graph_game(parser.parse_args(argv).file)


def _tournament(argv: list[str]) -> int:
    from citadels.catan.tournament import PlayCatan
    from citadels.common.tournament.cli import add_tournament_options, run_tournament_command

    parser = Parser(
        f"{_PROGRAM} tournament", description="Rotate bots through the seats on the same deals."
    )
    add_tournament_options(parser, "normal,random,random,random", "a bot for each of 3 or 4 seats")
    _add_rule_options(parser)
    options = parser.parse_args(argv)
    options.bots = _levels(options.bots)
    if len(options.bots) not in TABLE_SIZES:
        raise InputError(f"--bots names a bot for each of 3 or 4 seats, not {len(options.bots)}.")
    return run_tournament_command(options, PlayCatan(options.simple, not options.no_offers))


def _add_rule_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--simple", action="store_true", help="no development cards, no harbours")
    parser.add_argument("--no-offers", action="store_true", help="no trade between players")


def _play_parser() -> argparse.ArgumentParser:
    parser = Parser(
        _PROGRAM,
        description="Play Catan against the computer. At the prompt, type help.",
        epilog=_MORE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--players", type=int, choices=TABLE_SIZES, help="asked for if left out")
    add("--humans", type=int, metavar="N", help="how many people play (1), or 0 to watch")
    add("--bots", metavar="LEVEL[,...]", help="random or normal (default): for all, or one a seat")
    add("--seed", type=int, metavar="N", help="fixes every random draw")
    _add_rule_options(parser)
    add_opening_options(parser, "a save")
    add("--auto", action="store_true", help="run ahead to each decision by itself")
    add("--plain", action="store_true", help="no colour, line editing or pauses")
    return parser


def _play(argv: list[str], commands: Iterable[str]) -> int:
    from citadels.catan.console.shell import CatanShell
    from citadels.common.terminal.shell import open_prompt

    if argv and not argv[0].startswith("-"):
        hint = did_you_mean(argv[0], commands) or f" See: {own_command('catan', '--help')}"
        raise InputError(f"Catan has no command {quoted(argv[0])}.{hint}")
    options = _play_parser().parse_args(argv)
    levels = () if options.bots is None else _levels(options.bots.split(","))
    refuse_with_save(options, "players", "humans", "seed", "simple", "no_offers")
    with closing(open_prompt(plain=options.plain)) as prompt:
        shell = CatanShell(prompt, options, levels)
        shell.open_as_asked(options)
        shell.run()
    return 0


def _levels(names: Sequence[str]) -> tuple[str, ...]:
    levels = tuple(name.strip().lower() for name in names)
    for level in levels:
        if level not in LEVELS:
            hint = did_you_mean(level, LEVELS) or f" Choose {listed(LEVELS, 'or')}."
            raise InputError(f"--bots: Catan has no bot {quoted(level)}.{hint}")
    return levels
