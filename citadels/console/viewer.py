"""A table of Citadels on the screen: its log, and the commands that only look at it."""

from collections.abc import Callable, Sequence
from typing import Final

from citadels.common.errors import InputError
from citadels.common.lines import Line, Part
from citadels.common.table import ranked
from citadels.common.terminal.console import Console
from citadels.common.terminal.progress import progress_bar
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.common.wording import SeatName, Text, series
from citadels.console.parser.words import whole_number
from citadels.console.reports.coaching import show_picks, show_review
from citadels.console.reports.empty_calls import CallFolder
from citadels.console.reports.info import info_lines
from citadels.console.reports.overview import show_hand, show_table
from citadels.console.reports.pinned import pinned_lines
from citadels.console.reports.scene import Scene
from citadels.presenting.narration import Narrator
from citadels.presenting.reports import cast_lines, city_lines, score_lines
from citadels.presenting.rivals import RIVALS, rival_lines, rival_ratings, rivals_in_short
from citadels.presenting.updates import (
    CitadelsTableAccess,
    EventView,
    Position,
    QuestionView,
    Update,
    card_count,
)

PRESS_T: Final = "Press t to process turns"


class Viewer(Console[Position, EventView, QuestionView]):
    """What a game, a lesson and a replay have in common."""

    table: CitadelsTableAccess

    def __init__(self, table: CitadelsTableAccess, prompt: Prompt, screen: Screen) -> None:
        super().__init__(table, prompt, screen)
        self.info = table.info()
        self._folder = CallFolder(self.info)
        self.looks: dict[str, Callable[[str], None]] = {
            "hand": self._hand,
            "gold": self._gold,
            "city": self._city,
            "all": self._all,
            "info": self._show_info,
            "table": self._show_table,
            "score": self._score,
            "log": self._log,
            "who": self._who,
        }

    def scene(self, update: Update | None = None) -> Scene:
        """Give the game as you see it now, or as an update has it."""
        bots = enumerate(seat.bot for seat in self.table.seats()) if self.prompt.terminal else ()
        rivals = {seat: bot for seat, bot in bots if bot is not None and bot in RIVALS}
        return Scene(self.info, self.names, update or self.look(self.you), self.screen, rivals)

    def _narrator(self, update: Update) -> Narrator:
        needless = self.table.hosted or (self.prompt.terminal and update.auto)
        return Narrator(self.info, self.names.reader, update.seat, "" if needless else PRESS_T)

    def _narrate(self, update: Update) -> list[Line]:
        if not (self.prompt.terminal and (self.table.hosted or self._runs_by_itself())):
            return self._in_full(update)
        told = self._narrator(update).each(update.events_in_force())
        return [*self._folder.lines(told), *self._result(update)]

    def _in_full(self, update: Update) -> list[Line]:
        return [*self._narrator(update).lines(update.events_in_force()), *self._result(update)]

    def _narrate_secrets(self, update: Update) -> list[Line]:
        return self._narrator(update).secrets(update.events_in_force())

    def _preamble(self) -> Sequence[Part]:
        texts = [*rival_lines(self.table.seats()), *cast_lines(self.info)]
        return [text.line(self.names.reader) for text in texts]

    def _pinned(self) -> Sequence[Line]:
        return pinned_lines(self.scene(self.look(self.reader)))

    def _result(self, update: Update) -> list[Line]:
        """Give the score of a finished game, and in a terminal its ranking."""
        position, you = update.position, self.you
        if position.outcome is None:
            return []
        names = self.scene(update).names_with_styles()
        ranking = ranked(names, position.points, position.outcome.winner, you)
        score = score_lines(self.info, self.names, position, you)
        return score + ranking if self.prompt.terminal else score

    def _chapter(self) -> int:
        return self.now.position.round

    def _score(self, _argument: str) -> None:
        self.screen.say(*score_lines(self.info, self.names, self.look(self.you).position, self.you))

    def _show_info(self, argument: str) -> None:
        rivals = rival_lines(self.table.seats(), argument) if argument else []
        if rivals:
            strength = Text(
                "The rivals are rated {lowest} to {highest}, where normal is {normal}.",
                **rival_ratings(),
            )
            self.screen.say(*rivals, strength)
        else:
            self.screen.say(*info_lines(self.scene(), argument))

    def _show_table(self, _argument: str) -> None:
        rivals = rivals_in_short(self.table.seats())
        # The pinned rows have the short form already.
        show_table(self.scene(), None if self.pinned_rows() else 4 + len(rivals))
        self.screen.say(*rivals)

    def _hand(self, argument: str) -> None:
        scene = self.scene()
        seat = scene.seat_named(argument) if argument else self.your_seat()
        if scene.players[seat].hand is None:
            raise InputError(
                "{seat} holds {cards}, and you may see only your own.",
                seat=SeatName(seat),
                cards=card_count(scene.players[seat].hand_size),
            )
        show_hand(scene, seat)

    def _gold(self, argument: str) -> None:
        scene = self.scene()
        if argument or scene.you is None:
            for seat in [scene.seat_named(argument)] if argument else range(self.names.seats):
                gold = scene.players[seat].gold
                self.screen.say(Text("{seat} has {gold} gold.", seat=SeatName(seat), gold=gold))
        else:
            self.screen.say(Text("You have {gold} gold.", gold=scene.players[scene.you].gold))

    def _city(self, argument: str) -> None:
        scene = self.scene()
        seat = scene.seat_named(argument) if argument else scene.you or 0
        self.screen.say(Text("{seat} has built:", seat=SeatName(seat)))
        self.screen.say(*city_lines(scene.players[seat]))

    def _all(self, _argument: str) -> None:
        for seat, player in enumerate(self.scene().players):
            row = Text(
                "{seat}: cards={cards} gold={gold} city={city}",
                seat=self.names.marked(seat, self.you),
                cards=player.hand_size,
                gold=player.gold,
                city=series(player.districts, ","),
            )
            self.screen.say(row)

    def _log(self, argument: str) -> None:
        lines = self.screen.framed(self._in_full(self.table.update(self.you, since=0)))
        count = whole_number(argument) if argument else len(lines)
        if not count:
            raise InputError(
                "Type 'log' for all that you were told, or 'log 20' for the last 20 lines."
            )
        self.screen.say(*lines[-count:])

    def _review(self, argument: str) -> None:
        scene, picks = self.scene(), self.table.picks()
        seat = scene.seat_named(argument) if argument else scene.you or 0
        show_picks(scene, picks)
        if self.prompt.terminal:
            with progress_bar("The coach is going over each decision") as progress:
                review = self.table.review(seat, progress)
        else:
            review = self.table.review(seat)
        show_review(scene, seat, review)

    def _who(self, _argument: str) -> None:
        possible = self.table.who(self.your_seat())
        for seat, ranks in possible:
            self.screen.say(f"{self.names[seat]}: {', '.join(map(self.info.role, ranks))}")
        if not possible:
            self.screen.say(Text("No one else has picked a character yet."))
