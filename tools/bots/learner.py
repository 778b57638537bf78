"""A network in floating point, for training. It is stored as `trained.network.Network` reads it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citadels.players.trained.network import UNIT

Matrix = NDArray[np.float32]
Rows = NDArray[np.intp]

DECAY = 0.003


def softmax(scores: Matrix, counts: Rows) -> Matrix:
    """Turn scores into chances within each run of so many."""
    starts = np.cumsum(counts) - counts
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), counts))
    return odds / np.repeat(np.add.reduceat(odds, starts), counts)


def runs(counts: Rows, chosen: Rows) -> Rows:
    """List the rows of some runs, where the runs have so many rows each."""
    starts, lengths = np.cumsum(counts) - counts, counts[chosen]
    within = np.arange(lengths.sum()) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.repeat(starts[chosen], lengths) + within


class Learner:
    """Learns by AdamW, on inputs and outputs that it brings to a common scale."""

    def __init__(
        self, features: Sequence[str], flags: Sequence[str], units: int, outputs: int
    ) -> None:
        self.features, self.flags = features, flags
        inputs, random = len(features) + len(flags), np.random.default_rng(0)
        self._mean, self._scale = np.zeros(inputs, np.float32), np.ones(inputs, np.float32)
        self._output_scale = np.ones(outputs, np.float32)
        self._weights = [
            random.normal(0, 0.1, (inputs, units)).astype(np.float32),
            np.zeros(units, np.float32),
            np.zeros((units, outputs), np.float32),
            np.zeros(outputs, np.float32),
        ]
        self._momenta = [np.zeros_like(weights) for weights in self._weights]
        self._squares = [np.zeros_like(weights) for weights in self._weights]
        self._steps = 0

    def inputs(self, features: Any, flags: Iterable[Iterable[str]] = ()) -> Matrix:
        """Join rows of features with the flags that each row has."""
        rows = np.asarray(features).reshape(-1, len(self.features))
        inputs = np.zeros((len(rows), len(self._mean)), np.float32)
        inputs[:, : rows.shape[1]] = rows
        column = {flag: len(self.features) + index for index, flag in enumerate(self.flags)}
        at = [(row, column[f]) for row, names in enumerate(flags) for f in names if f in column]
        if at:
            inputs[tuple(np.array(at).T)] = 1
        return inputs

    def rescale(self, inputs: Matrix, measures: Matrix | None = None) -> None:
        """Fit the scales to a sample, before any training."""
        self._mean, self._scale = inputs.mean(axis=0), 1 / np.maximum(inputs.std(axis=0), 0.7)
        if measures is not None:
            self._output_scale[: measures.shape[1]] = 1 / np.maximum(measures.std(axis=0), 1)

    def outputs(self, inputs: Matrix) -> Matrix:
        """Run the network on each row. `step` may follow."""
        first, biases, second, offsets = self._weights
        self._scaled = (inputs - self._mean) * self._scale
        self._units = np.maximum(self._scaled @ first + biases, 0)
        return (self._units @ second + offsets) * self._output_scale

    def step(self, slopes: Matrix, rate: float) -> None:
        """Move down a loss, given its slope at each of the last outputs."""
        slopes = slopes * self._output_scale
        at_units = slopes @ self._weights[2].T * (self._units > 0)
        all_slopes = (self._scaled.T @ at_units, at_units.sum(0), self._units.T @ slopes)
        self._steps += 1
        for weights, momentum, square, slope in zip(
            self._weights, self._momenta, self._squares, (*all_slopes, slopes.sum(0)), strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            square += max(0.005, 1 / self._steps) * (slope * slope - square)
            weights -= rate * (momentum / (np.sqrt(square) + 1e-6) + DECAY * weights)

    def stored(self, always: str = "") -> dict[str, Any]:
        """Give the weights as whole numbers, for inputs that are not scaled, with one flag set."""
        first = self._weights[0] * self._scale[:, None]
        biases = self._weights[1] - self._mean @ first
        if always:
            biases = biases + first[len(self.features) + self.flags.index(always)]
        parts = (first, biases, *[weights * self._output_scale for weights in self._weights[2:]])
        rows, biases, units, offsets = (np.rint(part * UNIT).astype(int).tolist() for part in parts)
        return {
            "features": dict(zip(self.features, rows, strict=False)),
            "flags": dict(zip(self.flags, rows[len(self.features) :], strict=True)),
            "biases": biases,
            "units": units,
            "offsets": offsets,
        }
