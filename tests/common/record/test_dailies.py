"""Daily games in the record."""

from datetime import date, datetime, time, timedelta

import pytest

from citadels.common.record.journal import Journal
from citadels.common.record.profiles import entered_lines, profiles, record_lines
from citadels.common.record.streaks import days_in_a_row
from citadels.common.record.summaries import CHOSEN_DEAL, GameSummary, SeatResult

DAY = date(2024, 3, 1)


def finish(day, place=1, name="Ann", late=0):
    """Enter a day's game, as finished some days `late`, and give what is said of it."""
    finishes = SeatResult(name, None, place, 20), SeatResult("", "easy", 3 - place, 10)
    game = GameSummary(str(day), f"{name} {place}", CHOSEN_DEAL, finishes, day)
    ended = datetime.combine(day + timedelta(late), time(12)).timestamp()
    [told] = entered_lines(Journal("citadels").enter_hosted(game, 0, "{}", ended))
    return str(told)


def test_only_a_persons_first_go_counts():
    """A better second go changes nothing, and another person has a first go of their own."""
    finish(DAY, place=2)
    assert finish(DAY, place=1).startswith("Only your first go")
    finish(DAY, name="Bo")
    ann, bo = profiles()
    assert (ann.games, ann.wins, bo.wins, ann.history[0].daily) == (1, 0, 1, "2024-03-01")


def test_consecutive_days_make_a_streak():
    """The end of the game says so, and so does the terminal's record."""
    finish(DAY - timedelta(1))
    assert finish(DAY).endswith("That is 2 days in a row.")
    shown = list(map(str, record_lines(profiles())))
    assert "Daily games: 2, but not yet today's. Days in a row: 0" in shown
    assert "easy (daily)" in shown[-1]


@pytest.mark.parametrize(("today", "streak"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 0)])
def test_a_streak_lasts_until_a_day_is_missed(today, streak):
    """Here the 2nd was missed."""
    played = {day: day for day in ("2024-03-01", "2024-03-03", "2024-03-04")}
    assert days_in_a_row(played, DAY.replace(day=today)) == streak


@pytest.mark.parametrize("late", [-2, 2])
def test_a_missed_day_cannot_be_filled_in(late):
    """A game that is played on another date is recorded, and is no part of a streak."""
    finish(DAY - timedelta(1), late=late)
    assert finish(DAY).endswith("to make a streak.")
    assert [(each.games, each.daily_streak(DAY)) for each in profiles()] == [(2, 1)]
