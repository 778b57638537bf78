"""Citadels, the card game of hidden roles. The names in `__all__` are the public API."""

TYPE_CHECKING = False  # Importing `typing` for this would slow every start.
if TYPE_CHECKING:
    from citadels.common.errors import InputError
    from citadels.engine.cards import Card, Color
    from citadels.engine.events import Event
    from citadels.engine.knowledge.view import View
    from citadels.engine.moves import IllegalMoveError, Move
    from citadels.engine.scoring import Result, Score
    from citadels.game import Decision, Game
    from citadels.players import Player
    from citadels.players.roster import make_bot
    from citadels.storage.saves import load_game, save_game

__version__ = "1.0.0"
__all__ = [
    "Card",
    "Color",
    "Decision",
    "Event",
    "Game",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Player",
    "Result",
    "Score",
    "View",
    "load_game",
    "make_bot",
    "save_game",
]

_HOMES = {
    "common.errors": ("InputError",),
    "engine.cards": ("Card", "Color"),
    "engine.events": ("Event",),
    "engine.moves": ("IllegalMoveError", "Move"),
    "engine.scoring": ("Result", "Score"),
    "engine.knowledge.view": ("View",),
    "game": ("Decision", "Game"),
    "players": ("Player",),
    "players.roster": ("make_bot",),
    "storage.saves": ("load_game", "save_game"),
}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that the first prompt need not wait for the engine."""
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            return globals().setdefault(name, getattr(import_module(f"citadels.{home}"), name))
    raise AttributeError(f"module 'citadels' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
