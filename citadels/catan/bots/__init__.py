"""The computer players. Each decides from its seat's view, and remembers nothing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.catan.bots.normal import NormalBot
from citadels.catan.engine.move import Move
from citadels.catan.engine.view import View
from citadels.catan.game import Bot
from citadels.common.chance import Chance, derive_seed
from citadels.common.errors import InputError

LEVELS: Final = ("random", "normal")


class RandomBot:
    """Picks any option, each as likely as the next."""

    def __init__(self, seed: int) -> None:
        self._chance = Chance(seed)

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Draw by the number of the move, so that a loaded game goes on as it would have."""
        self._chance.counter = view.moves_made
        return options[self._chance.below(len(options))]


def make_bot(level: str, seed: int, seat: int) -> Bot:
    """Make the bot for a seat of the game with this seed. Its dice tell nothing of the game's."""
    if level not in LEVELS:
        raise InputError(f"Catan has no bot {level!r}. Choose {' or '.join(LEVELS)}.")
    return NormalBot() if level == "normal" else RandomBot(derive_seed(seed, "bot", seat))
