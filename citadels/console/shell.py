"""The shell, as Citadels fills it in: its opening question, its help, and the ways into a game."""

import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Final

from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.common.command_line import own_command
from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.shell import Shell, ShellCommand
from citadels.common.text import did_you_mean, listed, quoted, safe
from citadels.common.wizard import WizardStep
from citadels.console import OPENING_QUESTION, SUBCOMMANDS, commands
from citadels.console.commands import COMMANDS, OPENING_COMMANDS
from citadels.console.game_console import GameConsole
from citadels.console.options import read_options
from citadels.console.parser.words import whole_number
from citadels.console.replay_viewer import ReplayViewer, open_recorded
from citadels.console.reports.overview import show_hand, show_table
from citadels.console.reports.scene import open_screen
from citadels.presenting.reports import share_line
from citadels.table import wizard
from citadels.table.adapter import CitadelsTable
from citadels.table.hosting import Host

_WELCOME: Final = (
    "Type new to set up a game step by step, or a number of players from 2 to 8.",
    "New to the game? Type tutorial. There are also host, join, puzzle, daily and record.",
)
_WHAT_NEXT: Final = "Type review to go over it, again for a rematch, new, record or quit."


def open_host(options: Namespace) -> Host:
    """Make the host of some options, and tell what looks wrong in their card table."""
    host = Host(options)
    for warning in host.warnings:
        print(f"Warning: {safe(warning)}", file=sys.stderr)
    return host


