"""One game on the screen: the board, the news and the question, for the person who may see them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from citadels.catan.console.drawing import draw_board, key_line
from citadels.catan.console.journal import read_by
from citadels.catan.console.match import Match
from citadels.catan.console.questions import question
from citadels.catan.console.reports import final_report, table_report
from citadels.catan.console.screen import Screen
from citadels.catan.console.wording import label, player
from citadels.catan.engine.building import BuildRoad, BuildSettlement
from citadels.catan.engine.move import Move
from citadels.catan.engine.view import View
from citadels.catan.game import Decision
from citadels.common.prompt import Prompt

_WATCHING: Final = "Press Enter or type t for a turn, 'auto' to watch, or 'next' for the end."
_PAUSE_SECONDS: Final = 0.6
_NEWS_BELOW_THE_BOARD: Final = 4
_RETOLD_AFTER_A_LOAD: Final = 3


class Presenter:
    """Shows a match. `you` is the person at the keyboard, or None for an onlooker."""

    def __init__(self, match: Match, prompt: Prompt, screen: Screen) -> None:
        self.match, self._prompt, self._screen = match, prompt, screen
        self._game = match.game
        self.you = match.people[0] if len(match.people) == 1 else None
        self._told = max(0, len(match.lines) - _RETOLD_AFTER_A_LOAD)
        self._told_to = dict.fromkeys(match.people, self._told)
        self._last_drawn: object = None

    @property
    def view(self) -> View:
        """The view of the person at the keyboard. An onlooker is shown only its public part."""
        return self._game.view(self.you or 0)

    @property
    def keeper(self) -> str:
        """The person whose secrets the screen shows, if others share it."""
        shared = len(self.match.people) > 1 and self._game.decision() is not None
        return player(self.you) if shared and self.you is not None else ""

    def run_bots(self, *, paced: bool = True) -> None:
        """Play on to a person's question or to the end. A key skips the pauses between turns."""
        paced = paced and self._prompt.terminal
        while self.match.play_bots_turn():
            if paced and not self.match.people:
                self._draw(())
            self._screen.say(*self._news())
            paced = paced and not self._prompt.pause(_PAUSE_SECONDS)

    def seat(self, person: int) -> None:
        """Turn to a person. A terminal wipes the last one's secrets, and tells what was missed."""
        if person != self.you and self._prompt.terminal:
            if news := self._news():
                self._screen.say(*news)
                self._prompt.pause(3 * _PAUSE_SECONDS)
            self._prompt.clear()
            self._prompt.wait_for_enter(f"Pass the keyboard to {player(person)}, then press Enter.")
            self._told = self._told_to[person]
        self.you = person

    def present(self, decision: Decision) -> None:
        """Show the board if it is of use, with the latest news below it, and the question."""
        if self.match.people:
            self.seat(decision.seat)
        offered = decision.options if self.match.people else ()
        news, is_first = self._news(), self._last_drawn is None
        if is_first or any(map(label, offered)) or self._is_worth_drawing(decision):
            if len(news) > _NEWS_BELOW_THE_BOARD:
                self._screen.say(*news)
                news = []
            self._draw(offered, with_key=is_first)
        self._screen.say(*news)
        self.ask()

    def ask(self) -> None:
        """Put the open question."""
        decision = self._game.decision()
        asked = question(self.view, decision) if self.match.people and decision else [_WATCHING]
        self._screen.say(*asked)

    def show_board(self) -> None:
        """Draw the board and its key. On your turn it labels even what you cannot pay for."""
        decision = self._game.decision()
        offered = list(decision.options) if decision and self.match.people else []
        if decision and offered and decision.ask in ("roll", "turn"):
            graph, colour = self.view.graph(), decision.seat + 1
            offered += map(BuildRoad, graph.road_sites(colour))
            offered += map(BuildSettlement, graph.settlement_sites(colour))
        self._draw(offered, with_key=True)

    def log(self, count: int) -> list[str]:
        """Give the latest lines again."""
        return read_by(self.match.lines[-count:], self.you) or ["Nothing has happened yet."]

    def finish(self) -> None:
        """Show the last moves, the board and the result."""
        self._screen.say(*self._news())
        self._draw(())
        self._screen.say("", *final_report(self._game))

    def _news(self) -> list[str]:
        """Give the lines that have not been on the screen yet, and count them as told."""
        news = read_by(self.match.lines[self._told :], self.you)
        self._told = len(self.match.lines)
        if self.you is not None:
            self._told_to[self.you] = self._told
        return news

    def _position(self) -> object:
        graph, table = self.view.graph(), self.view.table()
        return table.turn, table.robber, table.cities, graph.edge_colours, graph.vertex_colours

    def _is_worth_drawing(self, decision: Decision) -> bool:
        if not self.match.people:
            return self._prompt.terminal
        return decision.ask == "turn" and self._position() != self._last_drawn

    def _draw(self, offered: Iterable[Move], *, with_key: bool = False) -> None:
        size = self._screen.size()
        beside = table_report(self.view, self.match.seated.played_by)
        self._screen.say("")
        self._screen.draw(draw_board(self.view, offered, size, beside))
        if with_key:
            self._screen.say(key_line(self.view, size))
        self._last_drawn = self._position()
