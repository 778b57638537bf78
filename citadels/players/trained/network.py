"""Small networks quantized to integers, so that they give the same answers on every machine."""

import json
import struct
from collections.abc import Iterable, Sequence
from functools import cache
from operator import getitem, mul
from typing import Any, Final

from citadels.common.files.reading import resource_path
from citadels.engine.setup import Rules

UNIT: Final = 4096  # The stored weight that stands for 1.
ONE: Final = UNIT * UNIT  # The output that stands for 1.
LARGEST: Final = 60
TABLE_KINDS: Final = ("large-tables", "small-tables")

# A choice's own output, and its measures, which the first outputs weigh.
Choice = tuple[int, list[int]]


class Network:
    """A network with one hidden layer of ReLUs. No feature may exceed `LARGEST` in size.

    An input's weights for all the units lie side by side in one long integer, and its multiples
    in a table, so that a single addition does the work of a loop over the units.
    """

    def __init__(self, stored: dict[str, Any]) -> None:
        units, outputs = len(stored["biases"]), len(stored["offsets"])
        # With the top bit of each lane added, no lane borrows from the next.
        self._unit_signs = _pack([1 << 31] * units, 32)
        self._output_signs = _pack([1 << 63] * outputs, 64)
        self._biases = _pack(stored["biases"], 32) + self._unit_signs
        self._offsets = _pack(stored["offsets"], 64) * UNIT + self._output_signs
        self._multiples = [_multiples(_pack(row, 32)) for row in stored["features"].values()]
        self._flags = {name: _pack(row, 32) for name, row in stored["flags"].items()}
        self._units = [_pack(row, 64) for row in stored["units"]]
        self._read_units = struct.Struct(f"<{units}I").unpack
        self._read_outputs = struct.Struct(f"<{outputs}q").unpack
        self._unit_bytes, self._output_bytes = 4 * units, 8 * outputs

    def outputs(self, features: list[int], flags: Iterable[str] = ()) -> tuple[int, ...]:
        """Run it. Features left off the end count as 0, and unknown flags as unset."""
        packed: int = sum(filter(None, map(getitem, self._multiples, features)), self._biases)
        for flag in flags:
            packed += self._flags.get(flag, 0)
        positive = packed & self._unit_signs
        packed &= positive - (positive >> 31)
        units = self._read_units(packed.to_bytes(self._unit_bytes, "little"))
        packed = sum(filter(None, map(mul, self._units, units)), self._offsets)
        packed ^= self._output_signs
        outputs: tuple[int, ...] = self._read_outputs(packed.to_bytes(self._output_bytes, "little"))
        return outputs


def _pack(weights: list[int], bits: int) -> int:
    return sum([weight << (bits * lane) for lane, weight in enumerate(weights)])


def _multiples(packed: int) -> list[int]:
    """List the multiples, so that a negative index finds its own too."""
    return [packed * times for times in (*range(LARGEST + 1), *range(-LARGEST, 0))]


def scores_of(outputs: tuple[int, ...], choices: Sequence[Choice]) -> list[int]:
    """Score some choices by a network's outputs."""
    return [
        sum(map(mul, outputs, measures), outputs[own]) if measures else outputs[own]
        for own, measures in choices
    ]


def exponential(power: float) -> float:
    """Approximate `math.exp` by arithmetic alone, which gives the same bits on every machine."""
    value = 1.0 + (-40.0 if power < -40.0 else 40.0 if power > 40.0 else power) / 1024.0
    for _ in range(10):
        value *= value
    return value


_STEP: Final = ONE // 16
_STEPS: Final = 200
_FALLING: Final = [exponential(-step / 16) for step in range(_STEPS + 1)]


def odds_of(scores: list[int]) -> list[float]:
    """Turn scores into softmax weights, of which the best is 1 and none is 0."""
    best = max(scores)
    return [_FALLING[min((best - score) // _STEP, _STEPS)] for score in scores]


def table_kind(rules: Rules) -> str:
    """Name the kind of table. Tables with two characters each have their own weights."""
    return TABLE_KINDS[rules.characters_each - 1]


def weights_file(kind: str) -> str:
    """Name the resource that holds a kind of table's networks."""
    return f"bots/{kind}.json"


@cache
def networks(kind: str) -> dict[str, Network]:
    """Load a kind of table's networks, by name."""
    stored = json.loads(resource_path(weights_file(kind)).read_bytes())
    return {name: Network(weights) for name, weights in stored.items()}
