"""Puzzles at the prompt."""

from collections.abc import Container
from typing import Final

from citadels.common.errors import InputError
from citadels.common.record.journal import Journal
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.common.wording import Text, sentences
from citadels.console.commands import split_command
from citadels.console.game_console import GameConsole
from citadels.console.reports.overview import show_hand, show_table
from citadels.console.reports.pinned import cities_in_codes
from citadels.presenting.options import Offers
from citadels.presenting.reports import ability_lines, your_character_text
from citadels.puzzles.collection import all_puzzles
from citadels.table.puzzles import PuzzleTable, puzzle_text

_HELP: Final = "You can also type hint, answer, retry, score, table, info, or puzzle for another."
_AFTERWARDS: Final = "Type retry, answer, puzzle for the next one, or quit."


def puzzle_lines(solved: Container[int]) -> list[str]:
    """List the puzzles, a line each."""
    return [str(puzzle_text(each, solved=each.number in solved)) for each in all_puzzles()]


def next_puzzle(solved: Container[int], after: int) -> int | None:
    """Find the next puzzle that is not solved, going round from the last to the first."""
    numbers = [each.number for each in all_puzzles()]
    return next((n for n in numbers[after:] + numbers[:after] if n not in solved), None)


class PuzzleConsole(GameConsole):
    """One attempt, which ends with the round. A solution goes into `journal`, if there is one."""

    table: PuzzleTable
    is_kept = False

    def __init__(
        self, table: PuzzleTable, prompt: Prompt, screen: Screen, journal: Journal | None
    ) -> None:
        super().__init__(table, prompt, screen)
        self.puzzle = table.puzzle.number
        self._journal = journal
        self._judged = False

    @property
    def waiting(self) -> bool:
        return super().waiting and not self.table.attempt_is_over()

    def introduce(self, *, loaded: bool) -> None:
        seat, scene, say = self.your_seat(), self.scene(), self.screen.say
        self.prompt.waits_at_a_page = True
        title = Text("Puzzle {puzzle}", puzzle=puzzle_text(self.table.puzzle))
        self.screen.heading(title)
        task = sentences(Text("You are {name}.", name=self.names[seat]), *self.table.introduction)
        say(task.line(hang=0))
        self.screen.hint(_HELP, hang=0)
        say(*map(your_character_text, scene.your_characters()))
        say(*ability_lines(self.info, scene.players[seat].districts))
        if not self.prompt.terminal:
            show_table(scene)
        say(*cities_in_codes(scene) if self.prompt.pins else ())
        if not (self._hand_is_pinned(scene) or (self.prompt.terminal and scene.position.gathered)):
            show_hand(scene, seat)

    def completions(self, typed: str) -> list[str]:
        moves = [] if self.table.attempt_is_over() else super().completions(typed)
        return [*moves, "retry", "answer", "puzzle"]

    def status(self) -> str:
        task = Text("Puzzle {number}: win this round", number=self.puzzle)
        over = Text("Over: retry, answer, puzzle")
        return f" {task} |{f' {over} ' if self.table.attempt_is_over() else super().status()}"

    def obey(self, typed: str) -> None:
        command, _ = split_command(typed)
        if command == "answer":
            self.screen.say(Text("The answer ({theme}):", theme=self.table.theme))
            seat = self.your_seat()
            for turn in self.table.answer():
                offers = Offers(self.info, self.names, seat, turn.position, turn.question)
                self.screen.say(f"  {offers.whole_command([turn.move])}")
        elif command == "hint":
            self.screen.say(self.table.tip())
        elif self.table.attempt_is_over() and command not in self.looks:
            raise InputError(_AFTERWARDS)
        else:
            super().obey(typed)

    def _put_question(self, changed: bool) -> None:
        if not self.table.attempt_is_over():
            super()._put_question(changed)
        elif not self._judged:
            self._judged = True
            if self.table.is_solved() and self._journal is not None:
                self._journal.note_solved(self.table.seats()[self.your_seat()].name, self.puzzle)
            verdict = sentences(*self.table.verdict()).line(tone="alert", hang=0)
            self.screen.say(verdict, Text(_AFTERWARDS).line(tone="hint"))

    def _runs_by_itself(self) -> bool:
        return True
