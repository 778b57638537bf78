"""Streaks of daily games. A day is written as `2025-12-31`."""

from collections.abc import Container
from datetime import date
from itertools import takewhile


def days_in_a_row(played: Container[str], today: date) -> int:
    """Count the days played up to today. Until today's is played, yesterday's keeps the streak."""
    last = today.toordinal() - (str(today) not in played)
    days = (str(date.fromordinal(number)) for number in range(last, 0, -1))
    return len(list(takewhile(played.__contains__, days)))
