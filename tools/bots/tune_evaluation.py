"""Train the `hard` bot's evaluation by self-play, and write `resources/evaluation.json`.

    python -m tools.bots.tune_evaluation [--games 60000]

A network rates each seat at the start of a round, and a softmax over the seats gives their
chances. It learns by TD(lambda): a position's target blends who won with what the network makes
of the rounds that followed, which is far less noisy than the winner alone.
"""

from __future__ import annotations

import argparse
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.players.search.evaluation import FEATURES, UNIT, WEIGHTS_FILE
from tools.bots.self_play import POWERS, Record, self_play

Matrix = NDArray[np.float32]

FIRST_SEED = 1_000_000
UNITS = 24
LAMBDA = 0.6
EPOCHS = 14
BATCH = 256
LEARNING_RATE = 0.004
DECAY = 0.02
HELD_OUT = 20  # One game in so many is kept for judging the fit.


class Positions:
    """The rounds of games at one size of table, in order, each with its game's winner."""

    def __init__(self, records: list[Record]) -> None:
        self.inputs = np.concatenate([record.inputs for record in records])
        lengths = [len(record.inputs) for record in records]
        winners = np.repeat([record.winner for record in records], lengths)
        self.won = np.eye(self.inputs.shape[1], dtype=np.float32)[winners]
        self.rounds_after = np.concatenate([np.arange(length)[::-1] for length in lengths])

    def targets(self, chances: Matrix) -> Matrix:
        """Work back from each game's end, blending in the chances of the round after."""
        targets = self.won.copy()
        for distance in range(1, self.rounds_after.max() + 1):
            rows = np.flatnonzero(self.rounds_after == distance)
            targets[rows] = LAMBDA * targets[rows + 1] + (1 - LAMBDA) * chances[rows + 1]
        return targets


class Learner:
    """The network in floating point, trained by AdamW on inputs of a common scale."""

    def __init__(self, sample: NDArray[np.int8], random: np.random.Generator) -> None:
        self.mean = sample.mean(axis=0, dtype=np.float32)
        self.scale = 1 / np.maximum(sample.std(axis=0, dtype=np.float32), 1)
        shapes = ((sample.shape[1], UNITS), (UNITS,), (UNITS,))
        self.weights = [random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]
        self._momenta = [np.zeros_like(weights) for weights in self.weights]
        self._squares = [np.ones_like(weights) * 1e-3 for weights in self.weights]

    def chances(self, inputs: NDArray[np.int8]) -> Matrix:
        """Give each seat's chance in each position."""
        parts = np.array_split(inputs, len(inputs) // 4096 + 1)
        return np.concatenate([self._forward(part)[2] for part in parts])

    def step(self, inputs: NDArray[np.int8], targets: Matrix, rate: float) -> None:
        """Move the weights down the slope of the cross-entropy on one batch."""
        scaled, units, chances = self._forward(inputs)
        errors = (chances - targets).ravel() / len(inputs)
        at_units = errors[:, None] * self.weights[2] * (units > 0)
        slopes = (scaled.T @ at_units, at_units.sum(axis=0), errors @ units)
        for weights, momentum, square, slope in zip(
            self.weights, self._momenta, self._squares, slopes, strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            square += 0.005 * (slope * slope - square)
            weights -= rate * (momentum / (np.sqrt(square) + 1e-6) + DECAY * weights)

    def stored(self) -> dict[str, Any]:
        """Give the weights as whole numbers, for inputs that are not scaled."""
        first = self.weights[0] * self.scale[:, None]
        biases = self.weights[1] - self.mean @ first
        rows, biases, outputs = (
            np.rint(part * UNIT).astype(int).tolist() for part in (first, biases, self.weights[2])
        )
        return {
            "features": dict(zip(FEATURES, rows[: len(FEATURES)], strict=True)),
            "abilities": dict(zip(POWERS, rows[len(FEATURES) :], strict=True)),
            "biases": biases,
            "outputs": outputs,
        }

    def _forward(self, inputs: NDArray[np.int8]) -> tuple[Matrix, Matrix, Matrix]:
        scaled = (inputs.reshape(-1, inputs.shape[2]) - self.mean) * self.scale
        units = np.maximum(scaled @ self.weights[0] + self.weights[1], 0)
        ratings = (units @ self.weights[2]).reshape(inputs.shape[:2])
        odds = np.exp(ratings - ratings.max(axis=1, keepdims=True))
        return scaled, units, odds / odds.sum(axis=1, keepdims=True)


def by_table_size(records: list[Record]) -> list[Positions]:
    """Group games so that the positions of each group have one shape."""
    sizes = sorted({record.inputs.shape[1] for record in records})
    return [Positions([r for r in records if r.inputs.shape[1] == size]) for size in sizes]


def train(records: list[Record]) -> Learner:
    """Fit a network to games at one kind of table."""
    random = np.random.default_rng(0)
    groups = by_table_size(records)
    learner = Learner(np.concatenate([record.inputs[:, 0] for record in records]), random)
    for epoch in range(EPOCHS):
        batches = []
        for group in groups:
            targets = group.targets(learner.chances(group.inputs)) if epoch else group.won
            order = random.permutation(len(targets))
            parts = np.array_split(order, len(order) // BATCH + 1)
            batches += [(group.inputs[rows], targets[rows]) for rows in parts]
        for index in random.permutation(len(batches)):
            learner.step(*batches[index], LEARNING_RATE * (1 - epoch / EPOCHS) ** 2)
    return learner


def report(learner: Learner, records: list[Record]) -> None:
    """Print the log loss on unseen games, and how often each forecast chance came true."""
    groups = by_table_size(records)
    chances = np.concatenate([learner.chances(group.inputs).ravel() for group in groups])
    won = np.concatenate([group.won.ravel() for group in groups])
    print(f"  log loss {-np.log(chances[won > 0]).mean():.4f} on {len(records)} unseen games")
    fifths = np.minimum(chances * 5, 4).astype(int)
    for fifth in np.unique(fifths):
        rows = fifths == fifth
        print(f"  forecast {chances[rows].mean():.1%}, won {won[rows].mean():.1%}")


def main() -> None:
    """Play, train and write a network for each kind of table."""
    parser = argparse.ArgumentParser(description="Train the hard bot's evaluation by self-play.")
    parser.add_argument("--games", type=int, default=60_000)
    parser.add_argument("--output", default=resource_path(WEIGHTS_FILE))
    options = parser.parse_args()
    stored = {}
    for kind, records in sorted(self_play(range(FIRST_SEED, FIRST_SEED + options.games)).items()):
        unseen = max(len(records) // HELD_OUT, 1)
        learner = train(records[unseen:])
        print(kind)
        report(learner, records[:unseen])
        stored[kind] = learner.stored()
    with open(options.output, "w", encoding="utf-8") as file:
        file.write(render_json(stored))


if __name__ == "__main__":
    main()
