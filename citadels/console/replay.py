"""`citadels replay FILE`: stepping through a saved game from its start."""

from __future__ import annotations

from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Final

from citadels.catalog.plugins import load_plugins
from citadels.common.errors import InputError
from citadels.common.invocation import own_command
from citadels.common.options import Parser
from citadels.common.prompt import Prompt, open_prompt
from citadels.common.save_commands import Shelf
from citadels.common.text import did_you_mean, listed, quoted
from citadels.console.commands import split_command
from citadels.console.looking import LOOKS
from citadels.console.match import Match
from citadels.console.opening import cast_lines
from citadels.console.recording import Recording
from citadels.console.scores import final_score
from citadels.console.screen import open_screen
from citadels.engine.history import WHY_NO_REPLAY
from citadels.storage.saves import load_sitting
from citadels.storage.sitting import Sitting

_STEPPING: Final = ("t", "next", "back", "auto")
_COMMANDS: Final = (*_STEPPING, "round", *LOOKS, "help", "quit")
_HELP: Final = (
    "Type t (or Enter) for a step, next for a round, back, round N, auto for all, or quit.",
    f"At any step you can look with {listed(LOOKS, 'or')}.",
)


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
    sitting = load_sitting(_save_named(options.file))
    with closing(open_prompt(plain=options.plain)) as prompt:
        Projector(sitting, prompt).run("auto" if options.auto else "")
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


class Projector:
    """Shows a recording. Only a finished game gives its secrets away."""

    def __init__(self, sitting: Sitting, prompt: Prompt) -> None:
        self._recording = Recording(sitting.game)
        self._finished = sitting.game.over
        # Whoever replays a game of several people may be any of them.
        watching = sitting.bots.count(None) > 1
        bots = [(bot or "person") if watching else bot for bot in sitting.bots]
        self._sitting = replace(sitting, bots=bots, debug=self._finished)
        self._prompt = prompt
        self._screen = open_screen(prompt.terminal)
        self._screen.use_cards(sitting.game.state.rules.deck)
        self._at = 0
        prompt.complete = lambda _typed: _COMMANDS
        prompt.status = lambda: f" Replay | Step {self._at} of {self._recording.last} "

    def run(self, line: str) -> None:
        """Show the start, and obey `line`, if given, and then those typed, until `quit`."""
        self._screen.say_all([*_HELP, *cast_lines(self._sitting.game.state.rules)])
        self._tell_step()
        if line and self._recording.last:
            self._obey(*split_command(line))
        while True:
            try:
                command, argument = split_command(self._prompt.read())
                if command == "quit":
                    return
                self._obey(command or "t", argument)
            except InputError as error:
                self._screen.say(str(error))

    def _match(self) -> Match:
        return Match(replace(self._sitting, game=self._recording.game_at(self._at)), {})

    def _obey(self, command: str, argument: str) -> None:
        if command in LOOKS:
            LOOKS[command](self._match(), self._screen, argument)
        elif command in ("back", "round"):
            back = max(self._at - 1, 0)
            self._at = back if command == "back" else self._recording.start_of_round(argument)
            self._screen.say(f"Step {self._at}:")
            self._tell_step()
        elif command in _STEPPING:
            self._go_on(command)
        else:
            if command != "help":
                guess = did_you_mean(command, _COMMANDS)
                self._screen.say(f"A replay has no command {quoted(command)}.{guess}")
            self._screen.say_all(_HELP)

    def _go_on(self, command: str) -> None:
        recording = self._recording
        if self._at == recording.last:
            raise InputError("The record ends here. Type back or quit.")
        stop = {"t": self._at + 1, "next": recording.end_of_round(self._at + 1)}
        while self._at < stop.get(command, recording.last):
            self._at += 1
            self._tell_step()

    def _tell_step(self) -> None:
        match, screen, recording = self._match(), self._screen, self._recording
        if self._at == recording.last and not recording.exact:
            screen.say(f"The rest of this game comes in one step. {WHY_NO_REPLAY}")
        narrator = match.narrator(match.you)
        for event, lines in narrator.each(recording.events_of(self._at)):
            screen.say_all(lines)
            if self._finished and event.kind in ("pick", "set_aside"):
                screen.say(f"  It was the {match.rules.cast[event.rank].name}.")
        if match.game.over:
            screen.say_all(final_score(match.state, match.names, match.you))
        elif self._at == recording.last:
            screen.say("The game was saved here.")
