"""The tournament runner and its figures."""

import os
import signal
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from citadels.common.tournament.runner import Tournament, run_tournament
from citadels.common.tournament.standings import standings, wilson_interval
from tests.helpers.toy_tournament import Toy


def records(bots, games):
    """Play, and list the games."""
    found = []
    run_tournament(
        Tournament(Toy(), tuple(bots), games, 1), outputs=[SimpleNamespace(add=found.append)]
    )
    return found


def test_bots_rotate_through_the_seats_on_one_deal():
    """Each deal is played once in each rotation, and then the next deal comes."""
    games = records("abc", 6)
    assert ["".join(game.seating) for game in games] == ["abc", "cab", "bca"] * 2
    assert [game.seed for game in games] == [games[0].seed] * 3 + [games[3].seed] * 3
    assert games[0].seed != games[3].seed


@pytest.mark.parametrize("bots", ["aaaa", "abab", "abbb"])
def test_no_game_is_played_twice(bots):
    """A rotation that repeats a seating would make the intervals too narrow."""
    assert len({(game.seed, game.seating) for game in records(bots, 12)}) == 12


def test_standings_sum_over_a_bots_seats():
    """The win rate is wins over games, and the mean score is over all of the bot's seats."""
    bots = ("strong", "weak", "weak")
    games = records(bots, 90)
    totals = run_tournament(Tournament(Toy(), bots, 90, 1)).totals
    _, weak = standings(bots, totals)
    won = [game.seating[game.outcome.winner] for game in games if game.outcome.winner is not None]
    points = sum(
        score
        for game in games
        for bot, score in zip(game.seating, game.outcome.scores, strict=True)
        if bot == "weak"
    )
    assert (weak.seats, weak.win_rate, weak.mean_score) == (2, won.count("weak") / 90, points / 180)


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1)), (0, 0, (0, 1))],
)
def test_wilson_interval(wins, games, interval):
    """The interval has its textbook values, at the ends too."""
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


def test_ctrl_c_never_splits_a_batch():
    """A Ctrl-C while a batch is being counted waits, so that the rows and the sums agree."""
    rows = []

    def add(record):
        rows.append(record)
        if record.number == 50:
            os.kill(os.getpid(), signal.SIGINT)

    result = run_tournament(
        Tournament(Toy(), ("a", "b"), 5000, 1), outputs=[SimpleNamespace(add=add)]
    )
    assert result.stop_status == 130
    assert 50 < len(rows) == result.totals.games < 5000


def test_runs_outside_the_main_thread():
    """Only the main thread may handle signals, and another one need not."""
    with ThreadPoolExecutor(1) as pool:
        result = pool.submit(run_tournament, Tournament(Toy(), ("a", "b"), 9, 1)).result()
    assert result.totals.games == 9


@pytest.mark.slow
def test_memory_stays_flat():
    """Records are handed on and dropped, so four times the games take no more memory."""

    def peak(games):
        tracemalloc.start()
        run_tournament(Tournament(Toy(), ("a", "b"), games, 1))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    # 500 records are one batch; all 8,000 would take over 2 MB.
    assert peak(8000) < peak(2000) + 500_000
