"""One game in play: the bots' moves, the people's moves, and taking those back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Final, Self

from citadels.catan.bots import make_bot
from citadels.catan.bots.normal import NormalBot
from citadels.catan.console.journal import Line, from_log, to_log
from citadels.catan.console.narration import narrate
from citadels.catan.engine import events
from citadels.catan.engine.move import Move
from citadels.catan.engine.state import State
from citadels.catan.engine.turns import Roll
from citadels.catan.game import Decision
from citadels.catan.saves import HUMAN, SeatedGame, from_document, to_document
from citadels.common.documents import read_document
from citadels.common.errors import InputError

Seats = tuple[str, ...]

_REVEALING: Final = (events.Rolled, events.Bought, events.Stole, events.Seized, events.Offered)


class Match:
    """A game, who plays each seat, and all that has been told of it. It prints nothing."""

    def __init__(self, seated: SeatedGame, lines: Sequence[Line] = ()) -> None:
        self.seated = seated
        self.game, played_by = seated
        self.people = [seat for seat, who in enumerate(played_by) if who == HUMAN]
        self._bots = {
            seat: make_bot(who, self.game.seed, seat)
            for seat, who in enumerate(played_by)
            if who != HUMAN
        }
        self.lines = list(lines)
        self.played = False  # Whether a person has typed a move since the game was opened.
        self._earlier: list[tuple[State, int]] = []
        self._why_no_undo = "There is no move to take back."

    @classmethod
    def load(cls, name: str | Path, reseat: Callable[[Seats], Seats] = tuple) -> Self:
        """Open a save with its log. `reseat` may change the bots."""
        document = read_document(name)
        game, played_by = from_document(document, str(name))
        return cls(SeatedGame(game, reseat(played_by)), from_log(document.get("log", ())))

    @property
    def can_only_roll(self) -> bool:
        """Whether the dice are to be thrown, with no card to play first."""
        decision = self.game.decision()
        return decision is not None and list(decision.options) == [Roll()]

    def document(self) -> dict[str, Any]:
        """Make the save of this game, with its log."""
        return to_document(self.seated) | {"log": to_log(self.lines)}

    def play_bots_turn(self) -> bool:
        """Play to the end of a turn, and say whether no person's question came first."""
        happened: list[events.Event] = []
        ended = False
        while not ended and (decision := self.game.decision()) and self._is_unasked(decision):
            seat, ask, options = decision
            move = options[0]
            if len(options) > 1:
                move = self._bots[seat].choose(self.game.view(seat), options)
            happened += self.game.apply(move)
            ended = ask == "first road" or isinstance(happened[-1], events.TurnBegan)
        self.lines += narrate(self.game.state.board, happened)
        return ended

    def make_moves(self, moves: Sequence[Move]) -> None:
        """Make the moves of the person who is asked, all or none. A win cuts them short."""
        trial, seat = self.game.copy(), self._asked()
        happened: list[events.Event] = []
        for move in moves:
            if decision := trial.decision():
                if decision.seat != seat:
                    raise InputError("That is more than you may do now.")
                happened += trial.apply(move)
        self._earlier.append((self.game.state, len(self.lines)))
        self.game.state = trial.state
        self.lines += narrate(trial.state.board, happened)
        if any(isinstance(event, _REVEALING) for event in happened):
            self._forbid_undo("Your last move showed you something new, so it stands.")
        elif self._asked() != seat or isinstance(happened[-1], events.Declined | events.TurnBegan):
            self._forbid_undo("Play has gone on since your last move, so it stands.")

    def undo(self) -> None:
        """Take back the last typed line of moves, or say why not."""
        if not self._earlier:
            raise InputError(self._why_no_undo)
        self.game.state, told = self._earlier.pop()
        del self.lines[told:]

    def advice(self) -> list[Move]:
        """Give the `normal` bot's move for the person who is asked: for a discard, each card."""
        trial, moves = self.game.copy(), []
        first = decision = trial.decision()
        while decision and first and decision[:2] == first[:2]:
            moves.append(NormalBot().choose(trial.view(decision.seat), decision.options))
            if decision.ask != "discard":
                break
            trial.apply(moves[-1])
            decision = trial.decision()
        return moves

    def _asked(self) -> int | None:
        decision = self.game.decision()
        return decision.seat if decision else None

    def _forbid_undo(self, why: str) -> None:
        self._earlier.clear()
        self._why_no_undo = why

    def _is_unasked(self, decision: Decision) -> bool:
        if decision.seat not in self.people:
            return True
        # A person is spared an offer that they cannot pay, unless that tells other people so.
        is_no_secret = len(self.people) == 1 or not any(self.game.view(decision.seat).hand)
        return decision.ask == "answer" and len(decision.options) == 1 and is_no_secret
