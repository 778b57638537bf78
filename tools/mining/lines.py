"""All the ways in which a seat can play its turn, as the solver judges them."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from citadels.players.proof.masking import UNKNOWN
from citadels.players.proof.solver import InformationSet, Prover

Line = tuple[str, ...]


class Survey(NamedTuple):
    """The lines from some point of a turn to its end."""

    lines: int
    winning: int
    shortest_win: Line | None  # Of those that name no unknown card.
    faces_a_turn: bool = False  # An opponent may have a whole turn after that line.


class Turn:
    """The turn in progress. A line must fit whatever is asked of others in the middle of it."""

    def __init__(self, prover: Prover, start: InformationSet) -> None:
        self._prover = prover
        self._start = start
        self._surveys: dict[Hashable, Survey] = {}

    def survey(self) -> Survey:
        """Judge every line."""
        return self._survey([self._start])

    def is_fixed_and_unproved(self, line: Line) -> bool:
        """Tell whether a line can be played whatever is hidden, and is no sure win."""
        positions = [self._start]
        for text in line:
            following = self._moves_in_common(positions)
            if text not in following:
                return False
            positions = following[text]
        return not all(map(self._prover.wins, positions))

    def _survey(self, positions: list[InformationSet]) -> Survey:
        key = tuple([position.key for position in positions])
        if key not in self._surveys:
            self._surveys[key] = self._add_up(positions)
        return self._surveys[key]

    def _add_up(self, positions: list[InformationSet]) -> Survey:
        if not any(map(self._goes_on, positions)):
            if not all(map(self._prover.wins, positions)):
                return Survey(1, 0, None)
            return Survey(1, 1, (), any(position.state.turn_rank for position in positions))
        for position in positions:
            self._prover.wins(position)  # So that the work counts, as it will for a player.
        after = {text: self._survey(p) for text, p in self._moves_in_common(positions).items()}
        wins = [
            ((text, *rest.shortest_win), rest.faces_a_turn)
            for text, rest in after.items()
            if rest.shortest_win is not None and UNKNOWN.name not in text
        ]
        lines = sum(rest.lines for rest in after.values())
        winning = sum(rest.winning for rest in after.values())
        if not wins:
            return Survey(lines, winning, None)
        return Survey(lines, winning, *min(wins, key=lambda win: len(win[0])))

    def _goes_on(self, position: InformationSet) -> bool:
        state = position.state
        return state.turn_seat == self._prover.seat and state.called == self._start.state.called

    def _moves_in_common(self, positions: list[InformationSet]) -> dict[str, list[InformationSet]]:
        menus = [
            {str(move): after for move, after in self._prover.options(position)}
            if self._goes_on(position)
            else {}
            for position in positions
        ]
        return {
            text: self._past_interruptions(after for menu in menus for after in menu[text])
            for text in menus[0]
            if all(text in menu for menu in menus)
        }

    def _past_interruptions(self, positions: Iterable[InformationSet]) -> list[InformationSet]:
        reached: dict[Hashable, InformationSet] = {}
        for position in positions:
            if self._goes_on(position) and position.asked != self._prover.seat:
                answered = self._past_interruptions(self._prover.replies(position))
                reached.update({each.key: each for each in answered})
            else:
                reached[position.key] = position
        return list(reached.values())
