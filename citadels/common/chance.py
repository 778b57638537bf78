"""Seeded chance that is the same on every machine and Python version."""

from __future__ import annotations

import os
from collections.abc import Sequence
from hashlib import blake2b
from typing import Final, TypeVar

T = TypeVar("T")

_MASK: Final = (1 << 64) - 1


class Chance:
    """A stream of draws (SplitMix64) whose whole state is a seed and a counter."""

    __slots__ = ("counter", "seed")

    def __init__(self, seed: int, counter: int = 0) -> None:
        self.seed = seed
        self.counter = counter

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chance) and (self.seed, self.counter) == (
            other.seed,
            other.counter,
        )

    def below(self, limit: int) -> int:
        """Draw a whole number from 0 up to, but not including, `limit`."""
        self.counter = counter = self.counter + 1
        bits = (self.seed + counter * 0x9E3779B97F4A7C15) & _MASK
        bits = ((bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & _MASK
        return (bits ^ (bits >> 31)) % limit

    def fraction(self) -> float:
        """Draw a number from 0 up to, but not including, 1."""
        return self.below(1 << 53) / (1 << 53)

    def choice(self, items: Sequence[T]) -> T:
        """Draw one of `items`."""
        return items[self.below(len(items))]

    def weighted(self, weights: Sequence[float]) -> int:
        """Draw an index, in proportion to its weight."""
        # Not sum(): its rounding changed in Python 3.12.
        total = 0.0
        for weight in weights:
            total += weight
        left = self.fraction() * total
        last = 0
        for index, weight in enumerate(weights):
            if weight > 0:
                last = index
                left -= weight
                if left < 0:
                    break
        return last

    def shuffle(self, items: list[T]) -> None:
        """Put `items` in random order, in place."""
        for high in range(len(items) - 1, 0, -1):
            low = self.below(high + 1)
            items[high], items[low] = items[low], items[high]


def derive_seed(seed: int, *purpose: str | int) -> int:
    """Make the seed of an independent stream, one-way, so that it gives nothing of `seed` away."""
    digest = blake2b(repr((seed, *purpose)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big")


def fresh_seed() -> int:
    """Pick an unpredictable seed that any JSON tool still holds exactly."""
    return int.from_bytes(os.urandom(6), "big")
