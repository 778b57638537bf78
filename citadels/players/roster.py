"""The computer players, by name."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import cycle
from typing import Final

from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError
from citadels.common.text import fold, match_name, matching_names, quoted
from citadels.common.wording import series
from citadels.players import Player
from citadels.presenting.rivals import RIVALS

DEFAULT_LEVEL: Final = "normal"
ANY_RIVAL: Final = "rivals"
LEVELS: Final = ("random", "easy", "normal", "hard")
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
        raise InputError(
            "Only hard takes an effort, as in hard@0.25. Use plain {level}.", level=level
        )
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
    """Import only the bot that is asked for, to keep the start quick."""
    level, _, effort = bot_name(name).partition("@")
    if level == ANY_RIVAL:
        raise InputError("Name one of the rivals: {rivals}.", rivals=series(RIVALS, "or"))
    if level == "random":
        from citadels.players.random_bot import RandomBot

        return RandomBot
    if level == "easy":
        from citadels.players.easy import EasyBot

        return EasyBot
    if level == "normal":
        from citadels.players.normal import NormalBot

        return NormalBot
    if level == "hard":
        from citadels.players.hard import HardBot

        return partial(HardBot, float(effort or 1))
    from citadels.players.rivals import Rival

    return partial(Rival, level)


def _effort(text: str) -> float:
    try:
        effort = float(text)
    except ValueError:
        effort = 0.0
    if not _LEAST_EFFORT <= effort <= 1.0:
        raise InputError(
            "An effort is a number from {least} to 1, as in hard@0.25, not {typed}.",
            least=str(_LEAST_EFFORT),
            typed=quoted(text),
        )
    return effort
