"""Fit what the coach knows of each bot, and write it to `resources/bots/coach.json`.

    python -m tools.bots.fit_coach large-tables|small-tables [--games 600] [--hard-games 600]

Instinct plays a table of each other bot, and `hard` a table of any.

- The evaluation takes all seats for equals. The edges are those under which the winners were
  likeliest.
- A bot's trust, at each size of table, is the one under which its characters were likeliest
  whenever one was to be named.
"""

from __future__ import annotations

import argparse
import json
import os
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from citadels import Game, make_bot
from citadels.common.chance import derive_seed
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.players.coach.profiles import COACH, PROFILES_FILE
from citadels.players.roster import LEVELS
from citadels.players.trained.evaluation import ratings_of, room_for_skill
from citadels.players.trained.instinct import instinct
from citadels.players.trained.network import TABLE_KINDS, networks
from citadels.players.trained.reading import Reading
from citadels.presenting.rivals import RIVALS
from tools.bots.self_play import TABLE_SIZES
from tools.bots.trials import each

OTHERS = [level for level in (*LEVELS, *RIVALS) if level != COACH]
FITTED = [COACH, *OTHERS]  # Instinct is the zero.
# `hard` gains more on some than on others. The coach's seat plays as `hard`, so what it gains on
# each of these besides is taken off their edges.
GROUPS = (("easy",), ("normal",), tuple(RIVALS))
RIDGE, GROUP_RIDGE = 1.0, 100.0
TRUSTS = (0.0, 0.25, 0.5, 0.7, 0.85, 1.0, 1.15, 1.3)
NEXT_SIZE = 0.1  # How much a game with one seat more or fewer counts towards a trust.


class Record(NamedTuple):
    """One game. Seat 0 has instinct, whose name is empty, or `hard`."""

    names: list[str]
    rounds: list[tuple[list[float], float]]  # The seats' ratings, and the room for skill.
    winner: int
    guessed: str  # The bot whose characters were guessed at.
    surprises: list[float]  # By `TRUSTS`.


def play(kind: str, bot: str, number: int) -> Record:
    """Play one game of a bot at a table of another."""
    seats, seed = TABLE_SIZES[kind][number % len(TABLE_SIZES[kind])], derive_seed(number, bot)
    others = GROUPS[seed % len(GROUPS)] if bot == COACH else OTHERS
    names = [bot, *[others[seed // len(GROUPS) % len(others)]] * (seats - 1)]
    bots = [make_bot(name) if name else instinct(kind) for name in names]
    game = Game.new(seats, seed, cast="random" * (number % 4 == 0))
    rounds: list[tuple[list[float], float]] = []
    guesser, surprises = (1 if bot else 0), np.zeros(len(TRUSTS))
    while decision := game.advance():
        if len(rounds) < game.state.round:
            rounds.append((ratings_of(game.state), room_for_skill(game.state)))
        seat, question, options = decision
        if seat == guesser and question == "target":
            surprises += surprise(kind, game, names, names[1 - guesser])
        game.apply(bots[seat].choose(game.view(seat), options) if options[1:] else options[0])
    return Record(names, rounds, game.result().winner, names[1 - guesser], list(surprises))


def surprise(kind: str, game: Game, names: list[str], guessed: str) -> list[float]:
    """Give, for each trust in a bot, the log loss of the asked seat's guesses at its characters."""
    assert game.decision
    view = game.view(game.decision.seat)
    reading = Reading(networks(kind), view.players, view.seat, names)
    reading.study(view)
    losses = []
    for trust in TRUSTS:
        odds = view.odds(reading.likings(view, [trust if each == guessed else 1 for each in names]))
        held = [
            odds[seat][rank]
            for seat, name in enumerate(names)
            if name == guessed
            for rank in game.state.ranks_of(seat)
        ]
        losses.append(-sum(map(log, held)))
    return losses


def fit_trust(games: list[Record], bot: str, seats: int) -> float:
    """Choose a bot's trust at a size of table. It is 1 if nothing speaks against that."""
    own = [
        np.array(game.surprises) * NEXT_SIZE ** abs(len(game.names) - seats)
        for game in games
        if game.guessed == bot and any(game.surprises)
    ]
    return TRUSTS[np.argmin(np.sum(own, axis=0))] if own else 1.0


def fit_edges(games: list[Record]) -> dict[str, float]:
    """Find the edges by Newton's method."""
    rounds = [(game, *each_round) for game in games for each_round in game.rounds]
    counts = np.array([len(game.names) for game, *_ in rounds])
    starts = np.cumsum(counts) - counts
    ratings = np.concatenate([ratings for _, ratings, _ in rounds])
    rows = np.array(
        [room * _counted(name, game.names[0]) for game, _, room in rounds for name in game.names]
    )
    won = rows[starts + [game.winner for game, *_ in rounds]].sum(axis=0)
    ridge = np.array([RIDGE] * len(FITTED) + [GROUP_RIDGE] * len(GROUPS))
    edges = np.zeros(len(ridge))
    for _ in range(25):
        odds = np.exp(ratings + rows @ edges)
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), counts))[:, None]
        expected = np.add.reduceat(weighted, starts)
        curvature = rows.T @ weighted - expected.T @ expected + np.diag(ridge)
        step = np.linalg.solve(curvature, won - expected.sum(axis=0) - ridge * edges)
        edges += np.clip(step, -0.3, 0.3)
    return {name: round(float(edges @ _counted(name, COACH)), 3) for name in FITTED}


def _counted(name: str, against: str) -> np.ndarray:
    """Flag the edges that count for a bot: its own, and against `hard` its group's."""
    groups = [against == COACH and name in group for group in GROUPS]
    return np.array([*[name == fitted for fitted in FITTED], *groups], float)


def profiles(kind: str, games: list[Record]) -> dict[str, Any]:
    """Fit each bot's edge and trust, by the number of seats.

    Skill counts about alike from 4 seats up, but for far more at 2 than at 3.
    """
    fitted = {}
    for seats in sorted(set(TABLE_SIZES[kind])):
        alike = [game for game in games if min(len(game.names), 4) == min(seats, 4)]
        fitted[str(seats)] = {
            name: {"edge": edge, "trust": fit_trust(games, name, seats)}
            for name, edge in fit_edges(alike).items()
        }
    return fitted


def main() -> None:
    """Play, fit, and write one kind of table's profiles."""
    parser = argparse.ArgumentParser(description="Fit what the coach knows of each bot.")
    parser.add_argument("kind", choices=TABLE_KINDS)
    parser.add_argument("--games", type=int, default=600, help="against each other bot")
    parser.add_argument("--hard-games", type=int, default=600)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    games = each(partial(play, options.kind, ""), options.games * len(OTHERS), options.jobs)
    games += each(partial(play, options.kind, COACH), options.hard_games, options.jobs)
    path = resource_path(PROFILES_FILE)
    fitted = profiles(options.kind, games)
    path.write_text(render_json(json.loads(path.read_bytes()) | fitted), encoding="utf-8")
    print(fitted)


if __name__ == "__main__":
    main()
