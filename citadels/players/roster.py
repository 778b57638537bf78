"""The computer players, by name."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from typing import Final

from citadels.common.errors import InputError
from citadels.common.text import fold, match_name, quoted
from citadels.players import Player

DEFAULT_LEVEL: Final = "normal"
# Each is imported when it is first needed, to keep the start quick.
_LEVELS: Final = {
    "random": ("random_bot", "RandomBot"),
    "easy": ("easy", "EasyBot"),
    "normal": ("normal", "NormalBot"),
    "hard": ("hard", "HardBot"),
}
LEVELS: Final = tuple(_LEVELS)
_LEAST_EFFORT: Final = 0.01


def bot_name(typed: str) -> str:
    """Give a built-in bot's name in its one spelling, or raise `InputError`.

    A name is a level or its start. `hard@0.25` is `hard` doing a quarter of its usual work.
    """
    start, at, effort_text = fold(typed).partition("@")
    level = match_name(start if at else typed, LEVELS, "bot")
    if not at:
        return level
    if level != "hard":
        raise InputError(f"Only hard takes an effort, as in hard@0.25. Use plain {level}.")
    effort = _effort(effort_text)
    return level if effort == 1.0 else f"{level}@{effort!r}"


def make_bot(name: str) -> Player:
    """Make a computer player: "random", "easy", "normal", "hard", or a quicker "hard@0.25"."""
    return _maker(name)()


@lru_cache(maxsize=32)
def _maker(name: str) -> Callable[[], Player]:
    level, _, effort = bot_name(name).partition("@")
    module, cls = _LEVELS[level]
    maker: Callable[..., Player] = getattr(import_module(f"citadels.players.{module}"), cls)
    return partial(maker, float(effort)) if effort else maker


def _effort(text: str) -> float:
    try:
        effort = float(text)
    except ValueError:
        effort = 0.0
    if not _LEAST_EFFORT <= effort <= 1.0:
        raise InputError(
            f"An effort is a number from {_LEAST_EFFORT} to 1, as in hard@0.25, not {quoted(text)}."
        )
    return effort
