"""The commands that only Citadels has at a keyboard."""

from collections.abc import Callable
from contextlib import closing
from typing import Final

from citadels.common.command_line import Parser
from citadels.common.record.journal import Journal
from citadels.common.terminal.program import Program
from citadels.common.terminal.shell import open_prompt
from citadels.console import replay
from citadels.console.options import read_options
from citadels.console.reports import info
from citadels.console.reports.scene import open_screen
from citadels.console.shell import CitadelsShell


def tutorial(program: Program, arguments: list[str]) -> int:
    """Run `citadels tutorial`, and then the game that it leads into."""
    from citadels.console.tutorial import teach
    from citadels.presenting.lessons import LESSONS

    parser = Parser("citadels tutorial", description="Learn the game by playing.")
    numbers = range(1, len(LESSONS) + 1)
    parser.add_argument("lesson", nargs="?", type=int, choices=numbers, default=1, help="start at")
    parser.add_argument("--plain", action="store_true", help="no colour, line editing or pauses")
    options = parser.parse_args(arguments)
    with closing(open_prompt(plain=options.plain)) as prompt:
        if first_game := teach(prompt, open_screen(prompt), options.lesson):
            CitadelsShell(program, read_options([]), prompt).run(first_game)
    return 0


def daily(program: Program, arguments: list[str]) -> int:
    """Run `citadels daily`."""
    parser = _parser("daily", "Play the game that everyone plays today.")
    parser.add_argument("--date", default="", metavar="YYYY-MM-DD", help="another day's game")
    parser.add_argument("--auto", action="store_true", help="run on without t, as a terminal does")
    options = read_options([], parser.parse_args(arguments))
    return CitadelsShell.play(program, options, lambda shell: shell.start_daily(options.date))


def puzzle(program: Program, arguments: list[str]) -> int:
    """Run `citadels puzzle`."""
    from citadels.console.puzzles import puzzle_lines

    parser = _parser("puzzle", "Find the sure win in a game's last round.")
    add = parser.add_mutually_exclusive_group().add_argument
    add("number", nargs="?", default="", metavar="N", help="which one (your next unsolved)")
    add("--list", action="store_true", help="print a line for each puzzle")
    options = read_options([], parser.parse_args(arguments))
    if options.list:
        print(
            *puzzle_lines(Journal(CitadelsShell.game.name).solved("".join(options.names[:1]))),
            sep="\n",
        )
        return 0
    return CitadelsShell.play(program, options, lambda shell: shell.start_puzzle(options.number))


def _parser(command: str, description: str) -> Parser:
    parser = Parser(f"citadels {command}", description=description)
    parser.add_argument("--name", "--names", dest="names", metavar="NAME", help="for the record")
    parser.add_argument("--plain", action="store_true", help="no colour, line editing or pauses")
    return parser


COMMANDS: Final[dict[str, Callable[[Program, list[str]], int]]] = {
    "tutorial": tutorial,
    "daily": daily,
    "puzzle": puzzle,
    "cards": lambda _program, arguments: info.main(arguments),
    "replay": replay.main,
}
