"""Train the bots' networks by self-play against the league, and write `resources/bots/KIND.json`.

    python -m tools.bots.train large-tables|small-tables [--generations 200] [--games 700]

Each generation plays with the networks as they are, and then all of them learn from its games.

- The evaluation rates each seat as a round begins, and a softmax over the seats gives their
  chances. It learns by TD(lambda) (Sutton, 1988): a position's target blends who won with the
  evaluations of the rounds that followed, which is far less noisy than the winner alone.
- The policy learns by PPO (Schulman et al., 2017): a choice grows likelier if its seat's chance
  rose afterwards. An entropy bonus, which falls as the training goes on, keeps it unpredictable.
- The pick prior and the opponent model learn, supervised, from what every seat did.
"""

from __future__ import annotations

import argparse
import time
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.players.trained.choices import CHARACTERS
from citadels.players.trained.evaluation import FEATURES
from citadels.players.trained.network import TABLE_KINDS, Network, weights_file
from citadels.players.trained.opponent_model import (
    AIM_FEATURES,
    AIM_OUTPUTS,
    PICK_FEATURES,
    PICK_OUTPUTS,
)
from citadels.players.trained.pick_prior import PRIOR_FEATURES
from citadels.players.trained.policy import DECISIONS
from tools.bots.learner import Learner, Matrix, Rows, runs, softmax
from tools.bots.self_play import LEARNER, LEVELS, POWERS, Batch, Decisions, League

FIRST_SEED = 1_000_000
UNITS = {
    "evaluation": 96,
    "pick": 32,
    "pick prior": 32,
    "predict pick": 48,
    "predict aim": 32,
    "set aside": 24,
}
USUAL_UNITS = 16
LAMBDA = 0.4
RATE = 0.004
CLIP = 0.25
STEPS = 12  # For each network of a choice, in each generation.
ROUNDS_A_STEP = 128
PREDICTIONS_A_STEP = 192
# A choice that costs this much of the chance to win ends up made a third as often.
ENTROPY_BONUS = {"pick": 0.004, "set aside": 0.004, "aim": 0.003}
USUAL_ENTROPY_BONUS = 0.001


def new_learners() -> dict[str, Learner]:
    """Make every network, untrained."""
    shapes = {
        "evaluation": (FEATURES, (*POWERS, *LEVELS), 1),
        "pick prior": (PRIOR_FEATURES, (), len(CHARACTERS)),
        "predict pick": (PICK_FEATURES, LEVELS, len(PICK_OUTPUTS)),
        "predict aim": (AIM_FEATURES, LEVELS, len(AIM_OUTPUTS)),
        **{name: (inputs, (), len(outputs)) for name, (inputs, outputs) in DECISIONS.items()},
    }
    return {
        name: Learner(features, flags, UNITS.get(name, USUAL_UNITS), outputs)
        for name, (features, flags, outputs) in shapes.items()
    }


def stored(learners: dict[str, Learner]) -> dict[str, Any]:
    """Give the networks as their file holds them. The evaluation takes all seats for equals."""
    whole = {name: learner.stored() for name, learner in learners.items()}
    evaluation = whole["evaluation"] = learners["evaluation"].stored(always=LEARNER)
    evaluation["flags"] = {power: evaluation["flags"][power] for power in POWERS}
    return whole


