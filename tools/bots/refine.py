"""Train on from `train.py`'s networks, by trying every choice of a decision, and write them back.

    python -m tools.bots.refine large-tables|small-tables [--generations 90] [--games 300]

What became of one choice says little beside the luck of a round. Here, at some decisions, each
choice is played to the round's end with the same luck, and instinct learns to rank them.
"""

from __future__ import annotations

import argparse
import json
import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np

from citadels.common.chance import Chance
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.moves import CARDS, GOLD, Move
from citadels.engine.state import State
from citadels.players import Player
from citadels.players.trained.evaluation import chance_to_win
from citadels.players.trained.instinct import DECISIONS
from citadels.players.trained.network import TABLE_KINDS, Network, networks, weights_file
from tools.bots import train
from tools.bots.learner import Matrix, Rows
from tools.bots.self_play import LEARNER, LEVELS, Batch, Decisions, League

FIRST_SEED = 2_000_000
TRIED = {"pick": 0.15, "aim": 0.1, "gather": 0.2, "build": 0.2}  # The share of those decisions.
RARER_TRIED = 0.3
SHARPNESS = 4.0  # Noise makes the ranking timid, so its scores are stretched by this much.
REMEMBERED = 12  # Generations whose trials are learnt from again.
RATE = 0.002
BATCH = 256


class TryingLeague(League):
    """Plays as `League` does, and stops now and then to try all of a learner's choices."""

    def __init__(self, kind: str, trained: dict[str, Network]) -> None:
        super().__init__(kind, trained)
        self.trials: dict[str, tuple[Decisions, list[float]]] = {}

    def look(
        self, state: State, options: Sequence[Move], players: list[Player], noted: int, dice: Chance
    ) -> None:
        table = [self.gut if each is self.players[LEARNER] else each for each in players]
        for name, seat, _, features, offered, taken in self.lessons[noted:]:
            if dice.fraction() < TRIED.get(name, RARER_TRIED):
                decisions, chances = self.trials.setdefault(name, (Decisions(), []))
                decisions.add(features, offered, taken)
                moves = self._moves(name, View(state, seat), options)
                chances += [_chance_after(state, move, table) for move in moves]

    def _moves(self, name: str, view: View, options: Sequence[Move]) -> Sequence[Move]:
        """List the move that each choice of a decision stands for."""
        if name == "gather":
            return GOLD, CARDS
        if name not in ("build", "destroy", "swap"):
            return options
        otherwise = self.gut.choose(view, [each for each in options if each.verb != name])
        return [*[o for o in options if o.verb == name and o.seat != view.seat], otherwise]


def _chance_after(start: State, move: Move, players: Sequence[Player]) -> float:
    state = start.copy()
    views, menu = [View(state, seat) for seat in range(len(players))], advance(state)
    while menu is not None and state.round == start.round:
        options, seat = tuple(menu.offers), menu.step.seat
        move = move or (players[seat].choose(views[seat], options) if options[1:] else options[0])
        apply(state, menu, move)
        menu, move = advance(state), None
    return chance_to_win(state, start.steps[-1].seat)


def ranking_slopes(chances: Matrix, outcomes: Matrix, counts: Rows) -> Matrix:
    """Give the slopes of a logistic loss on each pair of choices, weighed by their difference."""
    scores, place = np.log(chances + 1e-30) / SHARPNESS, np.arange(len(chances))
    starts, sizes = np.repeat(np.cumsum(counts) - counts, counts), np.repeat(counts, counts)
    slopes = np.zeros_like(chances)
    for offset in range(1, counts.max()):
        other = starts + (place - starts + offset) % sizes
        lead = (outcomes - outcomes[other]) * (offset < sizes)
        ahead = 1 / (1 + np.exp(scores[other] - scores))
        slopes += np.abs(lead) * (ahead - (lead > 0)) / sizes
    return 20 * slopes


def learn_to_rank(choices: train.Choices, outcomes: Matrix, rate: float) -> None:
    """Make one pass over some trials."""
    for chosen in train.shuffled(len(choices.counts), len(choices.counts) // BATCH + 1):
        rows, chances = choices.chances(chosen)
        choices.step(ranking_slopes(chances, outcomes[rows], choices.counts[chosen]), rate)


def refine(kind: str, generations: int, games: int, output: Path) -> None:
    """Train on, and print how each member of the league has been doing."""
    learners, start = (
        train.new_learners(),
        json.loads(resource_path(weights_file(kind)).read_bytes()),
    )
    kept: deque[list[tuple[train.Choices, Matrix]]] = deque(maxlen=REMEMBERED)
    wins = dict.fromkeys(LEVELS, ())
    for generation in range(generations):
        league = TryingLeague(kind, networks(kind))
        first = FIRST_SEED + generation * games
        batch = league.play(range(first, first + games))
        if not generation:
            _take_up(learners, start, batch)
        rate = RATE * max(1 - generation / generations, 0.1)
        train.learn_chances(learners["evaluation"], batch, rate / 3, False)
        for name in batch.decisions.keys() - DECISIONS.keys():
            train.learn_to_foresee(
                train.Choices(learners[name], batch.decisions[name], False), rate
            )
        kept.append(
            [
                (train.Choices(learners[name], decisions, False), np.array(chances, np.float32))
                for name, (decisions, chances) in league.trials.items()
            ]
        )
        for choices, outcomes in (each for trials in kept for each in trials):
            learn_to_rank(choices, outcomes, rate / 2)
        stored = train.stored(learners)
        networks(kind).update({name: Network(each) for name, each in stored.items()})
        wins = {level: (*wins[level], *batch.wins[level]) for level in LEVELS}
        if generation % 10 == 9 or generation + 1 == generations:
            shares = " ".join(f"{level} {fmean(won):.2f}" for level, won in wins.items() if won)
            print(f"{generation + 1} after {time.process_time():.0f} s: {shares}", flush=True)
            output.write_text(render_json(stored), encoding="utf-8")
            wins = dict.fromkeys(LEVELS, ())


def _take_up(learners: dict[str, train.Learner], stored: dict[str, dict], batch: Batch) -> None:
    """Fit each learner's scales to a batch, and give it the stored weights."""
    evaluation = learners["evaluation"]
    evaluation.rescale(evaluation.inputs(batch.features, batch.flags))
    for name, decisions in batch.decisions.items():
        train.Choices(learners[name], decisions, True)
    for name, learner in learners.items():
        learner.take_up(stored[name])


def main() -> None:
    """Refine the networks of one kind of table."""
    parser = argparse.ArgumentParser(description="Refine the bots' networks by trying each choice.")
    parser.add_argument("kind", choices=TABLE_KINDS)
    parser.add_argument("--generations", type=int, default=90)
    parser.add_argument("--games", type=int, default=300, help="in each generation")
    parser.add_argument("--output", type=Path)
    options = parser.parse_args()
    output = options.output or resource_path(weights_file(options.kind))
    refine(options.kind, options.generations, options.games, output)


if __name__ == "__main__":
    main()
