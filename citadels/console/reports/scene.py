"""What every report is made from: one seat's update, and the screen to show it on."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Final

from citadels.common.errors import InputError
from citadels.common.lines import Line, Tone, line
from citadels.common.table import Names, Occupant
from citadels.common.terminal.screen import Screen, screen_for
from citadels.common.text import quoted
from citadels.common.wording import Phrase, SeatName, Text
from citadels.console.parser.words import Arguments
from citadels.presenting.options import Offers
from citadels.presenting.reports import ability_lines
from citadels.presenting.updates import CardView, CharacterView, GameInfo, Update

# Middle tones of the 256-colour palette, which stand out from both white and black.
_INKS: Final = {
    "yellow": "color(136)",
    "blue": "color(32)",
    "green": "color(28)",
    "red": "color(160)",
    "purple": "color(134)",
}
open_screen: Final = partial(screen_for, inks=_INKS)


class Scene:
    """The game as `you` see it now. An onlooker is None. `rivals` gives the styles to show."""

    def __init__(
        self,
        info: GameInfo,
        names: Names,
        update: Update,
        screen: Screen,
        rivals: Mapping[int, str],
    ) -> None:
        self.rivals = rivals
        self.info, self.names, self.update, self.screen = info, names, update, screen
        self.you, self.position = update.seat, update.position
        self.players = update.position.players
        self.offers: Offers | None = None
        if update.question is not None and update.seat is not None:
            self.offers = Offers(info, names, update.seat, update.position, update.question)

    def line(self, text: Text, tone: Tone = "", hang: int | None = None) -> Line:
        """Fill in a text that needs a tone, or is to be laid out."""
        return text.line(self.names.reader, tone, hang)

    def string(self, text: Phrase) -> str:
        """Fill in a text without its colours."""
        return text.string(self.names.reader)

    def texts_of(self, cards: Iterable[CardView | None]) -> list[Line]:
        """Give what some cards do, for a terminal to show wherever they are to be chosen."""
        texts = ability_lines(self.info, filter(None, cards)) if self.screen.width else []
        return [line("  ", self.line(text), hang=4) for text in texts]

    def seat_named(self, argument: str) -> int:
        """Find the player that a command names."""
        words = Arguments(argument)
        seat = words.seat(self.names)
        if words:
            raise InputError("Name one player, without {typed}.", typed=quoted(str(words)))
        return seat

    def known_characters(self, seat: int) -> str:
        """List the characters that you know a seat to hold."""
        return ", ".join(map(self.info.role, self.players[seat].ranks)) or "?"

    def mark_you(self, name: str, seat: int) -> str:
        """Add `(you)` to a seat's name, if it is yours."""
        return self.string(Text("{name} (you)", name=name)) if seat == self.you else name

    def short_name(self, seat: int) -> str:
        """Name a seat with its number, and a rival by its style."""
        if seat in self.names.reader.names or not self.rivals:
            return self.names.numbered(seat)
        if seat == self.you:
            return self.string(Text("{number} You", number=seat + 1))
        return (
            f"{seat + 1} {self.rivals[seat].title()}" if seat in self.rivals else self.names[seat]
        )

    def names_with_styles(self) -> Names:
        """Give the seats' names, each rival's with its style."""
        names = [self.names.reader.names.get(seat, "") for seat in range(self.names.seats)]
        for seat, style in self.rivals.items():
            names[seat] = self.string(Text("{seat} ({style})", seat=SeatName(seat), style=style))
        return Names([Occupant(None, name) for name in names])

    def your_characters(self) -> list[CharacterView]:
        """Give the character whose powers you are playing, or else those that you hold."""
        ranks = () if self.you is None else self.players[self.you].ranks
        if self.position.turn_seat == self.you and self.position.turn_rank:
            ranks = (self.position.turn_rank,)
        return [self.info.cast[rank - 1] for rank in ranks]
