"""The trained networks, and the script that makes them."""

import json
import math
from collections import Counter

import numpy as np
import pytest

from citadels import Event, Game, make_bot
from citadels.common.files.reading import resource_path
from citadels.engine.knowledge.view import View, all_cities, all_gold, all_hand_sizes
from citadels.engine.machine import advance, apply
from citadels.players.playout import play_out
from citadels.players.trained.evaluation import FEATURES, chance_to_win, features_of
from citadels.players.trained.hindsight import past_rounds
from citadels.players.trained.instinct import Instinct
from citadels.players.trained.network import (
    LARGEST,
    ONE,
    TABLE_KINDS,
    Network,
    exponential,
    networks,
    weights_file,
)
from citadels.players.trained.reading import Reading
from tests.players.asking import NORMAL, selection
from tests.table import GREENS, Seat, arrange
from tools.bots import train
from tools.bots.learner import Learner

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
def test_instinct_gives_each_network_what_it_was_trained_on(players, cast):
    """With a fortune in every purse, the features are as many as their names, and in range."""
    game, lessons = Game.new(players, 1, cast=cast), []
    game.state.gold = [1_000_000] * players
    bot = Instinct(networks(TABLE_KINDS[players < 4]), lessons)
    while decision := game.advance():
        game.apply(bot.choose(game.view(decision.seat), decision.options))
    for name, _, _, features, choices, _ in lessons:
        assert len(features) == len(train.DECISIONS[name][0])
        assert max(map(abs, features + [m for _, measures in choices for m in measures])) <= LARGEST
    assert len({lesson[0] for lesson in lessons}) >= 4


def test_a_stored_network_gives_what_was_learnt():
    """Read back as whole numbers, it has the same outputs, for negative inputs and flags too."""
    learner, random = Learner(["a", "b"], ["flag"], 8, 3), np.random.default_rng(0)
    features = random.integers(-20, 20, (50, 2))
    inputs = learner.inputs(features, [["flag"]] * 25)
    learner.rescale(inputs)
    for _ in range(20):
        learner.step(learner.outputs(inputs) - inputs, 0.05)
    network = Network(json.loads(json.dumps(learner.stored())))
    found = [network.outputs(row, ["flag"] * (at < 25)) for at, row in enumerate(features.tolist())]
    assert np.array(found) / ONE == pytest.approx(learner.outputs(inputs), abs=0.2)


def test_the_script_trains_every_network(tmp_path):
    """After two short generations, each has moved from the zeros that it began with."""
    train.train("small-tables", 2, 6, tmp_path / "weights.json")
    stored = json.loads((tmp_path / "weights.json").read_bytes())
    assert [name for name, each in stored.items() if not np.any(each["units"])] == []


def test_a_habit_is_read():
    """A player who has shown the Bishop in every round is expected to take it again."""
    view = selection(3, 4, 5, 6, 8, me=Seat(), creature=Seat(2, ["Manor"], GREENS[:2])).view()

    def share_of_bishops(events):
        reading = Reading(networks("large-tables"), 4)
        reading.note(events)
        liking = reading.liking(view, 1)
        return liking[5] / sum(liking[3:])

    assert share_of_bishops([Event("reveal", 1, rank=5)] * 5) > 3 * share_of_bishops([])


def test_earlier_rounds_are_worked_out_from_the_events():
    """Going back from the present gives the gold, hands and cities that each round began with."""

    def holdings(view):
        cities = [city.value for city in all_cities(view)]
        return all_gold(view), all_hand_sizes(view), cities, view.face_up, view.crown

    game, seen = Game.new(5, 1), {}
    while (decision := game.advance()) and game.state.round < 7:
        seen.setdefault(game.state.round, holdings(game.view(0)))
        game.apply(NORMAL.choose(game.view(decision.seat), decision.options))
    rounds = past_rounds(game.view(0), game.view(0).events, 10)
    assert [holdings(each.view) for each in rounds[:0:-1]] == list(seen.values())


def test_the_kind_of_player_is_read():
    """Over a few games, `easy` is taken for `easy` and `random` for loose, more than each other."""
    kinds, bots = {"easy": Counter(), "random": Counter()}, ("normal", "easy", "random", "normal")
    for seed in range(5):
        game = Game.new(4, seed)
        play_out(game.state, [make_bot(name) for name in bots])
        reading = Reading(networks("large-tables"), 4)
        reading.study(game.view(0))
        for name, found in kinds.items():
            found.update(reading.kinds[bots.index(name)])
    assert [found.most_common(1)[0][0] for found in kinds.values()] == ["easy", "loose"]