def learn_evaluation(learner: Learner, batch: Batch, rate: float, is_first: bool) -> Matrix:
    """Train the evaluation, and give each row's advantage: how much better its seat then did."""
    inputs, seats = learner.inputs(batch.features, batch.flags), np.array(batch.seats)
    if is_first:
        learner.rescale(inputs)
    chances = softmax(learner.outputs(inputs)[:, 0], seats)
    targets = np.zeros_like(chances)
    targets[np.cumsum(seats) - seats + batch.winners] = 1
    rounds_after, a_round = np.repeat(batch.rounds_after, seats), np.repeat(seats, seats)
    for distance in range(1, rounds_after.max() + 1):
        rows = np.flatnonzero(rounds_after == distance)
        later = rows + a_round[rows]
        targets[rows] = LAMBDA * targets[later] + (1 - LAMBDA) * chances[later]
    for rounds in _shuffled(len(seats), len(seats) // ROUNDS_A_STEP + 1):
        rows = runs(seats, rounds)
        errors = softmax(learner.outputs(inputs[rows])[:, 0], seats[rounds]) - targets[rows]
        learner.step(errors[:, None] / len(rounds), rate)
    return targets - chances


class Choices:
    """One network's decisions in a generation, and what it makes of any of them."""

    def __init__(self, learner: Learner, decisions: Decisions, is_first: bool) -> None:
        self._learner = learner
        self._inputs = learner.inputs(decisions.features, [[level] for level in decisions.levels])
        self._owns, self.counts = np.array(decisions.owns, np.intp), np.array(decisions.counts)
        self._measures = np.array(decisions.measures, np.float32).reshape(len(self._owns), -1)
        self.taken = np.zeros(len(self._owns), np.float32)
        self.taken[np.cumsum(self.counts) - self.counts + decisions.taken] = 1
        if is_first:
            learner.rescale(self._inputs, self._measures)

    def chances(self, chosen: Rows) -> tuple[Rows, Matrix]:
        """Give the rows of some decisions' choices, and the chance of each. `step` may follow."""
        self._rows, self._counts = runs(self.counts, chosen), self.counts[chosen]
        self._outputs = self._learner.outputs(self._inputs[chosen])
        self._whose = np.repeat(np.arange(len(chosen)), self._counts)
        measures = self._measures[self._rows]
        scores = self._outputs[self._whose, self._owns[self._rows]]
        scores += (self._outputs[self._whose, : measures.shape[1]] * measures).sum(axis=1)
        return self._rows, softmax(scores, self._counts)

    def summed(self, values: Matrix) -> Matrix:
        """Give each of those choices the sum of some values over its decision."""
        return np.add.reduceat(values, np.cumsum(self._counts) - self._counts)[self._whose]

    def step(self, slopes: Matrix, rate: float) -> None:
        """Move down a loss, given its slope at each of those choices' scores."""
        at_outputs, measures = np.zeros_like(self._outputs), self._measures[self._rows]
        starts = np.cumsum(self._counts) - self._counts
        at_outputs[:, : measures.shape[1]] = np.add.reduceat(measures * slopes[:, None], starts)
        np.add.at(at_outputs, (self._whose, self._owns[self._rows]), slopes)
        self._learner.step(at_outputs / len(at_outputs), rate)


def learn_to_predict(choices: Choices, rate: float) -> None:
    """Minimize the cross-entropy of what was chosen."""
    for chosen in _shuffled(len(choices.counts), len(choices.counts) // PREDICTIONS_A_STEP + STEPS):
        rows, chances = choices.chances(chosen)
        choices.step(chances - choices.taken[rows], rate)


def learn_policy(choices: Choices, advantages: Matrix, entropy_bonus: float, rate: float) -> None:
    """Take PPO's steps: make what turned out well likelier, by at most `CLIP` a generation."""
    _, before = choices.chances(np.arange(len(choices.counts)))
    gains = np.repeat(advantages - advantages.mean(), choices.counts)
    for chosen in _shuffled(len(choices.counts), STEPS):
        rows, chances = choices.chances(chosen)
        taken, gain = choices.taken[rows], gains[rows]
        ratios = choices.summed(taken * chances / np.maximum(before[rows], 1e-6))
        within = np.where(gain > 0, ratios < 1 + CLIP, (ratios > 1 - CLIP) & (ratios < 3))
        logs = np.log(chances + 1e-9)
        entropy_slope = chances * (logs - choices.summed(chances * logs))
        choices.step(
            10 * (gain * ratios * within * (chances - taken) + entropy_bonus * entropy_slope), rate
        )


def _shuffled(count: int, parts: int) -> list[Rows]:
    return np.array_split(np.random.default_rng(count).permutation(count), min(parts, count))


def learn(learners: dict[str, Learner], batch: Batch, done: float) -> None:
    """Train every network on a generation's games, when that share of the training is done."""
    rate = RATE * max((1 - done) ** 1.5, 0.03)
    advantages = learn_evaluation(learners["evaluation"], batch, rate, not done)
    for name, decisions in batch.decisions.items():
        choices = Choices(learners[name], decisions, not done)
        if name in DECISIONS:
            entropy_bonus = ENTROPY_BONUS.get(name, USUAL_ENTROPY_BONUS) * (
                1 + 2 * max(1 - 2 * done, 0)
            )
            learn_policy(choices, advantages[decisions.whose], entropy_bonus, rate)
        else:
            learn_to_predict(choices, rate)


def train(kind: str, generations: int, games: int, output: Path) -> dict[str, Learner]:
    """Train from nothing, and print how each member of the league has been doing."""
    learners, wins = new_learners(), dict.fromkeys(LEVELS, ())
    for generation in range(generations):
        league = League(kind, {name: Network(each) for name, each in stored(learners).items()})
        first = FIRST_SEED + generation * games
        batch = league.play(range(first, first + games))
        learn(learners, batch, generation / generations)
        wins = {level: (*wins[level], *batch.wins[level]) for level in LEVELS}
        if generation % 10 == 9 or generation + 1 == generations:
            shares = " ".join(f"{level} {fmean(won):.2f}" for level, won in wins.items() if won)
            print(f"{generation + 1} after {time.process_time():.0f} s: {shares}", flush=True)
            output.write_text(render_json(stored(learners)), encoding="utf-8")
            wins = dict.fromkeys(LEVELS, ())
    return learners


def main() -> None:
    """Train the networks of one kind of table."""
    parser = argparse.ArgumentParser(description="Train the bots' networks by self-play.")
    parser.add_argument("kind", choices=TABLE_KINDS)
    parser.add_argument("--generations", type=int, default=200)
    parser.add_argument("--games", type=int, default=700, help="in each generation")
    parser.add_argument("--output", type=Path)
    options = parser.parse_args()
    output = options.output or resource_path(weights_file(options.kind))
    train(options.kind, options.generations, options.games, output)


if __name__ == "__main__":
    main()
