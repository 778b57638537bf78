"""A puzzle at a table, and the verdict on an attempt."""

from contextlib import suppress

from citadels.catalog.editions import DEFAULT_PRESET, PRESETS
from citadels.common.errors import InputError
from citadels.common.text import quoted
from citadels.game import Game
from citadels.players.proof.solver import wins_by_force
from citadels.players.roster import make_bot
from citadels.presenting.puzzles import Judgement
from citadels.presenting.updates import PuzzleInfo, Snapshot
from citadels.puzzles.collection import Puzzle, all_puzzles, game_of
from citadels.storage.records import SeatedGame
from citadels.table.adapter import CitadelsTable
from citadels.table.updates import turn_of


def puzzle_infos() -> list[PuzzleInfo]:
    """List the puzzles, without what would give them away."""
    usual = PRESETS[DEFAULT_PRESET].characters[:8]
    return [
        PuzzleInfo(p.number, p.difficulty, p.edition, p.players, p.edition == "classic" and guests)
        for p in all_puzzles()
        for guests in [p.cast != usual]
    ]


def find_puzzle(typed: str) -> int:
    """Read a puzzle's number."""
    with suppress(ValueError):
        if 1 <= int(typed) <= len(all_puzzles()):
            return int(typed)
    raise InputError(
        f"There is no puzzle {quoted(typed)}: they run from 1 to {len(puzzle_infos())}."
    )


class PuzzleTable(CitadelsTable):
    """One attempt at a puzzle. The `normal` bot makes any replies."""

    def __init__(self, number: int, name: str) -> None:
        self._puzzle: Puzzle = all_puzzles()[number - 1]
        seat, seats = self._puzzle.seat, range(self._puzzle.players)
        game = game_of(self._puzzle)
        bots = [None if other == seat else "normal" for other in seats]
        names = [name * (other == seat) for other in seats]
        seated = SeatedGame(game, bots, names, heard=[len(game.events) for _ in seats], auto=True)
        super().__init__(seated, {other: make_bot("normal") for other in seats if other != seat})

    def puzzle_info(self) -> PuzzleInfo:
        """Tell which puzzle this is."""
        return puzzle_infos()[self._puzzle.number - 1]

    def theme(self) -> str:
        """Give the idea away."""
        return self._puzzle.theme

    def answer(self) -> tuple[Snapshot, ...]:
        """Give the solution's moves, each with the question that it answers."""
        game, turns = game_of(self._puzzle), []
        for move in self._puzzle.solution:
            while (decision := game.advance()) and decision.seat != self._puzzle.seat:
                game.apply(make_bot("normal").choose(game.view(decision.seat), decision.options))
            turns.append(turn_of(game.state, move))
            game.apply(move)
        return tuple(turns)

    def verdict(self) -> Judgement:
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