class CitadelsShell(Shell[GameConsole, Host]):
    """Plays the tables that a host sets up."""

    game = "citadels"
    opening_question = OPENING_QUESTION
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)

    def __init__(self, host: Host, prompt: Prompt) -> None:
        super().__init__(host, prompt, open_screen(prompt))
        self._retried: tuple[CitadelsTable, object] | None = None  # A finished game, and its retry.
        self.errands |= {
            "retry": ShellCommand("retry N", "goes back to a decision of the review", self._retry),
            "puzzle": ShellCommand(
                "puzzle [N]", "opens a puzzle, or with list all", self.start_puzzle
            ),
            "daily": ShellCommand("daily [DATE]", "plays the game of the day", self.start_daily),
        }

    def start(self, players: int) -> None:
        super().start(players)
        self.screen.say(*self.host.left_out)

    def start_daily(self, typed: str) -> None:
        """Begin the game of today, or of the date that was typed."""
        try:
            day = date.fromisoformat(typed.removeprefix("--date").strip(" =") or f"{date.today()}")
        except ValueError:
            raise InputError(f"{quoted(typed)} is not a date, such as 2025-12-31.") from None
        table = self.host.daily_table(day, auto=self.prompt.terminal)
        self.begin(self._console_of(table), origin="daily")
        self.screen.say(line(f"This is the daily game of {day}.", tone="heading"))

    def start_puzzle(self, typed: str) -> None:
        """Open the puzzle with this number, or else the next that is not solved."""
        from citadels.console.puzzles import PuzzleConsole, next_puzzle, puzzle_lines
        from citadels.table.puzzles import PuzzleTable, find_puzzle

        name, last = "".join(self.host.options.names[:1]), self.console
        solved, at = self.journal.solved(name), last.puzzle if last else 0
        if typed.lower().lstrip("-") == "list":
            self.screen.say(*puzzle_lines(solved))
            return
        number = find_puzzle(typed) if typed else next_puzzle(solved, after=at)
        if number is None:
            self.screen.say("You have solved every puzzle. Here is the first again.")
        journal = self.journal if self.remembers else None
        console = PuzzleConsole(PuzzleTable(number or 1, name), self.prompt, self.screen, journal)
        console.spoilt = isinstance(last, PuzzleConsole) and last.spoilt and at == number
        self.begin(console)

    def take_over(self, table: CitadelsTable) -> None:
        """Play on, as a new game, from some point of another."""
        self.begin(console := self._console_of(table), loaded=True, origin="branch")
        if not self.prompt.terminal:
            show_table(console.scene())
            show_hand(console.scene(), console.your_seat())

    def _retry(self, typed: str) -> None:
        console = self.console
        if console is not None and console.puzzle:
            self.start_puzzle(str(console.puzzle))
            return
        if console and isinstance(console.table, CitadelsTable) and console.table.is_over():
            finished = console.table
        elif console is not None and self._retried and self._retried[1] is console.table:
            finished = self._retried[0]
        else:
            raise InputError("retry goes back to a decision in the review of a finished game.")
        if (number := whole_number(typed)) is None:
            raise InputError("Say which decision of the review to go back to, as in: retry 1")
        table = self.host.retry(finished, number)
        self._retried = finished, table
        self.screen.say(line(f"Back to decision {number}, in a new game.", tone="heading"))
        self.take_over(table)

    def _open_recorded(self, number: str, *, free: bool) -> None:
        recording = open_recorded(number)
        if not free:
            command = own_command("replay", "--game", number)
            raise InputError(f"You are at a table. In another window, run: {command}")
        self.screen.say(
            line(f"Game {number} of the record. quit leaves its replay.", tone="heading")
        )
        try:
            way_on = ReplayViewer(recording, self.prompt).run(to_the_end=False)
        finally:
            self.take_the_prompt()
            self.prompt.repin()
        if way_on is not None:
            self.take_over(self.host.branch(*way_on))

    def _again(self, argument: str) -> None:
        if self.console is not None and self.console.puzzle:
            self._retry("")
        else:
            super()._again(argument)

    def _welcome(self) -> None:
        tips = [line(tip, tone="hint", hang=0) for tip in _WELCOME]
        self.screen.say(line("CITADELS", tone="heading"), *tips)
        super()._welcome()

    def _conclude(self, console: GameConsole, *, first_time: bool) -> None:
        if self.prompt.terminal and console.is_kept:
            self.screen.say(line(_WHAT_NEXT, tone="hint", hang=0))
        table = console.table
        if first_time and isinstance(table, CitadelsTable) and (day := self.host.day_of(table)):
            self.screen.say(line(share_line(day, console.now.position), tone="heading"))

    def _host_for(self, words: Sequence[str], options: Namespace) -> Host:
        return open_host(read_options(words, options))

    def _console_of(self, table: Any) -> GameConsole:
        return GameConsole(table, self.prompt, self.screen)

    def _topics(self, chosen: Mapping[str, str]) -> Sequence[WizardStep]:
        return wizard.topics(chosen)

    def _command_of(self, typed: str) -> tuple[str, str]:
        return commands.split_command(typed)

    def _explain(self, command: str, topic: str) -> bool:
        edition = self.console.info.edition if self.console else self.host.edition
        return commands.show_manual(command, topic, edition, self.screen)

    def _obey_before_the_game(self, command: str, typed: str) -> None:
        if (players := whole_number(typed.lower().removesuffix("players").strip())) is not None:
            self.start(players)
        elif command == "tutorial":
            from citadels.console.tutorial import teach

            try:
                first_game = teach(self.prompt, self.screen)
            finally:
                self.take_the_prompt()
            if first_game:
                self.obey(first_game)
        elif command in SUBCOMMANDS and self.prompt.terminal:
            raise InputError(f"Type quit, and then run: {own_command(command)}")
        else:
            guess = "" if command in COMMANDS else did_you_mean(command, OPENING_COMMANDS)
            if command.isalpha() and command not in COMMANDS and not guess:
                self.screen.say(*commands.help_lines())
            cause = f"{quoted(typed)} is not a number of players.{guess} " if typed else ""
            others = listed([*["new"] * self.prompt.terminal, *OPENING_COMMANDS], "or")
            raise InputError(f"{cause}Type {MIN_PLAYERS} to {MAX_PLAYERS}, or else {others}.")

    def _opening_completions(self, typed: str) -> list[str]:
        return commands.completions(typed)
