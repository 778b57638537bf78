"""The command line of a game, from its options to a running prompt."""

import argparse
import sys
from contextlib import closing
from typing import Final

from citadels import __version__
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.common.command_line import Parser, add_opening_options, own_command, refuse_with_save
from citadels.common.errors import InputError
from citadels.common.table import Names, Seat
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.shell import open_prompt
from citadels.common.text import did_you_mean, fold, plural, quoted, safe
from citadels.console import SUBCOMMANDS
from citadels.console.shell import CitadelsShell
from citadels.table.hosting import Host

MAX_NAME: Final = 20
MAX_SEED_DIGITS: Final = 100


def read_options(arguments: list[str]) -> argparse.Namespace:
    """Read a command line. A bad one raises `InputError`, or exits as argparse does."""
    parser = _parser()
    options, unknown = parser.parse_known_args(arguments)
    if unknown and unknown[0] in SUBCOMMANDS:
        raise InputError(f"A command comes before its options: {own_command(unknown[0])} ...")
    if unknown:
        known = [*SUBCOMMANDS, *(word for word in parser.format_help().split() if word[:2] == "--")]
        raise InputError(
            f"citadels has no option or command {quoted(unknown[0])}."
            f"{did_you_mean(unknown[0], known)} See: {own_command('--help')}"
        )
    refuse_with_save(options, "players", "humans", "seed", "edition", "cast", "uniques", "cards")
    if options.seed is not None and len(str(abs(options.seed))) > MAX_SEED_DIGITS:
        raise InputError(f"--seed has at most {MAX_SEED_DIGITS} digits.")
    options.names = _names(options.names)
    return options


def _parser() -> argparse.ArgumentParser:
    others = [f"  citadels {name:<12}{summary}" for name, (_, summary) in SUBCOMMANDS.items()]
    parser = Parser(
        "citadels",
        description="Play Citadels against the computer. At the prompt, type help.",
        epilog="\n".join(["other commands, each with its own --help:", *others]),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"citadels {__version__}")
    add = parser.add_argument_group("a new game").add_argument
    add("--players", type=int, metavar="N", help=f"{MIN_PLAYERS} to {MAX_PLAYERS}; else asked for")
    add("--humans", type=int, metavar="N", help="how many people play (1), or 0 to watch")
    add("--seed", type=int, metavar="N", help="makes the game repeatable")
    add("--edition", metavar="classic|2016", help="the rules (classic)")
    add("--cast", metavar="NAME,...", help="a preset, random, or characters to put in")
    add("--uniques", metavar="NAME,...", help="the purple districts, random, or +NAME to add one")
    add("--cards", metavar="FILE", help="a card table of your own")
    add_opening_options(parser, "a save or a scenario")
    add = parser.add_argument_group("any game").add_argument
    add(
        "--bots",
        metavar="BOT,...",
        help="random, easy, normal (default), hard, FILE.py:Class or module:Class; "
        "one for all, or one each",
    )
    add("--names", metavar="NAME,...", help="the people's names")
    add("--plugin", action="append", default=[], metavar="FILE.py", help="cards of your own")
    add("--auto", action="store_true", help="run on to each decision without t")
    add("--debug", action="store_true", help="show the computer's hands")
    add("--plain", action="store_true", help="no colour, line editing, pauses or confirmations")
    return parser


def _names(given: str | None) -> list[str]:
    names = [] if given is None else [" ".join(safe(name).split()) for name in given.split(",")]
    for name in names:
        if not fold(name) or len(name) > MAX_NAME:
            raise InputError(f"--names: a name has 1 to {plural(MAX_NAME, 'character')}.")
        if name.isdecimal() or Names([Seat(None)] * MAX_PLAYERS).find(name) is not None:
            raise InputError(f"--names: {quoted(name)} would be taken for a seat's number.")
        if [fold(other) for other in names].count(fold(name)) > 1:
            raise InputError(f"--names: two people are called {quoted(name)}.")
    return names


def play(arguments: list[str]) -> int:
    """Play as a command line asks, and give the exit status."""
    options = read_options(arguments)
    with closing(open_prompt(plain=options.plain)) as prompt:
        open_shell(options, prompt).run()
    return 0


def open_shell(options: argparse.Namespace, prompt: Prompt) -> CitadelsShell:
    """Make the shell that the options ask for, with its game if they settle that."""
    host = Host(options)
    for warning in host.warnings:
        print(f"Warning: {safe(warning)}", file=sys.stderr)
    shell = CitadelsShell(host, prompt)
    shell.open_as_asked(options)
    return shell


def play_from_answer(prompt: Prompt, answer: str) -> int:
    """Play with no options, when the opening question has already been put and answered."""
    open_shell(read_options([]), prompt).run(answer)
    return 0
