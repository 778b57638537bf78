"""A replay at the prompt: stepping through a saved game from its start."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from citadels.common.command_line import own_command
from citadels.common.errors import InputError
from citadels.common.record.journal import Journal, is_still_rated
from citadels.common.terminal.commands import save_as
from citadels.common.terminal.console import HINT_UNRATES
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.record import find_game, save_command
from citadels.common.text import quoted, suggestion
from citadels.common.wording import SeatName, Text, sentences, series
from citadels.console.commands import split_command
from citadels.console.parser.words import decision_number, whole_number
from citadels.console.reports.coaching import show_hint
from citadels.console.reports.scene import open_screen
from citadels.console.viewer import Viewer
from citadels.presenting.options import Offers
from citadels.presenting.reports import occasion_text
from citadels.table.recording import BranchPoint, Recording

_STEPPING: Final = ("t", "next", "back", "auto")
_HELP: Final = Text(
    "Type t (or Enter) for a step, next for a round, back, round N, auto for all, or quit."
)
_MORE_HELP: Final = Text("hint advises on the next decisions, and play takes over from here.")
_REVIEW_HELP: Final = Text("review goes over the whole game, and save FILE keeps a copy.")


def open_recorded(number: str) -> Recording:
    """Open a game by its number in the record."""
    instead = Text("To replay one, run: {command}", command=own_command("replay", "NUMBER"))
    game, seats, save = find_game(number, instead)
    if game != "citadels":
        raise InputError(
            "Game {number} is one of {game}, which has no replay. "
            "To write its save, run: {command}",
            number=number,
            game=game.title(),
            command=save_command(number),
        )
    own = seats[0] if len(seats) == 1 else None
    return Recording.parse(save, f"game {number} of the record", own)


class ReplayViewer(Viewer):
    """Shows a recording."""

    table: Recording

    def __init__(self, recording: Recording, prompt: Prompt) -> None:
        super().__init__(recording, prompt, open_screen(prompt))
        self._at = 0
        self._warned = False  # That a hint costs the rating.
        self._commands = [*_STEPPING, "round", *self.looks, "hint", "play"]
        self._commands += ["review", "retry", "save", "help", "quit"]
        looks = series(self.looks, "or")
        self._help = [_HELP, Text("At any step you can look with {commands}.", commands=looks)]
        if prompt.terminal:
            self._help += [_MORE_HELP, _REVIEW_HELP] if recording.finished else [_MORE_HELP]
        prompt.complete, prompt.status = self.completions, self.status
        prompt.pinned = self.pinned_rows

    def run(self, *, to_the_end: bool) -> BranchPoint | None:
        """Show the start, or all of it, and obey lines until `quit`, `play` or `retry`."""
        self.introduce(loaded=True)
        for step in range(self.table.last + 1 if to_the_end else 1):
            self._tell_step(step)
        while True:
            try:
                command, argument = split_command(typed := self.prompt.read())
                if command == "quit":
                    return None
                if command == "play":
                    way_on = self.table.branch_here(self._seat_named(argument))
                    self._unrate()
                    return way_on
                if command == "retry":
                    with self._at_the_end():
                        return self.table.branch_at_decision(decision_number(argument))
                self.obey(typed)
            except InputError as error:
                self.screen.say(error.text)

    def introduce(self, *, loaded: bool) -> None:
        self.screen.say(*self._help, *self._preamble())

    def completions(self, typed: str) -> list[str]:
        return self._commands

    def status(self) -> str:
        text = Text("Replay | Step {step} of {last}", step=self._at, last=self.table.last)
        return f" {text.string(self.screen.reader)} "

    def obey(self, typed: str) -> None:
        command, argument = split_command(typed.strip() or "t")
        recording, at = self.table, self._at
        if command in self.looks:
            self.looks[command](argument)
        elif command == "hint":
            self._hint(self._seat_named(argument) if argument else self.you)
        elif command == "review":
            with self._at_the_end():
                self._review(argument)
        elif command == "save":
            save_as(self.table.document(), argument, self.screen)
        elif command in ("back", "round"):
            step = max(at - 1, 0) if command == "back" else self._start_of_round(argument)
            self.screen.say(Text("Step {step}:", step=step))
            self._tell_step(step)
        elif command not in _STEPPING:
            if command != "help":
                unknown = Text("A replay has no command {typed}.", typed=quoted(command))
                self.screen.say(sentences(unknown, suggestion(command, self._commands)))
            self.screen.say(*self._help)
        elif at == recording.last:
            raise InputError("The record ends here. Type back or quit.")
        else:
            end_of_round = bisect_right(recording.rounds, recording.rounds[at + 1]) - 1
            stops = {"t": at + 1, "next": end_of_round, "auto": recording.last}
            for step in range(at + 1, stops[command] + 1):
                self._tell_step(step)

    def _start_of_round(self, typed: str) -> int:
        rounds, number = self.table.rounds, whole_number(typed)
        if number is None or number not in rounds:
            raise InputError(
                "Type round and a number from {first} to {last}.", first=rounds[0], last=rounds[-1]
            )
        return rounds.index(number)

    @contextmanager
    def _at_the_end(self) -> Iterator[None]:
        """Put the game at its last step for a while, without printing anything."""
        self.table.go_to(self.table.last)
        self._refresh()
        try:
            yield
        finally:
            self.table.go_to(self._at)
            self._refresh()

    def _seat_named(self, argument: str) -> int | None:
        return self.scene().seat_named(argument) if argument else None

    def _unrate(self) -> None:
        """Help with a game that is still being played counts as help in it."""
        Journal("citadels").unrate(self.table.game_summary())

    def _hint(self, asked_for: int | None) -> None:
        warned, self._warned = self._warned, True
        if self.prompt.terminal and not warned and is_still_rated(self.table.summary_as_saved()):
            raise InputError(HINT_UNRATES)
        seat, advised = self.table.hints(asked_for)
        self._unrate()
        for turn, hint in advised:
            offers = Offers(self.info, self.names, seat, turn.position, turn.question)
            heading = Text(
                "{occasion}, {seat} was asked, and played: {command}"
                if turn.move
                else "{occasion}, {seat} was asked",
                occasion=occasion_text(self.info, turn.position, seat),
                seat=SeatName(seat),
                command=offers.whole_command([turn.move]) if turn.move else "",
            )
            self.screen.heading(heading)
            show_hint(self.scene(), offers, hint)

    def _tell_step(self, step: int) -> None:
        self._at, recording, say = step, self.table, self.screen.say
        recording.go_to(step)
        self._refresh()
        if step == recording.last and recording.divergence:
            say(sentences(Text("The rest of this game comes in one step."), recording.divergence))
        update = self.look(self.you)
        narrator = self._narrator(update)
        for event, lines in narrator.each(update.events):
            say(*lines, *narrator.revealed_pick(event))
        say(*self._result(update))
        if step == recording.last and not update.over:
            say(Text("The game was saved here."))
