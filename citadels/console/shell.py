"""The shell, as Citadels fills it in: its opening question, its help and its tables."""

from collections.abc import Sequence
from pathlib import Path

from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.shell import Shell
from citadels.common.text import did_you_mean, listed, quoted
from citadels.console import OPENING_QUESTION, commands
from citadels.console.commands import COMMANDS, OPENING_COMMANDS
from citadels.console.game_console import GameConsole
from citadels.console.parser.words import whole_number
from citadels.console.reports.scene import open_screen
from citadels.table.hosting import Host


class CitadelsShell(Shell[GameConsole]):
    """Plays the tables that a host sets up."""

    game = "citadels"
    opening_question = OPENING_QUESTION
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)

    def __init__(self, host: Host, prompt: Prompt) -> None:
        super().__init__(prompt, open_screen(prompt.terminal))
        self._host = host

    def start(self, players: int) -> None:
        super().start(players)
        self.screen.say(*self._host.left_out)

    def _deal(self, players: int) -> GameConsole:
        return GameConsole(self._host.new_table(players), self.prompt, self.screen)

    def _welcome(self) -> None:
        tip = "New to the game? Type tutorial. Tables of 2, 3 and 8 work too."
        self.screen.say(line("CITADELS", tone="heading"), line(tip, tone="hint", hang=0))
        super()._welcome()

    def _open(self, name: str | Path) -> GameConsole:
        table = self._host.load_table(name, overriding=self.console is None)
        return GameConsole(table, self.prompt, self.screen)

    def _command_of(self, typed: str) -> tuple[str, str]:
        return commands.split_command(typed)

    def _explain(self, command: str, topic: str) -> bool:
        edition = self.console.box.edition if self.console else self._host.edition
        return commands.show_manual(command, topic, edition, self.screen)

    def _obey_before_the_game(self, command: str, typed: str) -> None:
        if (players := whole_number(typed.lower().removesuffix("players").strip())) is not None:
            self.start(players)
        elif command == "tutorial":
            from citadels.console.tutorial import teach

            teach(self.prompt, self.screen)
            self.take_the_prompt()
        else:
            guess = "" if command in COMMANDS else did_you_mean(command, OPENING_COMMANDS)
            if command.isalpha() and command not in COMMANDS and not guess:
                self.screen.say(*commands.help_lines())
            cause = f"{quoted(typed)} is not a number of players.{guess} " if typed else ""
            others = listed(OPENING_COMMANDS, "or")
            raise InputError(f"{cause}Type {MIN_PLAYERS} to {MAX_PLAYERS}, or else {others}.")

    def _opening_completions(self, typed: str) -> list[str]:
        return commands.completions(typed)

    def _needs(self) -> Sequence[str]:
        return self._host.needs
