"""Moving a game on, and telling it as it goes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.common.prompt import Prompt
from citadels.console.match import Match
from citadels.console.narration import card_list
from citadels.console.screen import Screen
from citadels.console.telling import Teller
from citadels.engine.moves import Move

_SECONDS_A_STEP: Final = 0.15
_SECONDS_A_LINE: Final = 0.25
_LONGEST_PAUSE: Final = 2.0


class Pace:
    """Plays steps and moves. After each, the computer goes on to the next pause or person."""

    def __init__(self, match: Match, teller: Teller, prompt: Prompt, screen: Screen) -> None:
        self._match = match
        self._teller = teller
        self._prompt = prompt
        self._screen = screen

    def step(self) -> int:
        """Take the step that `t` stands for, and count the lines told."""
        self._teller.mark()
        self._match.game.step()
        return self._teller.tell() + self.play_unasked()

    def play(self, seat: int, moves: Sequence[Move]) -> None:
        """Make a person's moves. `play_unasked` must follow."""
        self._teller.mark()
        for move in moves:
            self._match.apply(move)
        self._match.played = True
        self._teller.tell(seat)

    def run_on(self, *, readably: bool) -> None:
        """Step up to a person's decision. A key ends the pauses: for a watcher, this round's."""
        match = self._match
        hurried_round = 0
        while match.waiting:
            lines = self.step()
            hurried = hurried_round and (match.people or hurried_round == match.state.round)
            if readably and match.waiting and not hurried:
                seconds = min(_SECONDS_A_STEP + lines * _SECONDS_A_LINE, _LONGEST_PAUSE)
                hurried_round = match.state.round if self._prompt.pause(seconds) else 0

    def play_unasked(self) -> int:
        """Make the moves that no person has to, and count the lines told."""
        match = self._match
        lines = 0
        while (move := match.unasked_move()) is not None:
            gatherer = match.apply(move)
            lines += self._teller.tell()
            if gatherer is not None and match.sitting.debug:
                self._screen.say(f"Debug: {card_list(match.state.hands[gatherer])}")
        return lines
