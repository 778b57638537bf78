"""Each seat's chance to win, from weights tuned by self-play (see `tools/tune_evaluation.py`)."""

from __future__ import annotations

import json
from functools import cache
from typing import Final, NamedTuple

from citadels.common.resources import resource_path
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players.search.features import FEATURES, STAGES, features_of, stage_of, table_kind

WEIGHTS_FILE: Final = "evaluation.json"
# At the end, a point of margin counts this much, so that a lost or won game is still played well.
_MARGIN: Final = 0.0005


class _Weights(NamedTuple):
    features: list[float]
    abilities: dict[str, float]


def chance_to_win(state: State, seat: int) -> float:
    """Judge a position between two rounds, or at the end."""
    if not state.steps:
        outcome = result(state)
        totals = [points.total for points in outcome.scores]
        margin = totals.pop(seat) - max(totals)
        return (outcome.winner == seat) + _MARGIN * margin
    weights = _weights(table_kind(state))[stage_of(state)]
    ratings = [_rating(state, other, weights) for other in range(state.rules.seats)]
    total = 0.0
    for rating in ratings:
        total += exponential(rating - ratings[seat])
    return 1.0 / total


def exponential(power: float) -> float:
    """Approximate `math.exp` by arithmetic alone, which gives the same bits on every machine."""
    value = 1.0 + min(max(power, -40.0), 40.0) / 1024.0
    for _ in range(10):
        value *= value
    return value


def _rating(state: State, seat: int, weights: _Weights) -> float:
    rating = 0.0
    for weight, feature in zip(weights.features, features_of(state, seat), strict=True):
        rating += weight * feature
    for power in state.cities[seat].powers:
        rating += weights.abilities.get(power.name, 0.0)
    return rating


@cache
def _weights(kind: str) -> list[_Weights]:
    stored = json.loads(resource_path(WEIGHTS_FILE).read_text(encoding="utf-8"))[kind]
    return [
        _Weights(
            [stored["features"][name][stage] for name in FEATURES],
            {name: by_stage[stage] for name, by_stage in stored["abilities"].items()},
        )
        for stage in range(STAGES)
    ]
