"""The trained networks, and the script that makes them."""

import json
import math

import numpy as np
import pytest

from citadels import Game
from citadels.common.files.reading import resource_path
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.players.trained.evaluation import FEATURES, chance_to_win, features_of
from citadels.players.trained.network import (
    LARGEST,
    ONE,
    TABLE_KINDS,
    Network,
    exponential,
    networks,
    weights_file,
)
from citadels.players.trained.policy import Policy
from tests.helpers.bot_questions import NORMAL
from tests.helpers.positions import SEVEN, Seat, arrange
from tools.bots import train
from tools.bots.learner import Learner

EVEN = Seat(2, ["Castle", "Tavern"], ["Manor", "Market"])


def chance_of(seat):
    """Evaluate a seat against three equal rivals."""
    return chance_to_win(arrange(drafting=True, me=seat, a=EVEN, b=EVEN, c=EVEN).game.state, 0)


@pytest.mark.parametrize(
    "better",
    [
        Seat(5, EVEN.hand, EVEN.city),
        Seat(2, [*EVEN.hand, "Church"], EVEN.city),
        Seat(2, EVEN.hand, [*EVEN.city, "Church"]),
        Seat(2, EVEN.hand, ["Palace", "Harbor"]),
    ],
    ids=["gold", "cards", "districts", "points"],
)
def test_more_is_better(better):
    """More of each thing that counts raises a seat's chance."""
    assert chance_of(better) > chance_of(EVEN) + 0.01


def test_an_edge_fades_towards_the_end_and_a_finish_does_not():
    """An edge counts by the root of the districts to go: twice with four, and once with one."""
    for built, times in ((4, 2), (7, 1)):
        seats = {name: Seat(2, [], SEVEN[:built]) for name in "abc"} | {"d": Seat()}
        state = arrange(drafting=True, **seats).game.state
        assert chance_to_win(state, 0, [0.25]) == chance_to_win(state, 0, [], [0.25 * times])
        assert chance_to_win(state, 0, [0.25]) > chance_to_win(state, 0) + 0.02


@pytest.mark.slow
def test_the_chances_are_calibrated():
    """Over new games they add up to 1, and those above a half come true about as often as said."""
    said = won = count = 0
    for seed in range(40):
        state, favourites = Game.new(2 + seed % 3, seed).state.copy(), {}
        seats = range(state.rules.seats)
        while menu := advance(state):
            if state.round not in favourites:
                found = [chance_to_win(state, seat) for seat in seats]
                assert sum(found) == pytest.approx(1, abs=0.02)
                favourites[state.round] = max(zip(found, seats, strict=True))
            apply(state, menu, NORMAL.choose(View(state, menu.step.seat), tuple(menu.offers)))
        for chance, seat in favourites.values():
            said, won, count = said + chance, won + round(chance_to_win(state, seat)), count + 1
    assert won / count == pytest.approx(said / count, abs=0.1)


def test_the_features_stay_small_in_any_position():
    """Vast gold and a vast hand cannot overflow the network's packed sums."""
    state = arrange(king=Seat(1_000_000, ["Palace"], ["Imperial Treasury"])).game.state
    state.hands[0] += tuple(state.deck)
    rows = features_of(state)
    assert {len(row) for row in rows} == {len(FEATURES)}
    assert max(abs(value) for row in rows for value in row) <= LARGEST
    assert chance_to_win(state, 0) > 0.9


@pytest.mark.parametrize("power", [-6, -1, 0, 0.5, 3])
def test_the_exponential_is_close_to_the_real_one(power):
    """It is within 2% over the range that matters."""
    assert exponential(power) == pytest.approx(math.exp(power), rel=0.02)


@pytest.mark.parametrize("kind", TABLE_KINDS)
def test_the_stored_networks_have_todays_inputs_and_outputs(kind):
    """A failure means that a feature has changed, and the networks must be trained again."""

    def shapes(stored):
        return {name: ([*each["features"]], len(each["offsets"])) for name, each in stored.items()}

    stored = json.loads(resource_path(weights_file(kind)).read_bytes())
    assert shapes(stored) == shapes(train.stored(train.new_learners()))


@pytest.mark.parametrize(("players", "cast"), [(2, ""), (3, "random"), (8, "random")])
def test_the_policy_gives_each_network_what_it_was_trained_on(players, cast):
    """With vast gold in every seat, the features are as many as their names, and in range."""
    game, examples = Game.new(players, 1, cast=cast), []
    game.state.gold = [1_000_000] * players
    bot = Policy(networks(TABLE_KINDS[players < 4]), examples)
    while decision := game.advance():
        game.apply(bot.choose(game.view(decision.seat), decision.options))
    for name, _, _, features, choices, _ in examples:
        assert len(features) == len(train.DECISIONS[name][0])
        assert max(map(abs, features + [m for _, measures in choices for m in measures])) <= LARGEST
    assert len({example[0] for example in examples}) >= 4


def test_a_stored_network_gives_what_was_learnt():
    """Read back as whole numbers, it has the same outputs, for negative inputs and flags too."""
    learner, random = Learner(["a", "b"], ["flag"], 8, 3), np.random.default_rng(0)
    features = random.integers(-20, 20, (50, 2))
    inputs = learner.inputs(features, [["flag"]] * 25)
    learner.rescale(inputs)
    for _ in range(20):
        learner.step(learner.outputs(inputs) - inputs, 0.05)
    network = Network(json.loads(json.dumps(learner.stored())))
    found = [
        network.outputs(row, ["flag"] if at < 25 else [])
        for at, row in enumerate(features.tolist())
    ]
    assert np.array(found) / ONE == pytest.approx(learner.outputs(inputs), abs=0.2)


@pytest.mark.slow
def test_the_script_trains_every_network(tmp_path):
    """After two short generations, each has moved from the zeros that it began with."""
    train.train("small-tables", 2, 6, tmp_path / "weights.json")
    stored = json.loads((tmp_path / "weights.json").read_bytes())
    assert [name for name, each in stored.items() if not np.any(each["units"])] == []
