"""What a bot must do. This is never compiled, so that any class may inherit from it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from citadels.engine.moves import Move

if TYPE_CHECKING:
    from citadels.engine.view import View


class Player(Protocol):
    """Anything that can play a seat."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Return one of `options`."""
