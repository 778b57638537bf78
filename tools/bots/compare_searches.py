"""Compare ways to search, each with the work of `hard@0.25`, against three `normal`.

python -m tools.bots.compare_searches [--games 300] [--seed 2]
"""

from __future__ import annotations

import argparse
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from citadels import make_bot
from citadels.engine.machine import advance
from citadels.engine.moves import Move
from citadels.engine.rules import LAST_ROUND
from citadels.engine.state import State
from citadels.engine.view import Player, View
from citadels.players.hard import work_for
from citadels.players.judgement.answers import answer
from citadels.players.search.candidates import candidates
from citadels.players.search.imagining import Imagination
from citadels.players.search.race import race
from tools.bots.trials import trial

EFFORT = 0.25
EXPLORATION = 0.1


@dataclass
class RollOuts:
    """Plays candidates out for so many rounds: at the `questions` named, or else at all."""

    rounds: int
    questions: tuple[str, ...] = ()

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Take the candidate with the best mean."""
        habit = answer(view, options)
        moves = candidates(view, options, habit)
        if len(moves) == 1 or (self.questions and view.question not in self.questions):
            return habit
        imagination = Imagination(view, view.dice, work_for(view, EFFORT), self.rounds)
        return race(imagination, moves)[0].move


@dataclass
class Node:
    """A sequence of the seat's own moves, whatever the hidden cards were."""

    visits: int = 0
    available: int = 0
    total: float = 0.0
    children: defaultdict[Move, Node] = field(default_factory=lambda: defaultdict(Node))

    def promise(self) -> float:
        """Give the upper confidence bound, among the visits at which the move was legal."""
        if not self.visits:
            return math.inf
        doubt = math.sqrt(math.log(self.available) / self.visits)
        return self.total / self.visits + EXPLORATION * doubt


class TreeSearch:
    """Information-set tree search over the seat's own moves, up to the end of the round."""

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Grow a tree over a new world each time, and take its most visited move."""
        moves = candidates(view, options, answer(view, options))
        imagination, root = Imagination(view, view.dice, work_for(view, EFFORT)), Node()
        while len(moves) > 1 and not imagination.spent:
            path, state = self._descend(imagination, view, root, moves)
            chance = imagination.outcome(state)
            for node in path:
                node.visits += 1
                node.total += chance
        return max(moves, key=lambda move: (root.children[move].visits, root.children[move].total))

    def _descend(
        self, imagination: Imagination, view: View, root: Node, moves: list[Move]
    ) -> tuple[list[Node], State]:
        state = imagination.world()
        path = [root]
        while (menu := advance(state)) is not None and state.round == view.round:
            mover, options = View(state, menu.step.seat), tuple(menu.offers)
            if mover.seat != view.seat or len(options) == 1:
                state = imagination.after(state, answer(mover, options))
                continue
            if len(path) > 1:
                moves = candidates(mover, options, answer(mover, options))
            children = path[-1].children
            for move in moves:
                children[move].available += 1
            chosen = moves[max(range(len(moves)), key=lambda at: children[moves[at]].promise())]
            state = imagination.after(state, chosen)
            path.append(children[chosen])
            if not path[-1].visits:
                break
        return path[1:], state


SEARCHES: dict[str, Player] = {
    "roll-outs to the end, of the draft only": RollOuts(LAST_ROUND, ("pick",)),
    "roll-outs to the end, of every decision": RollOuts(LAST_ROUND),
    "tree search and the evaluation": TreeSearch(),
    "one round and the evaluation, picks and targets only": RollOuts(1, ("pick", "target")),
    "two rounds and the evaluation": RollOuts(2),
    "one round and the evaluation": RollOuts(1),
    "the same with bluffing, which is hard": make_bot(f"hard@{EFFORT}"),
}


def main() -> None:
    """Measure each search on the same deals."""
    parser = argparse.ArgumentParser(description="Compare ways to search.")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()
    for name, search in SEARCHES.items():
        outcome = trial(search, make_bot("normal"), 4, options.games, options.seed)
        print(f"{name}: {outcome}", flush=True)


if __name__ == "__main__":
    main()
