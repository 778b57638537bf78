"""What the seats are called."""

from __future__ import annotations

import re
from collections.abc import Sequence

from citadels.common.text import matching_names, safe


class Names:
    """The seats' names. A seat that was given none is `Player N`."""

    def __init__(self, seats: int, given: Sequence[str] = ()) -> None:
        self.seats = seats
        self._given = {seat: safe(name) for seat, name in enumerate(given) if name}

    def __getitem__(self, seat: int) -> str:
        return self._given.get(seat, f"Player {seat + 1}")

    def marked(self, seat: int, you: int | None) -> str:
        """Name a seat, with `(you)` after your own."""
        return f"{self[seat]} (you)" if seat == you else self[seat]

    def numbered(self, seat: int) -> str:
        """Name a seat so that its number shows."""
        return f"{seat + 1} {self[seat]}" if seat in self._given else self[seat]

    def find(self, typed: str) -> int | None:
        """Find the seat meant by `3`, `player 3`, `p3`, or a person's name or its start."""
        if numbered := re.fullmatch(r"(?:p|player ?)?([0-9]{1,2})", typed, re.IGNORECASE):
            seat = int(numbered[1]) - 1
            return seat if 0 <= seat < self.seats else None
        found = matching_names(typed, self._given.values())
        return next((seat for seat, name in self._given.items() if [name] == found), None)
