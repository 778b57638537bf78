"""Times one build of Citadels, or the yardstick, a short slice at a time.

It reads a job's name and a number of seconds from each line of input, and answers in JSON.
"""

from __future__ import annotations

import copy
import json
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from citadels.engine.state import State

Figures = dict[str, float]

_GAMES_AT_A_TIME = 20
_LAST_AUTOSAVES = 20
_seeds = count(1)  # No slice plays a deal that another has played.


def rates(work: Callable[[], tuple[int, int]], seconds: float) -> Figures:
    """Repeat some work for about so long. Give its two counts for each second of CPU time."""
    rounds = steps = 0
    started = time.process_time()
    while not rounds or time.process_time() - started < seconds:
        more_rounds, more_steps = work()
        rounds += more_rounds
        steps += more_steps
    took = time.process_time() - started
    return {"games": rounds / took, "decisions": steps / took}


def yardstick(seconds: float) -> Figures:
    """Play catanatron's four random players, who make each other no offers."""
    from catanatron import Color, Game, RandomPlayer

    def play() -> tuple[int, int]:
        game = Game([RandomPlayer(color) for color in Color], seed=next(_seeds))
        game.play()
        return 1, len(game.state.actions)

    return rates(play, seconds)


def tournament(bot: str, seconds: float) -> Figures:
    """Play classic four-player games as `citadels tournament` does, from deal to score."""
    from citadels.common.tournament.runner import Tournament, run_tournament
    from citadels.lab.tournament import PlayCitadels

    def play() -> tuple[int, int]:
        result = run_tournament(
            Tournament(PlayCitadels(), (bot,) * 4, _GAMES_AT_A_TIME, next(_seeds))
        )
        if result.failure:
            raise result.failure
        return result.totals.games, result.totals.decisions

    return rates(play, seconds)


def learning(seconds: float) -> Figures:
    """Observe, choose a legal action at random and step, in a classic game of four agents."""
    from citadels.lab.learning import CitadelsEnv

    env, dice = CitadelsEnv(), random.Random(next(_seeds))

    def play() -> tuple[int, int]:
        env.reset(next(_seeds))
        steps = 0
        for _ in env.agent_iter():
            observation, _, ended, _, _ = env.last()
            if ended:
                break
            env.step(dice.choice(observation["action_mask"].view(bool).nonzero()[0]))
            steps += 1
        return 1, steps

    return rates(play, seconds)


def catan(seconds: float) -> Figures:
    """Play Catan between random bots, with offers off."""
    from citadels.catan.lab.tournament import PlayCatan

    def play() -> tuple[int, int]:
        return 1, PlayCatan(offers=False)(0, next(_seeds), ("random",) * 4).decisions

    return rates(play, seconds)


@cache
def mid_game_states() -> list[State]:
    """Take the position halfway through each of a few games. None of them records events."""
    from citadels import Game, make_bot

    states = []
    for seed in range(10):
        game, bot, passed = Game.new(4, seed), make_bot("normal"), []
        while (decision := game.advance()) is not None:
            passed.append(game.state.copy())
            game.apply(bot.choose(game.view(decision.seat), decision.options))
        states.append(passed[len(passed) // 2])
    return states


def copies(seconds: float) -> Figures:
    """Copy the same states in both ways. Neither way copies the rules or the cards."""
    from citadels.engine.state import State

    states = mid_game_states()
    for state in states:
        twin = copy.deepcopy(state)
        if not (twin == state == state.copy() and twin.rules is state.rules):
            raise AssertionError("The two ways of copying do not do the same work.")

    def copy_all(way: Callable[[State], State]) -> tuple[int, int]:
        return len([way(state) for _ in range(10) for state in states]), 0

    return {
        "copies": rates(partial(copy_all, State.copy), seconds / 2)["games"],
        "deep copies": rates(partial(copy_all, copy.deepcopy), seconds / 2)["games"],
    }


def autosave(seconds: float) -> Figures:
    """Autosave a 7-player game's last moves, by the wall clock, since the disk's time counts."""
    from citadels import Game, make_bot
    from citadels.common.files.autosave import Autosaves
    from citadels.storage.records import SeatedGame
    from citadels.storage.saves import save_document

    seed, bot = next(_seeds), make_bot("normal")
    rehearsal, moves = Game.new(7, seed), []
    while (decision := rehearsal.advance()) is not None:
        moves.append(bot.choose(rehearsal.view(decision.seat), decision.options))
        rehearsal.apply(moves[-1])
    seated, took = SeatedGame(Game.new(7, seed), [None, *["normal"] * 6]), []
    with tempfile.TemporaryDirectory() as folder:
        autosaves = Autosaves("citadels", terminal=True)
        autosaves.folder = Path(folder)
        for index, move in enumerate(moves):
            seated.game.advance()
            seated.game.apply(move)
            if index >= len(moves) - _LAST_AUTOSAVES:
                started = time.perf_counter()
                if not autosaves.save(save_document(seated)):
                    raise OSError("The autosave failed.")
                took.append(time.perf_counter() - started)
        autosaves.close()
    return {"ms": 1000 * statistics.median(took)}


def build(seconds: float) -> Figures:
    """Tell which build this process has imported."""
    from citadels.common.chance import COMPILED

    return {"compiled": COMPILED}


JOBS: dict[str, Callable[[float], Figures]] = {
    "build": build,
    "yardstick": yardstick,
    "random": partial(tournament, "random"),
    "easy": partial(tournament, "easy"),
    "normal": partial(tournament, "normal"),
    "learning": learning,
    "copy": copies,
    "catan": catan,
    "autosave": autosave,
}

if __name__ == "__main__":
    for line in sys.stdin:
        job, seconds = line.split()
        print(json.dumps(JOBS[job](float(seconds))), flush=True)
