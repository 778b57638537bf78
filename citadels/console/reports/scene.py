"""What every report is made from: one seat's update, and the screen to show it on."""

from typing import Final

from citadels.common.errors import InputError
from citadels.common.table import Names
from citadels.common.terminal.screen import ColourScreen, Screen
from citadels.common.text import quoted
from citadels.console.parser.words import Words
from citadels.console.parser.writing import Commands
from citadels.presenting.updates import Box, Update

# Middle tones of the 256-colour palette, which stand out from both white and black.
_INKS: Final = {
    "yellow": "color(136)",
    "blue": "color(32)",
    "green": "color(28)",
    "red": "color(160)",
    "purple": "color(134)",
}


def open_screen(terminal: bool) -> Screen:
    """Make a terminal's screen, or the plain one."""
    return ColourScreen(_INKS, keywords={}) if terminal else Screen()


class Scene:
    """The game as `you` see it now. An onlooker is None."""

    def __init__(self, box: Box, names: Names, update: Update, screen: Screen) -> None:
        self.box, self.names, self.update, self.screen = box, names, update, screen
        self.you, self.position = update.seat, update.position
        self.players = update.position.players
        self.offers: Commands | None = None
        if update.question is not None and update.seat is not None:
            self.offers = Commands(box, names, update.seat, update.position, update.question)

    def seat_named(self, argument: str) -> int:
        """Find the player that a command names."""
        words = Words(argument)
        seat = words.seat(self.names)
        if words:
            raise InputError(f"Name one player, without {quoted(str(words))}.")
        return seat

    def roles_of(self, seat: int) -> list[str]:
        """Name the characters that you know a seat to hold."""
        return [self.box.role(rank) for rank in self.players[seat].ranks]

    def your_roles(self) -> tuple[int, ...]:
        """Give the rank whose powers you are playing, or else those that you hold."""
        if self.position.turn_seat == self.you and self.position.turn_rank:
            return (self.position.turn_rank,)
        return () if self.you is None else self.players[self.you].ranks
