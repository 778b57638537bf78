"""Fit what the coach knows of each bot, and write it to `resources/bots/coach.json`.

    python -m tools.bots.fit_coach large-tables|small-tables [--games 600] [--hard-games N]

The policy plays a table of each other bot, and `hard` takes over a seat at a table of any.

- The evaluation takes all seats for equals. The other bots' edges are those under which the
  winners were likeliest.
- The edge and the finish of `hard` are those under which the coach's own forecasts fit best.
- A bot's trust, at each size of table, is the one under which its characters were likeliest
  whenever one was to be named.
"""

from __future__ import annotations

import argparse
import json
import os
from collections.abc import Iterator
from functools import partial
from math import log
from typing import Any, NamedTuple

import numpy as np

from citadels import Game, Move, make_bot
from citadels.common.chance import derive_seed
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.engine.scoring import result
from citadels.players.coach.advice import Coach
from citadels.players.coach.profiles import COACH, PROFILES_FILE
from citadels.players.roster import LEVELS
from citadels.players.trained.evaluation import ratings_of, room_for_skill
from citadels.players.trained.network import TABLE_KINDS, networks
from citadels.players.trained.opponent_model import OpponentModel
from citadels.players.trained.policy import trained_policy
from citadels.presenting.rivals import RIVALS
from tools.bots.advised_games import OPPONENTS, SIZES, first_moves, taken_over
from tools.bots.matches import each
from tools.bots.self_play import TABLE_SIZES

OTHERS = [level for level in (*LEVELS, *RIVALS) if level != COACH]  # The policy has edge 0.
ALIKE = {kind: [each for each in SIZES if each[0] in TABLE_SIZES[kind]] for kind in TABLE_KINDS}
RIDGE, OPPONENTS_RIDGE = 1.0, 100.0
TRUSTS = (0.0, 0.25, 0.5, 0.7, 0.85, 1.0, 1.15, 1.3)
NEXT_SIZE = 0.1  # How much a game with one seat more or fewer counts towards a trust.
SEED, WORLDS = 2, 24
DECIDED = 50.0  # The rating of the winner of a finished game.

Standing = tuple[list[float], float]  # The seats' ratings, and the room for skill.


class Record(NamedTuple):
    """One game. The `own` seat has the policy, whose name is empty, or `hard`."""

    names: list[str]
    own: int
    # With the policy, how each round began. With `hard`, how the coach's rollouts of each ended.
    standings: list[Standing]
    winner: int
    guessed: str  # The bot whose characters were guessed at.
    log_losses: list[float]  # By `TRUSTS`.


def play(kind: str, number: int) -> Record:
    """Play one game of the policy at a table of another bot."""
    seats, seed = TABLE_SIZES[kind][number % len(TABLE_SIZES[kind])], derive_seed(SEED, number)
    names = ["", *[OTHERS[seed % len(OTHERS)]] * (seats - 1)]
    bots = [make_bot(name) if name else trained_policy(kind) for name in names]
    game = Game.new(seats, seed, cast="" if number % 4 else "random")
    rounds: list[Standing] = []
    log_losses = np.zeros(len(TRUSTS))
    while decision := game.advance():
        if len(rounds) < game.state.round:
            rounds.append((ratings_of(game.state), room_for_skill(game.state)))
        seat, question, options = decision
        if seat == 0 and question == "target":
            log_losses += log_loss(kind, game, names, names[1])
        game.apply(bots[seat].choose(game.view(seat), options) if options[1:] else options[0])
    return Record(names, 0, rounds, game.result().winner, names[1], list(log_losses))


def play_advised(kind: str, sizes: tuple[int, ...], number: int) -> Record:
    """Play one game that `hard` takes over."""
    advised, log_losses = taken_over(sizes, SEED, number)[1], [np.zeros(len(TRUSTS))]
    game, own, names, choices = advised

    def watched() -> Iterator[int]:
        for seat in choices:
            if seat != own and game.view(seat).question == "target":
                log_losses.append(np.array(log_loss(kind, game, names, COACH)))
            yield seat

    moments = first_moves(advised._replace(choices=watched()))
    ends = [end for coach, move in moments for end in rollout_ends(coach, move)]
    return Record(names, own, ends, game.result().winner, COACH, list(np.sum(log_losses, axis=0)))


def rollout_ends(coach: Coach, move: Move) -> Iterator[Standing]:
    """Play the round out after a move, in `WORLDS` worlds."""
    rollouts, dice = coach.rollouts, coach.dice("estimate")
    for number in range(WORLDS):
        rollouts.allow(0)
        rollouts.outcome(state := rollouts.after(rollouts.world(dice, number), (move,)))
        if state.steps:
            yield ratings_of(state), room_for_skill(state)
        else:
            yield [DECIDED * (seat == result(state).winner) for seat in range(len(state.gold))], 0.0


def log_loss(kind: str, game: Game, names: list[str], guessed: str) -> list[float]:
    """Give, for each trust in a bot, the log loss of the asked seat's guesses at its characters."""
    assert game.decision
    view = game.view(game.decision.seat)
    model = OpponentModel(networks(kind), view.players, view.seat, names)
    model.study(view)
    losses = []
    for trust in TRUSTS:
        odds = view.odds(
            model.preferences(view, [trust if each == guessed else 1 for each in names])
        )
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
        np.array(game.log_losses) * NEXT_SIZE ** abs(len(game.names) - seats)
        for game in games
        if game.guessed == bot and any(game.log_losses)
    ]
    return TRUSTS[np.argmin(np.sum(own, axis=0))] if own else 1.0


