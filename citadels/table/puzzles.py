"""A puzzle at a table, and the verdict on an attempt."""

from contextlib import suppress
from functools import cached_property
from typing import Final

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.common.errors import InputError
from citadels.common.text import quoted
from citadels.common.wording import SeatName, Text
from citadels.game import Game
from citadels.players.proof.solver import wins_by_force
from citadels.players.roster import make_bot
from citadels.presenting.updates import Snapshot
from citadels.puzzles.collection import Puzzle, all_puzzles, game_of
from citadels.storage.records import SeatedGame
from citadels.table.practice import PracticeTable
from citadels.table.updates import snapshot_of

_TASK: Final = "Win the game this round, whatever the hidden cards and the replies."


def puzzle_numbers() -> set[int]:
    """Give the numbers that a record may hold."""
    return {puzzle.number for puzzle in all_puzzles()}


def puzzle_text(puzzle: Puzzle, *, solved: bool = False) -> Text:
    """Describe a puzzle, without what would give it away."""
    text = Text(
        "{number}. {difficulty}, {edition} edition with 2016 characters, {players} players"
        if puzzle.edition == "classic" and puzzle.cast != PRESETS[DEFAULT_PRESET].characters[:8]
        else "{number}. {difficulty}, {edition} edition, {players} players",
        number=puzzle.number,
        difficulty=Text(puzzle.difficulty),
        edition=puzzle.edition,
        players=puzzle.players,
    )
    return Text("{puzzle} (solved)", puzzle=text) if solved else text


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
        self.puzzle = all_puzzles()[number - 1]
        seat, seats = self.puzzle.seat, range(self.puzzle.players)
        game = game_of(self.puzzle)
        bots = [None if other == seat else "normal" for other in seats]
        names = [name if other == seat else "" for other in seats]
        seated = SeatedGame(game, bots, names, heard=[len(game.events) for _ in seats])
        super().__init__(seated, {other: make_bot("normal") for other in seats if other != seat})
        self.theme = Text(self.puzzle.theme)
        difficulty = Text(self.puzzle.difficulty)
        self.title = Text("Puzzle {number} ({difficulty})", number=number, difficulty=difficulty)
        self.introduction, self.has_next = (Text(_TASK),), number < len(all_puzzles())

    def set_debug(self, seat: int | None, debug: bool) -> None:
        self.spoilt = True
        super().set_debug(seat, debug)

    def tip(self) -> Text:
        return Text("The idea: {theme}.", theme=self.theme)

    def verdict(self) -> tuple[Text, ...]:
        if not self._has_won():
            return Text("Not solved: that does not win this round."), self._outcome()
        text = "Solved! The idea: {theme}."
        if not self._was_sure:
            text = "Not solved: you won, but other hidden cards or replies could have stopped you."
        elif self.spoilt:
            text = "That is the answer. Solve it unaided another time, and it will count."
        return (Text(text, theme=self.theme),)

    def has_failed(self) -> bool:
        return not (self._has_won() and self._was_sure)

    def is_solved(self) -> bool:
        return self._has_won() and not self.spoilt and self._was_sure

    def answer(self) -> tuple[Snapshot, ...]:
        self.spoilt = True
        game, turns = game_of(self.puzzle), []
        for move in self.puzzle.solution:
            while (decision := game.advance()) and decision.seat != self.puzzle.seat:
                game.apply(make_bot("normal").choose(game.view(decision.seat), decision.options))
            turns.append(snapshot_of(game.state, move))
            game.apply(move)
        return tuple(turns)

    def _outcome(self) -> Text:
        if not self.is_over():
            return Text("No city was completed, so the game would go on.")
        scores, winner, _ = self.game.result()
        best, own = scores[winner].total, scores[self.learner].total
        if best == own:
            tie = "{seat} won the tie at {best} points, by the higher rank."
            return Text(tie, seat=SeatName(winner), best=best)
        return Text(
            "{seat} won by {count} point, with {best} to your {own}.",
            "{seat} won by {count} points, with {best} to your {own}.",
            seat=SeatName(winner),
            count=best - own,
            best=best,
            own=own,
        )

    def _has_won(self) -> bool:
        return self.is_over() and self.game.result().winner == self.learner

    @cached_property
    def _was_sure(self) -> bool:
        """A win is a solution only if it could be forced after every move."""
        game = Game(self.game.history.start.copy())
        for played in self.game.history.moves:
            game.advance()
            game.apply(played.move)
            if played.seat == self.learner and not wins_by_force(game.state, self.learner):
                return False
        return True
