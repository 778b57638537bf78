"""Puzzles at the prompt."""

from collections.abc import Container
from typing import Final

from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.record.journal import Journal
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.console.commands import split_command
from citadels.console.game_console import GameConsole
from citadels.console.reports.coaching import typed_as
from citadels.console.reports.overview import show_hand, show_table
from citadels.presenting.narration import card_list
from citadels.presenting.puzzles import TASK, verdict_text
from citadels.presenting.reports import ability_lines, riddle_line, role_line, round_goes_on
from citadels.table.puzzles import PuzzleTable, puzzle_infos

_WAYS: Final = "You can also type hint, answer, retry, score, table, info, or puzzle for another."
_AFTERWARDS: Final = "Type retry, answer, puzzle for the next one, or quit."


def puzzle_lines(solved: Container[int]) -> list[str]:
    """List the puzzles, a line each."""
    return [riddle_line(each) + " (solved)" * (each.number in solved) for each in puzzle_infos()]


def next_puzzle(solved: Container[int], after: int) -> int | None:
    """Find the next puzzle that is not solved, going round from the last to the first."""
    numbers = [each.number for each in puzzle_infos()]
    return next((n for n in numbers[after:] + numbers[:after] if n not in solved), None)


class PuzzleConsole(GameConsole):
    """One attempt, which ends with the round. A solution goes into `journal`, if there is one."""

    table: PuzzleTable

    def __init__(
        self, table: PuzzleTable, prompt: Prompt, screen: Screen, journal: Journal | None
    ) -> None:
        super().__init__(table, prompt, screen)
        self.puzzle = table.puzzle_info().number
        self.spoilt = False  # The answer or the others' hands have been shown.
        self._journal = journal
        self._round = self.now.position.round
        self._judged = False

    @property
    def is_kept(self) -> bool:
        return False

    @property
    def waiting(self) -> bool:
        position = self.now.position
        going_on = round_goes_on(self.info, position) and position.round == self._round
        return super().waiting and going_on

    @property
    def _ended(self) -> bool:
        return not self.waiting and (self.asked is None or self.now.position.round > self._round)

    def introduce(self, *, loaded: bool) -> None:
        seat, scene, say = self.your_seat(), self.scene(), self.screen.say
        self.prompt.waits_at_a_page = True
        say(line(f"Puzzle {riddle_line(self.table.puzzle_info())}", tone="heading"))
        say(line(f"You are {self.names[seat]}. {TASK}", hang=0), line(_WAYS, tone="hint", hang=0))
        say(*[line("You play the ", role_line(self.info.cast[r - 1])) for r in scene.your_roles()])
        say(*ability_lines(self.info, scene.players[seat].districts))
        if not self.prompt.terminal:
            show_table(scene)
        for other, player in enumerate(scene.players if self.pinned_rows() else ()):
            purples = [card for card in player.districts if card.color == "purple"]
            if purples and other != seat:
                say(line(self.names.span(other), " has ", card_list(purples)))
        if not (self.prompt.terminal and scene.position.gathered):
            show_hand(scene, seat)

    def completions(self, typed: str) -> list[str]:
        return [*(() if self._ended else super().completions(typed)), "retry", "answer", "puzzle"]

    def status(self) -> str:
        doing = " Over: retry, answer, puzzle " if self._ended else super().status()
        return f" Puzzle {self.puzzle}: win this round |{doing}"

    def obey(self, typed: str) -> None:
        command, _ = split_command(typed)
        if command == "answer":
            self.spoilt = True
            moves = [typed_as(self.scene(), self.your_seat(), turn) for turn in self.table.answer()]
            self.screen.say(f"The answer ({self.table.theme()}):", *[f"  {m}" for m in moves])
        elif command == "hint":
            self.screen.say(f"The idea: {self.table.theme()}.")
        elif self._ended and command not in self.looks:
            raise InputError(_AFTERWARDS)
        else:
            self.spoilt |= command == "debug"
            super().obey(typed)

    def _put_question(self, changed: bool) -> None:
        if not self._ended:
            super()._put_question(changed)
        elif not self._judged:
            self._judged, verdict = True, self.table.verdict()
            text = verdict_text(verdict, self.table.theme(), spoilt=self.spoilt)
            if verdict == "solved" and not self.spoilt and self._journal is not None:
                self._journal.note_solved(self.table.seats()[self.your_seat()].name, self.puzzle)
            self.screen.say(line(text, tone="alert", hang=0), line(_AFTERWARDS, tone="hint"))

    def _runs_by_itself(self) -> bool:
        return True
