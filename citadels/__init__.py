"""Citadels, the card game of hidden roles. The names in `__all__` are the public API."""

TYPE_CHECKING = False  # Importing `typing` for this would slow every start.
if TYPE_CHECKING:
    from citadels.common.errors import InputError
    from citadels.engine.cards import Card, Color
    from citadels.engine.events import Event
    from citadels.engine.menu import IllegalMoveError
    from citadels.engine.moves import Move
    from citadels.engine.view import Player, View
    from citadels.game import Decision, Game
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
    "View",
    "load_game",
    "make_bot",
    "save_game",
]

_HOMES = {
    "Card": "engine.cards",
    "Color": "engine.cards",
    "Decision": "game",
    "Event": "engine.events",
    "Game": "game",
    "IllegalMoveError": "engine.menu",
    "InputError": "common.errors",
    "Move": "engine.moves",
    "Player": "engine.view",
    "View": "engine.view",
    "load_game": "storage.saves",
    "make_bot": "players.roster",
    "save_game": "storage.saves",
}


def __getattr__(name: str) -> object:
    """Import a public name on first use, so that the first prompt need not wait for the engine."""
    if name not in _HOMES:
        raise AttributeError(f"module 'citadels' has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"citadels.{_HOMES[name]}"), name)
