"""The prompt's loop: the opening question, files, autosaves and leaving."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citadels.catalog.adapters import PluginError
from citadels.catalog.casts import MAX_PLAYERS, MIN_PLAYERS
from citadels.catalog.plugins import left_out
from citadels.common.autosave import Entry
from citadels.common.errors import InputError
from citadels.common.failures import keep_failed_game
from citadels.common.prompt import Prompt
from citadels.common.reading import file_label
from citadels.common.save_commands import Shelf, save_target
from citadels.common.text import did_you_mean, listed, quoted
from citadels.console import OPENING_QUESTION
from citadels.console.briefing import status_line
from citadels.console.commands import COMMANDS, help_lines, show_manual, split_command
from citadels.console.completing import OPENING_COMMANDS, completions
from citadels.console.game_console import GameConsole
from citadels.console.host import Host
from citadels.console.match import Match
from citadels.console.opening import introduce, reintroduce, welcome
from citadels.console.screen import Screen, open_screen
from citadels.console.words import whole_number
from citadels.players.user_bots import BotError
from citadels.storage.saves import is_shortened, save_document, save_sitting, save_text
from citadels.storage.sitting import Sitting


class Session:
    """All that happens at one prompt, through any number of games."""

    def __init__(self, host: Host, prompt: Prompt) -> None:
        self._host = host
        self._prompt = prompt
        self._screen = open_screen(prompt.terminal)
        self._shelf = Shelf("citadels")
        self._console: GameConsole | None = None
        self._leaving = False
        self._take_the_prompt()
        prompt.keeper = self._keeper

    @property
    def match(self) -> Match | None:
        """The game being played, once there is one."""
        return self._console.match if self._console else None

    def start(self, players: int) -> None:
        """Deal a new game."""
        match = self._host.new_match(players)
        self._take_up(match, None)
        introduce(match, self._screen)
        self._screen.say_all(left_out(match.rules))

    def load(self, name: str | Path, entry: Entry | None = None) -> None:
        """Open a save or a scenario. `entry` is given if the file is an autosave."""
        match = self._host.load_match(name, overriding=self._console is None)
        self._take_up(match, entry)
        reintroduce(match, self._screen)

    def resume(self) -> None:
        """Open the latest unfinished game."""
        entry = self._shelf.autosaves.latest()
        if entry is None:
            raise InputError("There is no unfinished game to continue.")
        self.load(entry.path, entry)

    def run(self, first_line: str | None = None) -> None:
        """Obey lines until `quit`. `first_line` answers an opening question already put."""
        if self._console is None and self._prompt.terminal:
            welcome(self._screen, self._shelf.autosaves.latest())
        try:
            if first_line is not None:
                self.obey(first_line)
            while not self._leaving:
                self.ask()
                self.obey()
        finally:
            if self._prompt.terminal:
                with suppress(OSError):
                    self._prompt.hide_secrets()
                    Screen().say_all(self._shelf.way_back())  # Never wrapped, for copying.
            self._shelf.autosaves.close()

    def ask(self) -> None:
        """Bring the game to its next prompt, autosave it, and put its question."""
        console = self._console
        if console is None:
            self._screen.say(OPENING_QUESTION, "question")
            return
        match = console.match
        if console.changed:
            with self._faults_told():
                console.catch_up()
            if match.people:
                document = save_document(match.sitting)
                self._shelf.autosave(document, finished=match.game.over, played=match.played)
        with self._faults_told():
            console.ask()

    def obey(self, line: str | None = None) -> None:
        """Carry out a line, by default the next one typed, or say why not."""
        with self._faults_told():
            self._obey(self._prompt.read() if line is None else line)

    @contextmanager
    def _faults_told(self) -> Iterator[None]:
        """Tell of a refusal, or of a failure in a user's code, and keep the prompt open."""
        try:
            yield
        except InputError as error:
            self._screen.say_all(str(error).split("\n"))
            if isinstance(error, PluginError):
                self._screen.say("Save or quit, mend the plugin, and start the program again.")
        except BotError as error:
            assert self.match is not None
            self._report(error, self.match)

    def _obey(self, line: str) -> None:
        command, argument = split_command(line)
        screen, match = self._screen, self.match
        edition = match.rules.edition if match else self._host.edition
        if show_manual(command, argument, edition, screen):
            return
        if command in ("quit", "load") and self._prompt.terminal:
            self._shelf.check_leaving(command)
        if command == "quit":
            self._leaving = True
        elif command == "saves":
            screen.say_all(self._shelf.lines())
        elif command == "load":
            entry = self._shelf.find(argument)
            self.load(entry.path if entry else argument, entry)
        elif self._console is None:
            self._obey_before_the_game(command, line.strip())
        elif command == "save":
            self._save(self._console.match.sitting, argument)
        else:
            self._console.obey(line)

    def _save(self, sitting: Sitting, argument: str) -> None:
        path = save_sitting(sitting, *save_target(argument))
        self._shelf.note_saved()
        self._screen.say(f"Game saved to {file_label(path)}.")
        if is_shortened(sitting):
            self._screen.say("To fit in 5 MB, it leaves out long card texts, the history or both.")

    def _obey_before_the_game(self, command: str, line: str) -> None:
        if (players := whole_number(line.lower().removesuffix("players").strip())) is not None:
            self.start(players)
        elif command == "continue":
            self.resume()
        elif command == "tutorial":
            from citadels.console.tutorial import teach

            teach(self._prompt, self._screen)
            self._take_the_prompt()
        else:
            guess = "" if command in COMMANDS else did_you_mean(command, OPENING_COMMANDS)
            if command.isalpha() and command not in COMMANDS and not guess:
                self._screen.say_all(help_lines())
            cause = f"{quoted(line)} is not a number of players.{guess} " if line else ""
            others = listed(OPENING_COMMANDS, "or")
            raise InputError(f"{cause}Type {MIN_PLAYERS} to {MAX_PLAYERS}, or else {others}.")

    def _keeper(self) -> str:
        match = self.match
        shared = match is not None and len(match.people) > 1 and not match.game.over
        return match.names[match.your_seat()] if match and shared else ""

    def _take_the_prompt(self) -> None:
        self._prompt.complete, self._prompt.status = self._completions, self._status

    def _completions(self, typed: str) -> list[str]:
        with suppress(PluginError):
            return completions(self.match, typed)
        return []

    def _status(self) -> str:
        with suppress(PluginError):
            return status_line(self.match) if self.match else ""
        return ""

    def _take_up(self, match: Match, entry: Entry | None) -> None:
        self._prompt.hide_secrets()
        self._console = GameConsole(match, self._prompt, self._screen)
        needs = self._host.options_for(match.sitting)
        self._shelf.take_up(save_document(match.sitting), entry, needs)
        self._prompt.hide_secrets()

    def _report(self, error: BotError, match: Match) -> None:
        """Tell of a failed bot, and stop at its decision: `t` asks it again."""
        assert self._console is not None
        self._console.stalled = True
        self._screen.say_all(str(error).split("\n"))
        try:
            path = keep_failed_game(save_text(match.sitting))
        except InputError as failure:
            self._screen.say(str(failure))
        else:
            self._screen.say(f"This save reproduces it: {path}")
