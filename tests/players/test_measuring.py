"""The scripts in `tools/bots/` that measure the bots."""

from math import log

import pytest

from tests.helpers.bot_questions import NORMAL
from tools.bots import advised_games, fit_coach, measure_coach, measure_exploitability
from tools.bots.exploiter import PickModel
from tools.bots.fit_coach import TRUSTS, WORLDS
from tools.bots.matches import Match, trial

pytestmark = pytest.mark.slow


class HighestRank:
    """Takes the highest rank that it is offered."""

    def choose(self, view, options):
        return options[-1] if view.question == "pick" else NORMAL.choose(view, options)


def test_the_exploiter_learns_its_victims_habit():
    """After studying a few games, it hits far more often than it did before."""
    pick_model = PickModel()

    def share_of_hits():
        games = [
            measure_exploitability.play(seed, HighestRank(), 1, pick_model) for seed in range(6)
        ]
        return sum(game["hits"] for game in games) / sum(game["strikes"] for game in games)

    before = share_of_hits()
    pick_model.study()
    assert before < 0.5 < 0.75 < share_of_hits()


def test_a_match_counts_the_wins_of_its_bot():
    """`normal` wins all four games against `random` players, and `random` none against it."""
    assert trial(Match("normal", "random"), 4, 1).startswith("100.0% (51.0-100.0) of 4; 0 ")
    assert trial(Match("random", "normal"), 4, 1).startswith("0.0% (0.0-49.0) of 4; 0 ")


def test_the_edges_rank_the_bots():
    """Fitted to a few games, `random` comes out far behind `normal`, and behind the policy."""
    edges = fit_coach.fit_edges([fit_coach.play("small-tables", at) for at in range(36)])
    assert edges["random"] < min(edges["normal"], 0)


def test_the_fit_finds_the_skill_that_won_the_games():
    """From level positions, `hard` wins 3 of 4 with no room for skill, and 9 of 10 with some."""
    games = [
        fit_coach.Record(["easy", "hard"], 1, [([0, 0], room)] * WORLDS, int(at < wins), "", [])
        for room, wins in ((0, 300), (1, 360))
        for at in range(400)
    ]
    finish, edge, easy, normal, _ = fit_coach.fit_advised(games, {"easy": -0.5})
    assert (finish, edge + easy + 0.5, normal) == pytest.approx((log(3), log(3), 0), abs=0.03)


def test_hard_takes_over_at_every_stage():
    """Some games are given to it at their start and some near their end, but none is over."""
    games = [advised_games.taken_over([4], 3, number)[1].game for number in range(20)]
    assert {0, 5} <= {max(city.size for city in game.state.cities) for game in games}
    assert all(game.decision for game in games)


@pytest.mark.usefixtures("little_effort")
def test_the_fit_and_the_measure_see_an_advised_game_alike():
    """Both take one moment a round, and agree on whether the advised seat won."""
    record = fit_coach.play_advised("small-tables", (2,), 0)
    _, forecasts = measure_coach.chances((2,), fit_coach.SEED, 0)
    assert len(record.standings) == WORLDS * len(forecasts) > 0
    assert {won for _, won in forecasts} == {record.winner == record.own}


def test_a_bot_gets_the_trust_with_the_least_log_loss():
    """The games are summed, and one in which nothing was guessed is no evidence."""
    games = [
        fit_coach.Record([], 0, [], 0, bot, [abs(trust - best) ** 2 * weight for trust in TRUSTS])
        for bot, best, weight in (("easy", 0.25, 1), ("easy", 0.75, 1), ("normal", 0, 0))
    ]
    assert [fit_coach.fit_trust(games, bot, 2) for bot in ("easy", "normal")] == [0.5, 1]


@pytest.mark.usefixtures("little_effort")
def test_the_coachs_guesses_add_up():
    """The chances that it gives add up to the characters that turn out to be held."""
    forecasts = measure_coach.guesses(Match("always:1", "easy"), 1, 0)
    assert sum(said for said, _ in forecasts) == pytest.approx(sum(true for _, true in forecasts))


def test_forecasts_of_one_game_count_as_one():
    """Saying each forecast four times makes the calibration no surer."""
    for times in (1, 4):
        games = [[(0.1, False)] * times, [(0.1, True)] * times]
        assert measure_coach.calibration(games) == f"10.0%: 50.0% (±35.4) of {2 * times}"
