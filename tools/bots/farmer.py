"""A bot that farms one victim: it learns how the victim picks, and kills or robs that pick."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from citadels.engine.cities import income_of
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.players.heuristics.opponents import Needs, appeal, likings, strengths
from citadels.players.normal import NormalBot

Matrix = NDArray[np.float64]

ASSASSIN, THIEF = 1, 2
WORTH_ROBBING = 3
RIDGE = 2.0


def clues(view: View, seat: int) -> Matrix:
    """Give a row for each rank: what is public about a seat, as it bears on picking that rank."""
    needs, strength = Needs(view, seat), strengths(view)
    own = strength.pop(seat)
    situation = [
        *(1.0, min(needs.gold, 8) / 2, needs.gold == 0, min(needs.hand, 5) / 2, needs.hand == 0),
        *(needs.to_go / 4, needs.finishing, needs.rival_finishing, needs.rivals_gold / 2),
        *(min(needs.fullest_hand, 6) / 2, (own - max(strength)) / 8),
        *((seat - view.first_picker) % view.players / 2, ASSASSIN in view.face_up),
        THIEF in view.face_up,
    ]
    rows = []
    for character in view.rules.characters:
        color = character.income_color
        value = appeal(character, needs)
        income = 0 if color is None else income_of(needs.city, color)
        by_rank = np.zeros((view.rules.top_rank, len(situation) + 1))
        by_rank[character.rank - 1] = [*situation, income]
        rows.append([value, 4 * np.log1p(max(value, 0.0)), *by_rank.ravel()])
    return np.array(rows)


class Dossier:
    """Every pick that the victim has made in earlier games, and a conditional logit of them."""

    def __init__(self) -> None:
        self._offered: list[Matrix] = []
        self._taken: list[int] = []
        self._weights: Matrix | None = None

    def note(self, view: View, seat: int, options: Sequence[Move], chosen: Move) -> None:
        """Record a pick, with what the onlooker whose view this is knew of `seat`."""
        self._offered.append(clues(view, seat)[[option.rank - 1 for option in options]])
        self._taken.append(options.index(chosen))

    def study(self) -> None:
        """Find the weights under which the recorded picks were most likely, by Newton's method."""
        rows = np.concatenate(self._offered)
        sizes = np.array([len(offered) for offered in self._offered])
        starts = np.cumsum(sizes) - sizes
        taken = rows[starts + self._taken].sum(axis=0)
        weights = np.zeros(rows.shape[1])
        for _ in range(8):
            odds = np.exp(rows @ weights)
            weighted = rows * (odds / np.repeat(np.add.reduceat(odds, starts), sizes))[:, None]
            expected = np.add.reduceat(weighted, starts)
            curvature = rows.T @ weighted - expected.T @ expected + RIDGE * np.eye(len(weights))
            weights += np.linalg.solve(curvature, taken - expected.sum(axis=0) - RIDGE * weights)
        self._weights = weights

    def likings(self, view: View, seat: int) -> list[float]:
        """Weigh each rank as the victim's pick. Before any study, it is taken for `normal`."""
        if self._weights is None:
            return likings(view)[seat]
        return [0.0, *map(float, np.exp(clues(view, seat) @ self._weights))]


class Farmer:
    """Takes the Assassin or the Thief whenever it can, and otherwise plays as `normal`."""

    def __init__(self, victim: int, dossier: Dossier) -> None:
        self._victim = victim
        self._dossier = dossier
        self._habit = NormalBot()

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Pick a weapon, or aim it at the victim's most likely character."""
        if view.question == "target":
            odds = self._odds(view)
            return max(options, key=lambda option: odds[option.rank])
        if view.question == "pick":
            rich = view.gold_of(self._victim) >= WORTH_ROBBING
            by_rank = {option.rank: option for option in options}
            for rank in (THIEF, ASSASSIN) if rich else (ASSASSIN, THIEF):
                if rank in by_rank and (rank == ASSASSIN or view.gold_of(self._victim)):
                    return by_rank[rank]
        return self._habit.choose(view, options)

    def _odds(self, view: View) -> list[float]:
        table = likings(view)
        table[self._victim] = self._dossier.likings(view, self._victim)
        return view.odds(table)[self._victim]
