"""A game at its table, played on: who is asked, who "you" are, and the computer's moves."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from citadels.common.errors import InputError
from citadels.console.names import Names
from citadels.console.narration import Narrator
from citadels.console.offers import Offers
from citadels.engine import machine
from citadels.engine.moves import NO, Move
from citadels.engine.state import State
from citadels.engine.view import Player
from citadels.storage.sitting import Sitting

_GATHERING_VERBS: Final = ("gold", "cards", "keep")


class Match:
    """A sitting and the bots that play its computer seats. It prints nothing."""

    def __init__(self, sitting: Sitting, bots: Mapping[int, Player]) -> None:
        self.sitting = sitting
        self.game = sitting.game
        self.rules = sitting.game.state.rules
        self.names = Names(self.rules.seats, sitting.names)
        self.people = [seat for seat, bot in enumerate(sitting.bots) if bot is None]
        self.played = False  # Whether a person has moved since the game was opened.
        self._bots = bots

    @property
    def state(self) -> State:
        """The position now."""
        return self.game.state

    @property
    def asked(self) -> int | None:
        """The person whose question or turn is open, if anyone's is."""
        steps = self.state.steps
        if steps and steps[-1].kind.asks and steps[-1].seat in self.people:
            return steps[-1].seat
        return None

    @property
    def you(self) -> int | None:
        """The person deciding, else the last who did, else the first; None with no people."""
        if len(self.people) < 2:
            return self.people[0] if self.people else None
        if self.asked is not None:
            return self.asked
        movers = (played.seat for played in reversed(self.game.history.moves))
        return next((seat for seat in movers if seat in self.people), self.people[0])

    def your_seat(self) -> int:
        """Give `you`, for a command that needs a person."""
        if (you := self.you) is None:
            raise InputError("You are only watching this game, and have no seat.")
        return you

    @property
    def waiting(self) -> bool:
        """Whether the game waits for `t`."""
        return self.asked is None and not self.game.over

    def offers(self) -> Offers | None:
        """Open the menu of the person who is asked."""
        menu = None if self.asked is None else machine.open_menu(self.state, explaining=True)
        return None if menu is None else Offers(self.state, menu, self.names)

    def narrator(self, listener: int | None) -> Narrator:
        """Make the narrator for a seat, or for an onlooker."""
        return Narrator(self.rules, self.names, listener)

    def unasked_move(self) -> Move | None:
        """Give the next move if no person has to make it: a computer's, or a forced `no`."""
        decision = self.game.decision
        if decision is None:
            return None
        seat, options = decision.seat, decision.options
        if seat in self._bots:
            bot = self._bots[seat]
            return options[0] if len(options) == 1 else bot.choose(self.game.view(seat), options)
        # With other people watching, skipping the question would tell them what the answer was.
        return NO if options == (NO,) and len(self.people) == 1 else None

    def apply(self, chosen: Move) -> int | None:
        """Make a move. Give the mover's seat if it is a computer that has now done gathering."""
        step = self.state.steps[-1]
        gathers = chosen.verb in _GATHERING_VERBS and step.kind.name != "search"
        self.game.apply(chosen)
        done = gathers and self.game.view(step.seat).question != "keep"
        return step.seat if done and step.seat in self._bots else None
