"""The computer players, by name."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from importlib import import_module
from itertools import cycle
from typing import Final

from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError
from citadels.common.text import fold, listed, match_name, matching_names, quoted
from citadels.players import Player
from citadels.presenting.rivals import RIVALS

DEFAULT_LEVEL: Final = "normal"
ANY_RIVAL: Final = "rivals"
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

    A name is a level, a rival, `rivals` for `seat_rivals` to settle, or the start of one.
    `hard@0.25` is `hard` doing a quarter of its usual work.
    """
    start, at, effort_text = fold(typed).partition("@")
    name = start if at else typed
    # The levels go first, so that `r` and `h` stay short for them.
    known = LEVELS if matching_names(name, LEVELS) else (*LEVELS, ANY_RIVAL, *RIVALS)
    level = match_name(name, known, "bot")
    if not at:
        return level
    if level != "hard":
        raise InputError(f"Only hard takes an effort, as in hard@0.25. Use plain {level}.")
    effort = _effort(effort_text)
    return level if effort == 1.0 else f"{level}@{effort!r}"


def seat_rivals(names: Sequence[str], seed: int | None) -> list[str]:
    """Put a rival for each `rivals`, all different as far as they go: by a seed, or in order."""
    free = [rival for rival in RIVALS if rival not in names] or [*RIVALS]
    if seed is not None:
        Chance(derive_seed(seed, ANY_RIVAL)).shuffle(free)
    following = cycle(free)
    return [next(following) if name == ANY_RIVAL else name for name in names]


def make_bot(name: str) -> Player:
    """Make a computer player: a level, such as "normal" or "hard@0.25", or a rival by its name."""
    return _maker(name)()


@lru_cache(maxsize=32)
def _maker(name: str) -> Callable[[], Player]:
    level, _, effort = bot_name(name).partition("@")
    if level == ANY_RIVAL:
        raise InputError(f"Name one of the rivals: {listed(RIVALS, 'or')}.")
    if level in RIVALS:
        from citadels.players.rivals import Rival

        return partial(Rival, level)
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
