"""The `normal` bot."""

from __future__ import annotations

from collections.abc import Sequence

from citadels.engine.moves import Move
from citadels.engine.view import View
from citadels.players.judgement.answers import answer


class NormalBot:
    """Reads the table, guesses the hidden characters, and mixes its own picks."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a move by rules of thumb."""
        return answer(view, options)
