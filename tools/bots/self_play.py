"""Games between `normal` bots, recorded as the evaluation sees them."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from citadels.catalog.new_game import Setup
from citadels.common.chance import Chance
from citadels.engine.abilities import ABILITIES
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.players.normal import NormalBot
from citadels.players.search.evaluation import FEATURES, features_of, table_kind

TABLE_SIZES = (4, 2, 4, 5, 4, 3, 6, 4, 7, 4, 6, 2, 3, 8, 5, 4)
RANDOM_MOVES = 0.03  # So that positions which `normal` would avoid are met too.
POWERS = sorted({ability.name for versions in ABILITIES.values() for ability in versions.values()})


class Record(NamedTuple):
    """One game: the inputs by round and seat, and the seat that won."""

    inputs: NDArray[np.int8]
    winner: int


def inputs_of(state: State) -> NDArray[np.int8]:
    """Give a row for each seat: its features, then which abilities its city has."""
    rows = np.zeros((state.rules.seats, len(FEATURES) + len(POWERS)), np.int8)
    rows[:, : len(FEATURES)] = features_of(state)
    for seat, city in enumerate(state.cities):
        for power in city.powers:
            rows[seat, len(FEATURES) + POWERS.index(power.name)] = 1
    return rows


def self_play(seeds: range) -> dict[str, list[Record]]:
    """Play a game for each seed, two in three of them classic, and sort them by kind of table."""
    setups = (Setup(), Setup(), Setup(cast="random", uniques="random"))
    bot = NormalBot()
    records = defaultdict(list)
    for seed in seeds:
        state = deal(setups[seed % 3].rules(TABLE_SIZES[seed % len(TABLE_SIZES)], seed), seed)
        slips = Chance(-seed)
        rounds: list[NDArray[np.int8]] = []
        while (menu := advance(state)) is not None:
            if len(rounds) < state.round:
                rounds.append(inputs_of(state))
            options = tuple(menu.offers)
            if slips.fraction() < RANDOM_MOVES:
                apply(state, menu, slips.choice(options))
            else:
                apply(state, menu, bot.choose(View(state, menu.step.seat), options))
        records[table_kind(state)].append(Record(np.stack(rounds), result(state).winner))
    return records
