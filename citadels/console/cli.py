"""The commands that open the prompt: a game, the tutorial, the daily game and the puzzles."""

import argparse
from collections.abc import Callable
from contextlib import closing

from citadels.common.command_line import Parser
from citadels.common.record.journal import Journal
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.shell import open_prompt
from citadels.console.options import read_options
from citadels.console.reports.scene import open_screen
from citadels.console.shell import CitadelsShell, open_host


def play(arguments: list[str]) -> int:
    """Play as a command line asks, and give the exit status."""
    return _run(read_options(arguments), CitadelsShell.open_as_asked)


def play_from_answer(prompt: Prompt, answer: str) -> int:
    """Play with no options, when the opening question has already been put and answered."""
    open_shell(read_options([]), prompt).run(answer)
    return 0


def tutorial(arguments: list[str]) -> int:
    """Run `citadels tutorial`, and then the game that it leads into."""
    from citadels.console.tutorial import teach
    from citadels.presenting.lessons import LESSONS

    parser = Parser("citadels tutorial", description="Learn the game by playing.")
    numbers = range(1, len(LESSONS) + 1)
    parser.add_argument("lesson", nargs="?", type=int, choices=numbers, default=1, help="start at")
    parser.add_argument("--plain", action="store_true", help="no colour, line editing or pauses")
    options = parser.parse_args(arguments)
    with closing(open_prompt(plain=options.plain)) as prompt:
        first_game = teach(prompt, open_screen(prompt), options.lesson)
        return play_from_answer(prompt, first_game) if first_game else 0


def daily(arguments: list[str]) -> int:
    """Run `citadels daily`."""
    parser = _parser("daily", "Play the game that everyone plays today.")
    parser.add_argument("--date", default="", metavar="YYYY-MM-DD", help="another day's game")
    parser.add_argument("--auto", action="store_true", help="run on without t, as a terminal does")
    options = read_options([], parser.parse_args(arguments))
    return _run(options, lambda shell: shell.start_daily(options.date))


def puzzle(arguments: list[str]) -> int:
    """Run `citadels puzzle`."""
    from citadels.console.puzzles import puzzle_lines

    parser = _parser("puzzle", "Find the sure win in a game's last round.")
    add = parser.add_mutually_exclusive_group().add_argument
    add("number", nargs="?", default="", metavar="N", help="which one (your next unsolved)")
    add("--list", action="store_true", help="print a line for each puzzle")
    options = read_options([], parser.parse_args(arguments))
    if options.list:
        print(*puzzle_lines(Journal("citadels").solved("".join(options.names[:1]))), sep="\n")
        return 0
    return _run(options, lambda shell: shell.start_puzzle(options.number))


def open_shell(options: argparse.Namespace, prompt: Prompt) -> CitadelsShell:
    """Make the shell that the options ask for, with its game if they settle that."""
    shell = CitadelsShell(open_host(options), prompt)
    shell.open_as_asked()
    return shell


def _parser(command: str, description: str) -> Parser:
    parser = Parser(f"citadels {command}", description=description)
    parser.add_argument("--name", "--names", dest="names", metavar="NAME", help="for the record")
    parser.add_argument("--plain", action="store_true", help="no colour, line editing or pauses")
    return parser


def _run(options: argparse.Namespace, start: Callable[[CitadelsShell], None]) -> int:
    with closing(open_prompt(plain=options.plain)) as prompt:
        shell = CitadelsShell(open_host(options), prompt)
        start(shell)
        shell.run()
    return 0
