"""The tuned evaluation, and the script that makes it."""

import json
import math

import pytest

from citadels import Game
from citadels.engine.knowledge.view import View
from citadels.engine.machine import advance, apply
from citadels.players.search.evaluation import (
    FEATURES,
    Network,
    chance_to_win,
    exponential,
    features_of,
)
from tests.players.asking import NORMAL
from tests.table import Seat, arrange
from tools.bots import self_play, tune_evaluation

EVEN = Seat(2, ["Castle", "Tavern"], ["Manor", "Market"])


def chance_of(seat):
    """Judge a seat against three equal rivals."""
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
    """A fortune and a hoard of cards cannot overflow the network's packed sums."""
    state = arrange(king=Seat(1_000_000, ["Palace"], ["Imperial Treasury"])).game.state
    state.hands[0] += tuple(state.deck)
    rows = features_of(state)
    assert {len(row) for row in rows} == {len(FEATURES)}
    assert max(abs(value) for row in rows for value in row) <= 60
    assert chance_to_win(state, 0) > 0.9


@pytest.mark.parametrize("power", [-6, -1, 0, 0.5, 3])
def test_the_exponential_is_close_to_the_real_one(power):
    """It is within 2% over the range that matters."""
    assert exponential(power) == pytest.approx(math.exp(power), rel=0.02)


def test_the_script_stores_the_network_that_it_trained():
    """Read back as whole numbers, a freshly trained network gives the chances that it learnt."""
    learner = tune_evaluation.train(self_play.self_play(range(4))["one character each"])
    network = Network(json.loads(json.dumps(learner.stored())))
    state = arrange(king=Seat(5, ["Docks"], ["Smithy", "Manor"]), thief=EVEN).game.state
    seats = zip(features_of(state), state.cities, strict=True)
    odds = [math.exp(network.rating(features, city)) for features, city in seats]
    learnt = learner.chances(self_play.inputs_of(state)[None])[0]
    assert [each / sum(odds) for each in odds] == pytest.approx(learnt, abs=0.005)
