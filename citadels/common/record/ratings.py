"""Ratings, by openskill's Plackett-Luce model, against bots whose own ratings are measured."""

import json
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from math import lcm
from operator import itemgetter
from typing import Final, NamedTuple

from citadels.common.files.reading import resource_path

_SHOWN_START: Final = 1500
_SHOWN_FOR_A_UNIT: Final = 40
_BOTS_SIGMA: Final = 1.0
_PROVISIONAL_ABOVE: Final = 5.0


class Rating(NamedTuple):
    """A skill and its uncertainty, in openskill's units. A newcomer is taken for `normal`."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def points(self) -> int:
        """The rating as people are shown it."""
        return round(_SHOWN_START + _SHOWN_FOR_A_UNIT * (self.mu - Rating().mu))

    @property
    def provisional(self) -> bool:
        """Whether it rests on so few games that it will still move a lot."""
        return self.sigma > _PROVISIONAL_ABOVE

    def __str__(self) -> str:
        return f"{self.points}?" if self.provisional else str(self.points)


@cache
def bot_ratings(game: str) -> dict[str, Rating]:
    """Give the measured rating of each level of a game's bots, if any were measured."""
    measured = json.loads(resource_path("ratings.json").read_bytes()).get(game, {})
    return {level: Rating(mu, _BOTS_SIGMA) for level, mu in measured.items()}


def updated_ratings(ratings: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Rate a table's players anew, by the places that they took and never by their seats.

    openskill's versions read ranks and ties differently, so it is given only an order of finishing.
    Those who share a place take turns at each of its positions, and get the mean.
    """
    from openskill.models import PlackettLuce

    model = PlackettLuce()
    players = list(zip(places, ratings, strict=True))
    ties = [deque(tied) for _, tied in groupby(sorted(players), key=itemgetter(0))]
    outcomes = defaultdict(list)
    for _ in range(lcm(*map(len, ties))):
        order = [player for tied in ties for player in tied]
        rated = model.rate([[model.rating(*rating)] for _, rating in order])
        for player, [new] in zip(order, rated, strict=True):
            outcomes[player].append(Rating(new.mu, new.sigma))
        for tied in ties:
            tied.rotate()
    return [_mean(outcomes[player]) for player in players]


def _mean(ratings: Sequence[Rating]) -> Rating:
    return Rating(*(sum(values) / len(ratings) for values in zip(*ratings, strict=True)))
