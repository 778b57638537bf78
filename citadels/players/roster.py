"""The computer players, by name."""

from __future__ import annotations

from importlib import import_module
from typing import Final

from citadels.common.text import match_name
from citadels.engine.view import Player

DEFAULT_LEVEL: Final = "normal"
# Each is imported when it is first needed, to keep the start quick.
_LEVELS: Final = {
    "random": ("random_bot", "RandomBot"),
    "easy": ("easy", "EasyBot"),
    "normal": ("normal", "NormalBot"),
    "hard": ("hard", "HardBot"),
}
LEVELS: Final = tuple(_LEVELS)


def make_bot(name: str) -> Player:
    """Make the computer player of a level: "random", "easy", "normal" or "hard"."""
    module, cls = _LEVELS[match_name(name, LEVELS, "bot")]
    bot: Player = getattr(import_module(f"citadels.players.{module}"), cls)()
    return bot
