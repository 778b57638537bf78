"""The prompt's loop, for both games: the opening question, files, autosaves and leaving."""

import os
import time
from abc import ABC, abstractmethod
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any, ClassVar, Final, Generic, TypeVar

from citadels.common.command_line import own_command
from citadels.common.errors import BotError, InputError, PluginError
from citadels.common.files.autosave import Autosaves, Entry, keep_failed_game
from citadels.common.files.documents import SUBCOMMAND_OF, write_save
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import file_label
from citadels.common.lines import line
from citadels.common.terminal.completion import complete_file_name
from citadels.common.terminal.console import Console
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.terminal.screen import Screen
from citadels.common.text import quoted

C = TypeVar("C", bound=Console[Any, Any, Any])

_FORCE: Final = "--force"


def open_prompt(*, plain: bool = False) -> Prompt:
    """Make the best prompt that the input, the output and `--plain` allow."""
    if plain or not on_terminal():
        return Prompt()
    if os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        prompt = Prompt(terminal=True)
        prompt.watch_for_suspension()
        return prompt
    from citadels.common.terminal.editor import TerminalPrompt

    return TerminalPrompt()


class Shelf:
    """A game's autosaves, numbered for `load`."""

    def __init__(self, game: str) -> None:
        self.autosaves = Autosaves(game, terminal=on_terminal())
        self.listed: list[Entry] = []  # As they were last shown.

    def lines(self) -> list[str]:
        """List the autosaves, latest first, by the numbers that `find` takes."""
        self.listed = self.entries()
        if not self.listed:
            return ["There are no autosaves yet."]
        rows = [
            f"{number:>2}. {time.strftime('%Y-%m-%d %H:%M', time.localtime(entry.time))}  "
            f"{entry.summary}{' (piped)' * (entry.pool == 'piped')}"
            for number, entry in enumerate(self.listed, 1)
        ]
        return [
            *rows,
            f"Open one with 'load NUMBER'. They are in {file_label(self.autosaves.folder)}.",
        ]

    def find(self, name: str) -> Entry | None:
        """Find the autosave that `load NUMBER` means. None means that `name` is a file's."""
        if not name:
            raise InputError("Say what to load: load FILE, or load NUMBER from the list in 'saves'")
        if not (name.isascii() and name.isdigit() and len(name) < 4) or os.path.exists(name):
            return None
        entries = self.listed or self.entries()
        if not 1 <= int(name) <= len(entries):
            raise InputError(f"There is no autosave {quoted(name)}. Type 'saves' for the list.")
        return entries[int(name) - 1]

    def entries(self) -> list[Entry]:
        """List the unfinished games and then the finished ones, each latest first."""
        return self.autosaves.listing() + self.autosaves.listing(finished=True)


