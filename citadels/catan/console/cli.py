"""The command line of `citadels catan`."""

from collections.abc import Iterable
from contextlib import closing

from citadels.catan.console.options import PROGRAM, add_rule_options, read_options
from citadels.catan.engine.pieces import TABLE_SIZES
from citadels.catan.table.hosting import Host, read_levels
from citadels.common.command_line import Parser, online, own_command
from citadels.common.errors import InputError
from citadels.common.text import did_you_mean, quoted


def main(argv: list[str]) -> int:
    """Run `citadels catan` with the arguments that follow it, and give the exit status."""
    commands = {
        "host": _host,
        "join": _join,
        "graph": _graph,
        "tournament": _tournament,
        "record": _record,
    }
    if argv and argv[0] in commands:
        return commands[argv[0]](argv[1:])
    return _play(argv, commands)


def _host(argv: list[str]) -> int:
    return int(online().host(argv, "catan"))


def _join(argv: list[str]) -> int:
    return int(online().join(argv))


def _graph(argv: list[str]) -> int:
    from citadels.catan.console.graph_game import play_graph_game

    parser = Parser(
        f"{PROGRAM} graph", description="Five players build on a coloured graph from a file."
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="asked for if left out")
    parser.add_argument("--plain", action="store_true", help="no effect: this game is always plain")
    return play_graph_game(parser.parse_args(argv).file)


def _record(argv: list[str]) -> int:
    from citadels.common.terminal import record

    return record.main(argv, "catan")


def _tournament(argv: list[str]) -> int:
    from citadels.catan.lab.tournament import PlayCatan
    from citadels.common.tournament.cli import add_tournament_options, run_tournament_command

    parser = Parser(
        f"{PROGRAM} tournament", description="Rotate bots through the seats on the same deals."
    )
    add_tournament_options(parser, "normal,random,random,random", "a bot for each of 3 or 4 seats")
    add_rule_options(parser)
    options = parser.parse_args(argv)
    options.bots = read_levels(options.bots)
    if len(options.bots) not in TABLE_SIZES:
        raise InputError(f"--bots names a bot for each of 3 or 4 seats, not {len(options.bots)}.")
    return run_tournament_command(options, PlayCatan(options.simple, not options.no_offers))


def _play(argv: list[str], commands: Iterable[str]) -> int:
    from citadels.catan.console.shell import CatanShell
    from citadels.common.terminal.shell import open_prompt

    if argv and not argv[0].startswith("-"):
        hint = did_you_mean(argv[0], commands) or f" See: {own_command('catan', '--help')}"
        raise InputError(f"Catan has no command {quoted(argv[0])}.{hint}")
    host = Host(read_options(argv))
    with closing(open_prompt(plain=host.options.plain)) as prompt:
        shell = CatanShell(host, prompt)
        shell.open_as_asked()
        shell.run()
    return 0
