"""`citadels replay FILE`: stepping through a saved game from its start."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Final

from citadels.common.command_line import Parser, own_command
from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.record.journal import Journal
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.shelf import Shelf
from citadels.common.terminal.shell import open_prompt
from citadels.common.text import did_you_mean, listed, quoted
from citadels.console.commands import split_command
from citadels.console.options import read_options
from citadels.console.parser.writing import Commands
from citadels.console.reports.coaching import show_hint, typed_as
from citadels.console.reports.scene import open_screen
from citadels.console.shell import CitadelsShell, open_host
from citadels.console.viewer import Viewer
from citadels.plugin.loader import load_plugins
from citadels.presenting.narration import pick_lines
from citadels.presenting.reports import occasion
from citadels.table.recording import Recording, WayOn

_STEPPING: Final = ("t", "next", "back", "auto")
_HELP: Final = (
    "Type t (or Enter) for a step, next for a round, back, round N, auto for all, or quit."
)
_MORE_HELP: Final = "hint advises on the next decisions, and play takes over from here."


def main(argv: list[str]) -> int:
    """Run `citadels replay` with the arguments that follow it, and give the exit status."""
    parser = Parser("citadels replay", description="Step through a saved game from its start.")
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help="a save, or an autosave's number (the latest)")
    add("--auto", action="store_true", help="run to the end without t")
    add("--plugin", action="append", default=[], metavar="FILE.py", help="cards that it needs")
    add("--plain", action="store_true", help="no colour or line editing")
    options = parser.parse_args(argv)
    load_plugins(options.plugin)
    recording = Recording.load(_save_named(options.file))
    with closing(open_prompt(plain=options.plain)) as prompt:
        way_on = Projector(recording, prompt).run(to_the_end=options.auto)
        if way_on is not None:
            host = open_host(read_options([], Namespace(plugin=options.plugin)))
            shell = CitadelsShell(host, prompt)
            shell.take_over(shell.host.branch(*way_on))
            shell.run()
    return 0


def _save_named(name: str | None) -> str | Path:
    shelf = Shelf("citadels")
    if name is not None:
        entry = shelf.find(name)
        return entry.path if entry else name
    entries = shelf.entries()
    if not entries:
        raise InputError(
            f"There is no autosave to replay. Name a save: {own_command('replay', 'FILE')}"
        )
    return max(entries, key=lambda entry: entry.time).path


class Projector(Viewer):
    """Shows a recording."""

    table: Recording

    def __init__(self, recording: Recording, prompt: Prompt) -> None:
        super().__init__(recording, prompt, open_screen(prompt))
        self._at = 0
        self._commands = [*_STEPPING, "round", *self.looks, "hint", "play", "help", "quit"]
        self._help = [_HELP, f"At any step you can look with {listed(self.looks, 'or')}."]
        self._help += [_MORE_HELP] * prompt.terminal
        prompt.complete, prompt.status = self.completions, self.status
        prompt.pinned = self.pinned_rows

    def run(self, *, to_the_end: bool) -> WayOn | None:
        """Show the start, or all of it, and obey lines until `quit`, or until `play` takes over."""
        self.introduce(loaded=True)
        for step in range(self.table.last + 1 if to_the_end else 1):
            self._tell_step(step)
        while True:
            try:
                command, argument = split_command(typed := self.prompt.read())
                if command == "quit":
                    return None
                if command == "play":
                    way_on = self.table.way_on(self._seat_named(argument))
                    self._unrate()
                    return way_on
                self.obey(typed)
            except InputError as error:
                self.screen.say(str(error))

    def introduce(self, *, loaded: bool) -> None:
        self.screen.say(*self._help, *self._preamble())

    def completions(self, typed: str) -> list[str]:
        return self._commands

    def status(self) -> str:
        return f" Replay | Step {self._at} of {self.table.last} "

    def obey(self, typed: str) -> None:
        command, argument = split_command(typed.strip() or "t")
        recording, at = self.table, self._at
        if command in self.looks:
            self.looks[command](argument)
        elif command == "hint":
            self._hint(self._seat_named(argument) if argument else self.you)
        elif command in ("back", "round"):
            step = max(at - 1, 0) if command == "back" else recording.start_of_round(argument)
            self.screen.say(f"Step {step}:")
            self._tell_step(step)
        elif command not in _STEPPING:
            if command != "help":
                guess = did_you_mean(command, self._commands)
                self.screen.say(f"A replay has no command {quoted(command)}.{guess}")
            self.screen.say(*self._help)
        elif at == recording.last:
            raise InputError("The record ends here. Type back or quit.")
        else:
            stops = {"t": at + 1, "next": recording.end_of_round(at + 1), "auto": recording.last}
            for step in range(at + 1, stops[command] + 1):
                self._tell_step(step)

    def _seat_named(self, argument: str) -> int | None:
        return self.scene().seat_named(argument) if argument else None

    def _unrate(self) -> None:
        """Help with a game that is still being played counts as help in it."""
        Journal("citadels").unrate(self.table.account())

    def _hint(self, asked_for: int | None) -> None:
        seat, advised = self.table.hints(asked_for)
        self._unrate()
        for turn, hint in advised:
            scene = self.scene()
            made = f", and played: {typed_as(scene, seat, turn)}" if turn.move else ""
            when = occasion(self.box, turn.position, seat)
            self.screen.say(line(f"{when}, {self.names[seat]} was asked{made}", tone="heading"))
            offers = Commands(self.box, self.names, seat, turn.position, turn.question)
            show_hint(scene, offers, hint)

    def _tell_step(self, step: int) -> None:
        self._at, recording, say = step, self.table, self.screen.say
        recording.go_to(step)
        self._refresh()
        if step == recording.last and recording.doubt:
            say(f"The rest of this game comes in one step. {recording.doubt}")
        update = self.look(self.you)
        for event, lines in self._narrator(update).each(update.events):
            say(*lines, *pick_lines(self.box, event))
        if update.over:
            say(*self._score(update), *self._ranking(update))
        elif step == recording.last:
            say("The game was saved here.")
