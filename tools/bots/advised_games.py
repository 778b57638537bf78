"""Games with an advised seat, on which the coach is fitted and measured.

`hard` stands for a person who follows the advice. A person may first ask in any position, and
`hard` seldom gets into a poor one by itself, so it takes over from another bot part of the way.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citadels import Game, Move
from citadels.common.chance import Chance, derive_seed
from citadels.players.coach.advice import Coach
from citadels.players.coach.profiles import COACH
from tools.bots.matches import Match, decisions

OPPONENTS = ("easy", "normal", "rivals")
# The sizes of table at which `hard` has one edge, and the usual games at them.
SIZES = {(2,): 300, (3,): 285, (4,): 510, (5, 6, 7, 8): 400}


class Advised(NamedTuple):
    """A game, its advised seat and every seat's bot. `choices` plays it, stopping at each."""

    game: Game
    own: int
    names: list[str]
    choices: Iterator[int]

    @property
    def bots(self) -> list[str | None]:
        """Name the seats as the coach is told them, with a person in the advised one."""
        return [None if seat == self.own else name for seat, name in enumerate(self.names)]


def new_game(match: Match, seed: int, number: int) -> Advised:
    """Deal a game of a match. The match's bot has the advised seat."""
    dealt, own, names = match.seating(seed, number)
    game = Game.new(match.players, dealt, cast=match.cast)
    return Advised(game, own, names, (seat for seat, _ in decisions(game, names)))


def taken_over(sizes: Sequence[int], seed: int, number: int) -> tuple[Match, Advised]:
    """Let a seat play like its neighbour until a city has some size, and then give it to `hard`."""
    dice = Chance(derive_seed(seed, "taken over", *sizes, number))
    cast = dice.choice(["", "", "", "random"])
    match = Match(COACH, dice.choice(OPPONENTS), dice.choice(sizes), cast)
    advised = new_game(match, seed, number)
    game, names, size = advised.game, advised.names[:], dice.below(advised.game.state.goal - 1)
    names[advised.own] = names[advised.own - 1]
    for _ in decisions(game, names):
        if max(city.size for city in game.state.cities) >= size:
            break
    return match, advised


def first_moves(advised: Advised, effort: float = 1.0) -> list[tuple[Coach, Move]]:
    """Play to the end. Give the seat's first choice of each round, and the coach at it."""
    game, moments = advised.game, {}
    for seat in advised.choices:
        if seat == advised.own and game.state.round not in moments:
            moments[game.state.round] = game.copy()
    return [
        (
            Coach(then.view(advised.own), advised.bots, effort),
            game.history.moves[len(then.history.moves)].move,
        )
        for then in moments.values()
    ]