def fit_edges(games: list[Record]) -> dict[str, float]:
    """Find the other bots' edges, from the games of the policy, by Newton's method."""
    rounds = [(game, *standing) for game in games for standing in game.standings]
    counts = np.array([len(game.names) for game, *_ in rounds])
    starts = np.cumsum(counts) - counts
    ratings = np.concatenate([ratings for _, ratings, _ in rounds])
    rows = np.array(
        [
            [room * (name == other) for other in OTHERS]
            for game, _, room in rounds
            for name in game.names
        ]
    )
    won = rows[starts + [game.winner for game, *_ in rounds]].sum(axis=0)
    edges = np.zeros(len(OTHERS))
    for _ in range(25):
        odds = np.exp(ratings + rows @ edges)
        weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), counts))[:, None]
        expected = np.add.reduceat(weighted, starts)
        curvature = rows.T @ weighted - expected.T @ expected + RIDGE * np.eye(len(edges))
        step = np.linalg.solve(curvature, won - expected.sum(axis=0) - RIDGE * edges)
        edges += np.clip(step, -0.3, 0.3)
    return dict(zip(OTHERS, edges.tolist(), strict=True))


def fit_advised(games: list[Record], edges: dict[str, float]) -> list[float]:
    """Find the finish of `hard`, its edge, and what it gains besides on each of `OPPONENTS`.

    A forecast is a mean over its worlds, so this is Fisher's scoring and not a plain regression.
    """
    leads, terms, outcomes = [], [], []
    for game in games:
        against = [_kind_of(game.names[game.own - 1]) == kind for kind in OPPONENTS]
        for ratings, room in game.standings:
            rated = zip(ratings, game.names, strict=True)
            others = [rating + room * edges[name] for rating, name in rated if name != COACH]
            leads.append(ratings[game.own] - np.logaddexp.reduce(others))
            terms.append([1.0, room, *[room * flag for flag in against]])
            outcomes.append(game.winner == game.own)
    rows, won = np.array(terms), np.array(outcomes[::WORLDS])
    ridge = np.array([RIDGE, RIDGE, *[OPPONENTS_RIDGE] * len(OPPONENTS)])
    fitted = np.zeros(len(ridge))
    for _ in range(25):
        chances = 1 / (1 + np.exp(-(leads + rows @ fitted)))
        said = chances.reshape(-1, WORLDS).mean(axis=1).clip(0.01, 0.99)
        slopes = (rows.T * chances * (1 - chances)).reshape(len(ridge), -1, WORLDS).mean(axis=2)
        weighted = slopes / (said * (1 - said))
        curvature = weighted @ slopes.T + np.diag(ridge)
        step = np.linalg.solve(curvature, weighted @ (won - said) - ridge * fitted)
        fitted += np.clip(step, -0.3, 0.3)
    return list(fitted.tolist())


def _kind_of(bot: str) -> str:
    return "rivals" if bot in RIVALS else bot


def profiles(kind: str, games: list[Record], advised: list[Record]) -> dict[str, Any]:
    """Fit each bot's profile, by the number of seats.

    The coach's seat plays as `hard`, so what it gains on some opponents comes off their edges.
    """
    fitted = {}
    for sizes in ALIKE[kind]:
        # Without a search, skill counts about alike from 4 seats up.
        edges = fit_edges([game for game in games if min(len(game.names), 4) == min(sizes[0], 4)])
        finish, edge, *gains = fit_advised([g for g in advised if len(g.names) in sizes], edges)
        gained = dict(zip(OPPONENTS, gains, strict=True))
        edges = {name: edges[name] - gained.get(_kind_of(name), 0.0) for name in OTHERS}
        for seats in sizes:
            fitted[str(seats)] = {
                name: {"edge": round(value, 3), "trust": fit_trust(games + advised, name, seats)}
                for name, value in ({COACH: edge} | edges).items()
            }
            fitted[str(seats)][COACH]["finish"] = round(finish, 3)
    return fitted


def main() -> None:
    """Play, fit, and write one kind of table's profiles."""
    parser = argparse.ArgumentParser(description="Fit what the coach knows of each bot.")
    parser.add_argument("kind", choices=TABLE_KINDS)
    parser.add_argument("--games", type=int, default=600, help="against each other bot")
    parser.add_argument("--hard-games", type=int, help="for each of its edges")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    kind, jobs = options.kind, options.jobs
    games = each(partial(play, kind), options.games * len(OTHERS), jobs)
    advised = [
        game
        for sizes in ALIKE[kind]
        for game in each(
            partial(play_advised, kind, sizes), options.hard_games or SIZES[sizes], jobs
        )
    ]
    path, fitted = resource_path(PROFILES_FILE), profiles(kind, games, advised)
    path.write_text(render_json(json.loads(path.read_bytes()) | fitted), encoding="utf-8")
    print(fitted)


if __name__ == "__main__":
    main()
