"""Where lines go: the plain screen, and the choice between it and a terminal's."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from citadels.common.prompt import Prompt
from citadels.common.text import safe
from citadels.engine.cards import Card

Tone = Literal["", "heading", "question", "hint"]


class Screen:
    """Prints each line whole, with no escape codes."""

    @property
    def width(self) -> int:
        """How many columns a line may fill before it is wrapped; 0 if lines never wrap."""
        return 0

    def use_cards(self, cards: Iterable[Card]) -> None:
        """Learn the names of the districts that lines may mention."""

    def say(self, line: str = "", tone: Tone = "", hang: int | None = None) -> None:
        """Show one line. Where it has to wrap, the rest is indented by `hang`."""
        print(safe(line))

    def say_all(self, lines: Iterable[str]) -> None:
        """Show several lines."""
        for line in lines:
            self.say(line)

    def say_list(self, items: Sequence[str]) -> None:
        """Show short lines that may stand in columns if they are many."""
        self.say_all(items)


def open_screen(prompt: Prompt) -> Screen:
    """Make the screen that goes with a prompt."""
    if not prompt.terminal:
        return Screen()
    from citadels.console.dress import DressedScreen

    return DressedScreen()
