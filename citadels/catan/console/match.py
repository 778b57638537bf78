"""One game on the screen: the bots' moves, the people's questions, and who may see what."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from citadels.catan.bots import make_bot
from citadels.catan.console.drawing import KEY, draw_board
from citadels.catan.console.narration import narrate
from citadels.catan.console.reports import final_report, question
from citadels.catan.console.screen import Screen
from citadels.catan.console.wording import label, player
from citadels.catan.engine.building import BuildRoad, BuildSettlement
from citadels.catan.engine.events import Built, Event, RobberMoved, Rolled, TurnBegan
from citadels.catan.engine.move import Move
from citadels.catan.engine.view import View
from citadels.catan.game import Decision
from citadels.catan.saves import HUMAN, SeatedGame
from citadels.common.errors import InputError
from citadels.common.prompt import Prompt

_WATCHING: Final = "Type t or press Enter for the next turn, or 'auto' to play to the end."
_PAUSE_SECONDS: Final = 0.6


class Match:
    """Plays the bots up to a person's question, and tells what happened on the way."""

    def __init__(self, seated: SeatedGame, prompt: Prompt, screen: Screen) -> None:
        self.seated = seated
        self.game, played_by = seated
        self.people = [seat for seat, who in enumerate(played_by) if who == HUMAN]
        self._you = self.people[0] if self.people else None
        self._prompt, self._screen = prompt, screen
        self._bots = {
            seat: make_bot(who, self.game.seed, seat)
            for seat, who in enumerate(played_by)
            if who != HUMAN
        }
        self._untold: list[Event] = []
        self._missed: dict[int, list[Event]] = {seat: [] for seat in self.people}
        self._presented = False

    @property
    def view(self) -> View:
        """The view of the person at the keyboard. A watcher is shown only its public part."""
        return self.game.view(self._you or 0)

    def run_bots(self) -> None:
        """Play on to a person's question or to the end, with a pause after each turn."""
        hurried = not self.people
        while self.play_bots_turn():
            self._tell()
            hurried = hurried or self._prompt.pause(_PAUSE_SECONDS)

    def play_bots_turn(self) -> bool:
        """Play to the end of a turn, and say whether no person's question came first."""
        while (decision := self.game.decision()) and not self._is_for_a_person(decision):
            seat, ask, options = decision
            move = options[0]
            if len(options) > 1:
                move = self._bots[seat].choose(self.game.view(seat), options)
            self._record(self.game.apply(move))
            if ask == "first road" or isinstance(self._untold[-1], TurnBegan):
                return True
        return False

    def make_moves(self, moves: Sequence[Move]) -> None:
        """Make a person's moves, all or none."""
        trial = self.game.copy()
        for move in moves:
            if (decision := trial.decision()) and decision.seat != self._you:
                raise InputError("That is more than you may do now.")
            trial.apply(move)
        for move in moves:
            self._record(self.game.apply(move))

    def present(self, decision: Decision) -> None:
        """Show the board if it is of use, then the news, where the board cannot push it away."""
        if self.people:
            self._hand_over(decision.seat)
        offered = decision.options if self.people else ()
        if not self._presented or any(map(label, offered)) or self._is_worth_drawing(decision):
            self._draw(offered)
        if not self._presented:
            self._screen.say(KEY)
        self._presented = True
        self._tell()
        self.ask()

    def ask(self) -> None:
        """Put the open question."""
        decision = self.game.decision()
        self._screen.say(
            *question(self.view, decision) if self.people and decision else [_WATCHING]
        )

    def show_board(self) -> None:
        """Draw the board and its key. On your turn it labels even what you cannot pay for."""
        decision = self.game.decision()
        if not self.people or decision is None:
            self._draw(())
        elif decision.ask in ("roll", "turn"):
            graph, colour = self.view.graph(), decision.seat + 1
            roads, sites = graph.road_sites(colour), graph.settlement_sites(colour)
            self._draw([*decision.options, *map(BuildRoad, roads), *map(BuildSettlement, sites)])
        else:
            self._draw(decision.options)
        self._screen.say(KEY)

    def finish(self) -> None:
        """Show the last moves, the board and the result."""
        self._tell()
        self._draw(())
        self._screen.say("", *final_report(self.game))

    def _is_for_a_person(self, decision: Decision) -> bool:
        # A lone person is spared offers that they cannot pay. Among several, that would be a tell.
        spared = decision.ask == "answer" and len(decision.options) == len(self.people) == 1
        return decision.seat in self.people and not spared

    def _is_worth_drawing(self, decision: Decision) -> bool:
        if not self.people:
            return self._prompt.terminal
        changed = any(isinstance(event, Rolled | Built | RobberMoved) for event in self._untold)
        return changed and decision.ask == "turn"

    def _draw(self, offered: Iterable[Move]) -> None:
        self._screen.say("")
        self._screen.draw(draw_board(self.view, offered, low=self._screen.is_low()))

    def _record(self, events: list[Event]) -> None:
        self._untold += events
        for missed in self._missed.values():
            missed += events

    def _tell(self) -> None:
        self._screen.say(*narrate(self.view.board, self._untold, self._you))
        self._untold.clear()

    def _hand_over(self, seat: int) -> None:
        """Between people in a terminal, wipe the last one's secrets, and retell what was missed."""
        changing = seat != self._you or not self._presented
        if changing and self._prompt.terminal and len(self.people) > 1:
            if self._presented:
                self._tell()
                self._prompt.pause(2 * _PAUSE_SECONDS)
                self._prompt.clear()
            self._prompt.wait_for_enter(f"Pass the keyboard to {player(seat)}, then press Enter.")
            self._untold = self._missed[seat]
        self._you = seat
        self._missed[seat] = []
