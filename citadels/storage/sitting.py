"""A game together with who plays it: what a save holds."""

from __future__ import annotations

from dataclasses import dataclass, field

from citadels.game import Game


@dataclass
class Sitting:
    """A game at its table. The lists go by seat."""

    game: Game
    bots: list[str | None]  # Each seat's bot, by name; None is a person.
    names: list[str] = field(default_factory=list)  # Empty, or "" for a seat, means "Player N".
    debug: bool = False
    heard: list[int] = field(default_factory=list)  # How many events each seat has been told.
    auto: bool = False  # The console runs on to each decision by itself.
