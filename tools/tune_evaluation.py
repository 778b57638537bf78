"""Tune the `hard` bot's evaluation by self-play, and write `resources/evaluation.json`.

    python tools/tune_evaluation.py [--games 48000]

`normal` bots play one another, with a few random moves so that odd positions are met too. For
each kind of table and stage of the game, a conditional logit is then fitted to who won. It needs
numpy, which comes with the `learning` extra. The seeds start at 1,000,000, clear of those on which
strength is measured.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from citadels.catalog.setup import Setup
from citadels.common.chance import Chance
from citadels.common.json_text import render_json
from citadels.common.resources import resource_path
from citadels.engine.machine import advance, apply
from citadels.engine.registry import ABILITIES
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.engine.view import View
from citadels.players.normal import NormalBot
from citadels.players.search.evaluation import WEIGHTS_FILE
from citadels.players.search.features import FEATURES, STAGES, features_of, stage_of, table_kind

Matrix = NDArray[np.float64]
Position = tuple[NDArray[np.float32], int]  # A row for each seat, and the seat that won.

FIRST_SEED = 1_000_000
TABLE_SIZES = (4, 2, 4, 5, 4, 3, 6, 4, 7, 4, 6, 2, 3, 8)
RANDOM_MOVES = 0.02
RIDGE = 8.0
POWERS = sorted({ability.name for versions in ABILITIES.values() for ability in versions.values()})


def measure(state: State) -> NDArray[np.float32]:
    """Give a row for each seat: its features, then how many of each ability its city has."""
    rows = np.zeros((state.rules.seats, len(FEATURES) + len(POWERS)), np.float32)
    for seat, city in enumerate(state.cities):
        rows[seat, : len(FEATURES)] = features_of(state, seat)
        for power in city.powers:
            rows[seat, len(FEATURES) + POWERS.index(power.name)] += 1
    return rows


def self_play(games: int) -> Iterator[tuple[str, int, Position]]:
    """Play the games, two in three of them classic, and yield each round's opening position."""
    setups = (Setup(), Setup(), Setup(cast="random", uniques="random"))
    bot = NormalBot()
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        state = deal(setups[seed % 3].rules(TABLE_SIZES[seed % len(TABLE_SIZES)], seed), seed)
        slips = Chance(-seed)
        seen: list[tuple[int, NDArray[np.float32]]] = []
        while (menu := advance(state)) is not None:
            if len(seen) < state.round:
                seen.append((stage_of(state), measure(state)))
            options = tuple(menu.offers)
            if slips.fraction() < RANDOM_MOVES:
                apply(state, menu, slips.choice(options))
            else:
                apply(state, menu, bot.choose(View(state, menu.step.seat), options))
        winner = result(state).winner
        for stage, rows in seen:
            yield table_kind(state), stage, (rows, winner)


def fit(positions: list[Position]) -> Matrix:
    """Find the weights under which the winners were most likely, by Newton's method."""
    rows = np.concatenate([seats for seats, _ in positions]).astype(np.float64)
    sizes = np.array([len(seats) for seats, _ in positions])
    starts = np.cumsum(sizes) - sizes
    winners = starts + np.array([winner for _, winner in positions])
    weights = np.zeros(rows.shape[1])
    for _ in range(9):
        ratings = rows @ weights
        odds = np.exp(ratings - np.repeat(np.maximum.reduceat(ratings, starts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        weighted = rows * chances[:, None]
        expected = np.add.reduceat(weighted, starts)
        slope = rows[winners].sum(axis=0) - expected.sum(axis=0) - RIDGE * weights
        curvature = rows.T @ weighted - expected.T @ expected + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(curvature, slope)
    print(f"{len(positions):7} positions, log loss {-np.log(chances[winners]).mean():.4f}")
    return weights


def main() -> None:
    """Play, fit and write the weights: for each name, one weight a stage."""
    parser = argparse.ArgumentParser(description="Tune the hard bot's evaluation by self-play.")
    parser.add_argument("--games", type=int, default=48_000)
    positions: dict[str, dict[int, list[Position]]] = defaultdict(lambda: defaultdict(list))
    for kind, stage, position in self_play(parser.parse_args().games):
        positions[kind][stage].append(position)
    tuned = {}
    for kind, by_stage in sorted(positions.items()):
        table = np.array([fit(by_stage[stage]) for stage in range(STAGES)]).T.round(3).tolist()
        tuned[kind] = {
            "features": dict(zip(FEATURES, table, strict=False)),
            "abilities": dict(zip(POWERS, table[len(FEATURES) :], strict=True)),
        }
    resource_path(WEIGHTS_FILE).write_text(render_json(tuned), encoding="utf-8")


if __name__ == "__main__":
    main()
