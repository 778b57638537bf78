"""The computer players."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from citadels.engine.moves import Move

if TYPE_CHECKING:
    from citadels.engine.knowledge.view import View


class Player(Protocol):
    """Anything that can play a seat. It is never compiled, so that any class may inherit it."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Return one of `options`."""