class Shell(ABC, Generic[C]):
    """All that happens at one prompt, through any number of games."""

    game: ClassVar[str]
    opening_question: ClassVar[str]
    table_sizes: ClassVar[Sequence[int]]

    def __init__(self, prompt: Prompt, screen: Screen) -> None:
        self.prompt, self.screen = prompt, screen
        self.console: C | None = None
        self.leaving = False
        self._shelf = Shelf(self.game)
        self._kept = self._at_risk = False
        self.take_the_prompt()

    def take_the_prompt(self) -> None:
        """Have the prompt complete, sum up and guard this shell's game."""
        self.prompt.complete, self.prompt.status = self._completions, self._status
        self.prompt.keeper = lambda: self.console.keeper if self.console else ""

    def begin(self, console: C, entry: Entry | None = None, *, loaded: bool = False) -> None:
        """Take up a game. `entry` is the autosave that it was loaded from."""
        self.prompt.hide_secrets()
        self.console, self._shelf.listed = console, []
        self._kept = self._at_risk = False
        self.prompt.hide_secrets()
        opened = render_json(console.table.document()).encode(errors="replace")
        self._shelf.autosaves.start(blake2b(opened, digest_size=6).hexdigest(), entry)
        with self._faults_told():
            console.introduce(loaded=loaded)

    def load(self, name: str | Path, entry: Entry | None = None) -> None:
        """Open a file. `entry` is given if it is an autosave."""
        self.begin(self._open(name), entry, loaded=True)

    def resume(self) -> None:
        """Open the latest unfinished game."""
        entry = self._shelf.autosaves.latest()
        if entry is None:
            of_catan = " of Catan" * (self.game == "catan")
            raise InputError(f"There is no unfinished game{of_catan} to continue.")
        self.load(entry.path, entry)

    def open_as_asked(self, options: Namespace) -> None:
        """Take up the game that a command line settles, or refuse what no table would suit."""
        if options.resume:
            self.resume()
        elif options.load is not None:
            self.load(options.load)
        elif options.players is not None:
            self.start(options.players)
        else:
            for players in self.table_sizes[:-1]:
                with suppress(InputError):
                    self._deal(players)
                    return
            self._deal(self.table_sizes[-1])

    def start(self, players: int) -> None:
        """Begin a new game."""
        self.begin(self._deal(players))

    def run(self, first_line: str | None = None) -> None:
        """Obey lines until `quit`. `first_line` answers an opening question already put."""
        if self.console is None and self.prompt.terminal:
            self._welcome()
        try:
            if first_line is not None:
                self.obey(first_line)
            while not self.leaving:
                self.ask()
                if not self.leaving:
                    self.obey()
        finally:
            with closing(self._shelf.autosaves) as autosaves, suppress(OSError):
                self.prompt.hide_secrets()
                if self.prompt.terminal and self._kept:
                    way_back = [*SUBCOMMAND_OF[self.game], *autosaves.way_back(), *self._needs()]
                    # Never wrapped, so that it can be copied.
                    Screen().say(f"To play on, run: {own_command(*way_back)}")

    def ask(self) -> None:
        """Bring the game to its next prompt, autosave it, and put its question."""
        console = self.console
        if console is None:
            self.screen.say(line(self.opening_question, tone="question"))
            return
        if console.changed:
            with self._faults_told():
                console.catch_up()
            if console.people:
                self._autosave(console)
        with self._faults_told():
            console.ask()

    def obey(self, typed: str | None = None) -> None:
        """Carry out a line, by default the next one typed, or say why not."""
        with self._faults_told():
            typed = self._read() if typed is None else typed
            command, argument = self._command_of(typed)
            if command in ("quit", "load") and self.prompt.terminal and self._at_risk:
                self._at_risk = False
                cause = "This game could not be autosaved."
                raise InputError(f"{cause} Use 'save FILE', or '{command}' again.")
            if command == "quit":
                self.leaving = True
            elif command == "saves":
                self.screen.say(*self._shelf.lines())
            elif command == "load":
                entry = self._shelf.find(argument)
                self.load(entry.path if entry else argument, entry)
            elif self._explain(command, argument):
                pass
            elif self.console is None and command == "continue":
                self.resume()
            elif self.console is None:
                self._obey_before_the_game(command, typed.strip())
            elif command == "save":
                self._save(self.console, argument)
            else:
                self.console.obey(typed)

    def _welcome(self) -> None:
        if unfinished := self._shelf.autosaves.latest():
            advice = "Type continue to resume it, as the option --continue does."
            self.screen.say(line(f"You have an unfinished game: {unfinished.summary}.", hang=0))
            self.screen.say(line(advice, tone="hint", hang=0))

    def _autosave(self, console: C) -> None:
        autosaves, over = self._shelf.autosaves, console.table.is_over()
        if console.played:
            autosaves.note_played()
        saved = autosaves.save(console.table.document(), finished=over)
        self._kept, self._at_risk = saved and not over, not (saved or over)

    def _save(self, console: C, argument: str) -> None:
        name, words = argument, argument.lower().split()
        force = _FORCE in words[:1] + words[-1:]
        if force:
            name = name[len(_FORCE) :] if words[0] == _FORCE else name[: -len(_FORCE)]
        if not name.strip():
            raise InputError("Say where to save: save FILE")
        path = write_save(name, console.table.document(), force)
        self._at_risk = False
        self.screen.say(f"Game saved to {file_label(path)}.")
        if console.table.is_shortened():
            self.screen.say("To fit in 5 MB, it leaves out long card texts, the history or both.")

    @contextmanager
    def _faults_told(self) -> Iterator[None]:
        """Tell of a refusal, or of a failure in a user's code, and keep the prompt open."""
        try:
            yield
        except InputError as error:
            self.screen.say(*str(error).split("\n"))
            if isinstance(error, PluginError):
                self.screen.say("Save or quit, mend the plugin, and start the program again.")
        except BotError as error:
            assert self.console is not None
            self.console.stalled = True  # The game stops at its decision, and `t` asks it again.
            self.screen.say(*str(error).split("\n"))
            with self._faults_told():
                path = keep_failed_game(render_json(self.console.table.document()))
                self.screen.say(f"This save reproduces it: {path}")

    def _completions(self, typed: str) -> list[str]:
        with suppress(PluginError):
            complete = self.console.completions if self.console else self._opening_completions
            return complete_file_name(typed) or complete(typed)
        return []

    def _status(self) -> str:
        with suppress(PluginError):
            return self.console.status() if self.console else ""
        return ""

    # What a game supplies

    @abstractmethod
    def _deal(self, players: int) -> C:
        """Make the console for a new game."""

    @abstractmethod
    def _open(self, name: str | Path) -> C:
        """Make the console for a file's game."""

    @abstractmethod
    def _command_of(self, typed: str) -> tuple[str, str]:
        """Give a line's command, and the rest as typed."""

    @abstractmethod
    def _explain(self, command: str, topic: str) -> bool:
        """Answer a command such as `help`, which needs no game, and tell whether it was one."""

    @abstractmethod
    def _obey_before_the_game(self, command: str, typed: str) -> None:
        """Take any other answer to the opening question."""

    @abstractmethod
    def _opening_completions(self, typed: str) -> list[str]:
        """List whole lines that `typed` may become, at the opening question."""

    def _read(self) -> str:
        return self.prompt.read()

    def _needs(self) -> Sequence[str]:
        """Give the options that it takes to load the game again."""
        return ()
