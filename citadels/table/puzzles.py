"""A puzzle at a table, and the verdict on an attempt."""

from contextlib import suppress
from functools import cached_property
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.common.errors import InputError
from citadels.common.text import quoted
from citadels.common.wording import Text
from citadels.game import Game
from citadels.players.proof.solver import wins_by_force
from citadels.players.roster import make_bot
from citadels.presenting.reports import puzzle_text
from citadels.presenting.updates import PuzzleInfo, Snapshot
from citadels.puzzles.collection import Puzzle, all_puzzles, game_of
from citadels.storage.records import SeatedGame
from citadels.table.practice import PracticeTable
from citadels.table.updates import snapshot_of

_TASK: Final = "Win the game this round, whatever the hidden cards and the replies."
_VERDICTS: Final = {
    "solved": "Solved! The idea: {theme}.",
    "lucky": "Not solved: you won, but other hidden cards or replies could have stopped you.",
    "failed": "Not solved: that does not win this round.",
}


def puzzle_infos() -> list[PuzzleInfo]:
    """List the puzzles, without what would give them away."""
    usual = PRESETS[DEFAULT_PRESET].characters[:8]
    return [
        PuzzleInfo(p.number, p.difficulty, p.edition, p.players, p.edition == "classic" and guests)
        for p in all_puzzles()
        for guests in [p.cast != usual]
    ]


def puzzle_line(info: PuzzleInfo, solved: bool) -> Text:
    """Describe a puzzle in a list."""
    return Text("{puzzle} (solved)" if solved else "{puzzle}", puzzle=puzzle_text(info))


def find_puzzle(typed: str) -> int:
    """Read a puzzle's number."""
    with suppress(ValueError):
        if 1 <= int(typed) <= len(all_puzzles()):
            return int(typed)
    raise InputError(
        "There is no puzzle {typed}: they run from 1 to {last}.",
        typed=quoted(typed),
        last=len(all_puzzles()),
    )


class PuzzleTable(PracticeTable):
    """One attempt at a puzzle. The `normal` bot makes any replies."""

    def __init__(self, number: int, name: str) -> None:
        self._puzzle: Puzzle = all_puzzles()[number - 1]
        seat, seats = self._puzzle.seat, range(self._puzzle.players)
        game = game_of(self._puzzle)
        bots = [None if other == seat else "normal" for other in seats]
        names = [name if other == seat else "" for other in seats]
        seated = SeatedGame(game, bots, names, heard=[len(game.events) for _ in seats])
        super().__init__(seated, {other: make_bot("normal") for other in seats if other != seat})
        self.theme = Text(self._puzzle.theme)
        difficulty = Text(self._puzzle.difficulty)
        self.title = Text("Puzzle {number} ({difficulty})", number=number, difficulty=difficulty)
        self.introduction, self.has_next = (Text(_TASK),), number < len(all_puzzles())
        self.puzzle_info = puzzle_infos()[number - 1]

    def set_debug(self, seat: int | None, debug: bool) -> None:
        self.spoilt = True
        super().set_debug(seat, debug)

    def tip(self) -> Text:
        return Text("The idea: {theme}.", theme=self.theme)

    def verdict(self) -> tuple[Text, ...]:
        if self._judgement == "solved" and self.spoilt:
            return (Text("That is the answer. Solve it unaided another time, and it will count."),)
        return (Text(_VERDICTS[self._judgement], theme=self.theme),)

    def is_solved(self) -> bool:
        return self.attempt_is_over() and not self.spoilt and self._judgement == "solved"

    def answer(self) -> tuple[Snapshot, ...]:
        self.spoilt = True
        game, turns = game_of(self._puzzle), []
        for move in self._puzzle.solution:
            while (decision := game.advance()) and decision.seat != self._puzzle.seat:
                game.apply(make_bot("normal").choose(game.view(decision.seat), decision.options))
            turns.append(snapshot_of(game.state, move))
            game.apply(move)
        return tuple(turns)

    @cached_property
    def _judgement(self) -> str:
        """Judge an attempt that is over. A win is a solution only if it was sure at every move."""
        seat, history = self._puzzle.seat, self._game.history
        if not self.is_over() or self._game.result().winner != seat:
            return "failed"
        game = Game(history.start.copy())
        for played in history.moves:
            game.advance()
            game.apply(played.move)
            if played.seat == seat and not wins_by_force(game.state, seat):
                return "lucky"
        return "solved"
