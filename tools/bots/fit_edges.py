"""Fit what each bot's skill adds to its chance to win, for the coach: `resources/bots/edges.json`.

    python -m tools.bots.fit_edges large-tables|small-tables [--games 1000] [--hard-games 240]

The evaluation takes all seats for equals. Instinct plays a table of each other bot, and `hard` a
table of any, and the edges are those under which the winners were likeliest.
"""

from __future__ import annotations

import argparse
import json
import os
from functools import partial

import numpy as np

from citadels import Game, make_bot
from citadels.common.chance import derive_seed
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.players.coach.advice import COACH, EDGES_FILE
from citadels.players.roster import LEVELS
from citadels.players.trained.evaluation import ratings_of, rounds_to_come
from citadels.players.trained.instinct import instinct
from citadels.players.trained.network import TABLE_KINDS
from citadels.presenting.rivals import RIVALS
from tools.bots.self_play import TABLE_SIZES
from tools.bots.trials import each

OTHERS = [level for level in (*LEVELS, *RIVALS) if level != COACH]
FITTED = [COACH, *OTHERS]  # Instinct is the zero.
RIDGE = 1.0

# The seats' ratings as a round began, the rounds to come, the seats' bots, and the winner.
Round = tuple[list[float], int, list[str], int]


def play(kind: str, bot: str, number: int) -> list[Round]:
    """Play one game of a bot at a table of another."""
    seats, seed = TABLE_SIZES[kind][number % len(TABLE_SIZES[kind])], derive_seed(number, bot)
    others = OTHERS if bot != COACH else ["easy", "normal", *OTHERS[1:]]
    names = [others[seed % len(others)]] * seats
    names[0] = bot
    bots = [make_bot(name) if name else instinct(kind) for name in names]
    game, rounds = Game.new(seats, seed, cast="random" * (number % 4 == 0)), []
    while decision := game.advance():
        if len(rounds) < game.state.round:
            rounds.append((ratings_of(game.state), rounds_to_come(game.state)))
        seat, _, options = decision
        game.apply(bots[seat].choose(game.view(seat), options) if options[1:] else options[0])
    winner = game.result().winner
    return [(ratings, to_come, names, winner) for ratings, to_come in rounds]


def fit(rounds: list[Round]) -> dict[str, float]:
    """Find the edges by Newton's method."""
    counts = np.array([len(ratings) for ratings, *_ in rounds])
    starts = np.cumsum(counts) - counts
    ratings = np.concatenate([ratings for ratings, *_ in rounds])
    rows = np.array(
        [
            [to_come * (name == b) for b in FITTED]
            for _, to_come, names, _ in rounds
            for name in names
        ]
    )
    won = rows[starts + [winner for *_, winner in rounds]].sum(axis=0)
    edges = np.zeros(len(FITTED))
    for _ in range(25):
        odds = np.exp(ratings + rows @ edges)
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), counts))[:, None]
        expected = np.add.reduceat(weighted, starts)
        curvature = rows.T @ weighted - expected.T @ expected + RIDGE * np.eye(len(FITTED))
        step = np.linalg.solve(curvature, won - expected.sum(axis=0) - RIDGE * edges)
        edges += np.clip(step, -0.2, 0.2)
    return {name: round(float(edge), 3) for name, edge in zip(FITTED, edges, strict=True)}


def main() -> None:
    """Play, fit, and write one kind of table's edges."""
    parser = argparse.ArgumentParser(description="Fit each bot's edge, for the coach.")
    parser.add_argument("kind", choices=TABLE_KINDS)
    parser.add_argument("--games", type=int, default=1000, help="against each other bot")
    parser.add_argument("--hard-games", type=int, default=240)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    games = each(partial(play, options.kind, ""), options.games * len(OTHERS), options.jobs)
    games += each(partial(play, options.kind, COACH), options.hard_games, options.jobs)
    path = resource_path(EDGES_FILE)
    stored = json.loads(path.read_bytes())
    stored[options.kind] = fit([each_round for game in games for each_round in game])
    path.write_text(render_json(stored), encoding="utf-8")
    print(stored[options.kind])


if __name__ == "__main__":
    main()
