"""Each seat's chance to win, by a small network that `tools/bots/tune_evaluation.py` trains.

Its weights are whole numbers, so a position gets the same rating on every machine.
"""

from __future__ import annotations

import json
import struct
from functools import cache
from operator import mul
from typing import Any, Final

from citadels.common.resources import resource_path
from citadels.engine.cards import City
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players.search.features import FEATURES, features_of, table_kind

WEIGHTS_FILE: Final = "evaluation.json"
UNIT: Final = 4096  # The stored weight that stands for 1.
# At the end, a point of margin counts this much, so that a lost or won game is still played well.
_MARGIN: Final = 0.0005
_LANE_BITS: Final = 32
_LANE_ZERO: Final = 1 << 31


class Network:
    """Rates a seat through one layer of rectified units.

    An input's weights for all the units lie side by side in one long integer, so that a single
    multiplication does the work of a loop over the units.
    """

    def __init__(self, stored: dict[str, Any]) -> None:
        self._outputs: list[int] = stored["outputs"]
        self._bias = _pack([bias + _LANE_ZERO for bias in stored["biases"]])
        self._features = [_pack(stored["features"][name]) for name in FEATURES]
        self._abilities = {name: _pack(weights) for name, weights in stored["abilities"].items()}
        self._lanes = struct.Struct(f"<{len(self._outputs)}I")

    def rating(self, features: list[int], city: City) -> float:
        """Rate a seat. Only the differences between the seats' ratings mean anything."""
        packed: int = self._bias + sum(map(mul, self._features, features))
        for name in {power.name for power in city.powers}:
            packed += self._abilities.get(name, 0)
        units: tuple[int, ...] = self._lanes.unpack(packed.to_bytes(self._lanes.size, "little"))
        rating = 0
        for unit, weight in zip(units, self._outputs, strict=True):
            if unit > _LANE_ZERO:
                rating += (unit - _LANE_ZERO) * weight
        return rating / (UNIT * UNIT)


def chance_to_win(state: State, seat: int) -> float:
    """Judge a position between two rounds, or at the end."""
    if not state.steps:
        outcome = result(state)
        totals = [points.total for points in outcome.scores]
        margin = totals.pop(seat) - max(totals)
        return int(outcome.winner == seat) + _MARGIN * min(max(margin, -40), 40)
    network = _network(table_kind(state))
    rows = features_of(state)
    ratings = [network.rating(rows[other], city) for other, city in enumerate(state.cities)]
    total = 0.0
    for rating in ratings:
        total += exponential(rating - ratings[seat])
    return 1.0 / total


def exponential(power: float) -> float:
    """Approximate `math.exp` by arithmetic alone, which gives the same bits on every machine."""
    value = 1.0 + (-40.0 if power < -40.0 else 40.0 if power > 40.0 else power) / 1024.0
    for _ in range(10):
        value *= value
    return value


def _pack(weights: list[int]) -> int:
    return sum([weight << (_LANE_BITS * lane) for lane, weight in enumerate(weights)])


@cache
def _network(kind: str) -> Network:
    return Network(json.loads(resource_path(WEIGHTS_FILE).read_text(encoding="utf-8"))[kind])
