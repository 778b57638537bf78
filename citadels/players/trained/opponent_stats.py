"""What everyone has seen a seat do, and how its picks have differed from a stranger's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.events import Event
from citadels.engine.moves import MAX_RANK
from citadels.players.trained.features import clamp

# What may draw a player to a character: what strangers like, the rules of thumb, and its income.
REASONS: Final = ("usual", "by thumb", "income")
HABITS: Final = (
    *("picks seen", "takes cards", "builds", "builds dear", "destroys", "favourites", "upsets"),
    *[f"heeds {reason}" for reason in REASONS],
    *("leans to rank 1", "leans to rank 2"),
)
# By reason, set by hand: how much evidence it takes to believe half of what is seen.
_DOUBT: Final = (150.0, 60.0, 4.0)
_UPSET: Final = 0.12  # A pick that had a smaller chance.
_RANKS: Final = MAX_RANK + 1


class OpponentStats:
    """One seat's record, or the sum of several."""

    def __init__(self) -> None:
        self.held = [0] * _RANKS
        self.last_held: Sequence[int] = ()
        # By the rank that did the naming: how often each was named, and which the last time.
        self.named = [[0] * _RANKS for _ in range(_RANKS)]
        self.last_named = [-1] * _RANKS
        self._picks = self._favourites = self._upsets = 0.0
        self._draws = self._builds = self._points = self._attacks = 0
        # By rank, and then by reason: how far the picks went beyond what was expected of them,
        # and how far chance alone would take them, squared.
        self._excess = [0.0] * (_RANKS + len(REASONS))
        self._variance = [0.0] * (_RANKS + len(REASONS))

    def note(self, event: Event, called: int) -> None:
        """Take in something that the seat did, after a rank was called."""
        kind = event.kind
        if kind == "reveal":
            self.held[event.rank] += 1
        elif kind == "gather_cards":
            self._draws += 1
        elif kind == "build" and event.cards:
            self._builds += 1
            self._points += event.cards[0].cost
        elif kind == "target":
            self.named[called][event.rank] += 1
            self.last_named[called] = event.rank
        elif kind == "destroy":
            self._attacks += 1

    def note_pick(self, picked: int, chances: list[float], reasons: list[list[int]]) -> None:
        """Take in a pick, given by rank a stranger's chance of it and the `REASONS` for it."""
        self._picks += 1.0
        self._favourites += (chances[picked] == max(chances)) - max(chances)
        self._upsets += chances[picked] < _UPSET
        self._excess[picked] += 1.0
        possible = [rank for rank, chance in enumerate(chances) if chance]
        for rank in possible:
            self._excess[rank] -= chances[rank]
            self._variance[rank] += chances[rank] * (1.0 - chances[rank])
        for index in range(len(REASONS)):
            mean = square = 0.0
            for rank in possible:
                gain = reasons[rank][index] - reasons[picked][index]
                mean += chances[rank] * gain
                square += chances[rank] * gain * gain
            self._excess[_RANKS + index] -= mean
            self._variance[_RANKS + index] += square - mean * mean

    def add(self, other: OpponentStats) -> None:
        """Count another seat's record in."""
        self._picks += other._picks
        self._favourites += other._favourites
        self._upsets += other._upsets
        self._draws += other._draws
        self._builds += other._builds
        self._points += other._points
        self._attacks += other._attacks
        for index, excess in enumerate(other._excess):
            self._excess[index] += excess
            self._variance[index] += other._variance[index]
        for rank in range(_RANKS):
            self.held[rank] += other.held[rank]

    def leanings(self) -> list[int]:
        """Estimate by rank how much more the seat likes it than a stranger does."""
        return [self._estimate(rank, 1.0, 8.0) for rank in range(_RANKS)]

    def habits(self) -> list[int]:
        """Give `HABITS`, which count for less while they rest on little."""
        turns, picks = sum(self.held) + 2, self._picks + 3.0
        counts = (self._draws, self._builds, self._points // 3, self._attacks)
        return [
            min(int(self._picks), 24),
            *[min(16 * count // turns, 32) for count in counts],
            round(24.0 * self._favourites / picks),
            round(24.0 * self._upsets / picks),
            *[
                self._estimate(_RANKS + index, doubt, scale)
                for index, (doubt, scale) in enumerate(
                    zip(_DOUBT, (100.0, 80.0, 16.0), strict=True)
                )
            ],
            *self.leanings()[1:3],
        ]

    def _estimate(self, index: int, doubt: float, scale: float) -> int:
        """Take one step of Newton's method towards the weight that best explains the picks."""
        return clamp(round(scale * self._excess[index] / (self._variance[index] + doubt)), -30, 30)
