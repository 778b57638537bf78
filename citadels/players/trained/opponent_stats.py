"""Statistics of a seat's public actions, and of how its picks have differed from the prior."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.engine.events import Event
from citadels.engine.moves import MAX_RANK
from citadels.players.trained.features import clamp

# What may explain a pick: the prior, the heuristics' value of the character, and its income.
REASONS: Final = ("prior", "heuristic", "income")
STATISTICS: Final = (
    *("picks seen", "takes cards", "builds", "builds dear", "destroys"),
    *("favourites", "unlikely picks"),
    *[f"weight of {reason}" for reason in REASONS],
    *("bias to rank 1", "bias to rank 2"),
)
# By reason, set by hand: the ridge penalty, which shrinks an estimate that rests on few picks.
_RIDGE: Final = (150.0, 60.0, 4.0)
_SCALE: Final = (100.0, 80.0, 16.0)  # And what brings that estimate into the range of a feature.
_UNLIKELY: Final = 0.12  # A pick that had a smaller chance.
_RANKS: Final = MAX_RANK + 1


class OpponentStats:
    """One seat's statistics, or the sum of several."""

    def __init__(self) -> None:
        self.held = [0] * _RANKS
        self.last_held: Sequence[int] = ()
        # By the rank that did the naming: how often each was named, and which the last time.
        self.named = [[0] * _RANKS for _ in range(_RANKS)]
        self.last_named = [-1] * _RANKS
        self._picks = self._favourites = self._unlikely = 0.0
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
        """Take in a pick, given by rank the prior's chance of it and the `REASONS` for it."""
        self._picks += 1.0
        self._favourites += (chances[picked] == max(chances)) - max(chances)
        self._unlikely += chances[picked] < _UNLIKELY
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
        """Count another seat's statistics in."""
        self._picks += other._picks
        self._favourites += other._favourites
        self._unlikely += other._unlikely
        self._draws += other._draws
        self._builds += other._builds
        self._points += other._points
        self._attacks += other._attacks
        for index, excess in enumerate(other._excess):
            self._excess[index] += excess
            self._variance[index] += other._variance[index]
        for rank in range(_RANKS):
            self.held[rank] += other.held[rank]

    def biases(self) -> list[int]:
        """Estimate by rank how much more the seat likes it than the prior says."""
        return [self._estimate(rank, 1.0, 8.0) for rank in range(_RANKS)]

    def statistics(self) -> list[int]:
        """Give `STATISTICS`, which count for less while they rest on little."""
        turns, picks = sum(self.held) + 2, self._picks + 3.0
        counts = (self._draws, self._builds, self._points // 3, self._attacks)
        return [
            min(int(self._picks), 24),
            *[min(16 * count // turns, 32) for count in counts],
            round(24.0 * self._favourites / picks),
            round(24.0 * self._unlikely / picks),
            *[self._estimate(_RANKS + at, _RIDGE[at], _SCALE[at]) for at in range(len(REASONS))],
            *self.biases()[1:3],
        ]

    def _estimate(self, index: int, ridge: float, scale: float) -> int:
        """Take one step of Newton's method towards the weight that best explains the picks."""
        return clamp(round(scale * self._excess[index] / (self._variance[index] + ridge)), -30, 30)
