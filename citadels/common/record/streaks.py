"""Streaks of daily games. A day is written as `2025-12-31`."""

from collections.abc import Mapping
from datetime import date
from itertools import takewhile


def days_in_a_row(finished: Mapping[str, str], today: date) -> int:
    """Count the days up to today whose games were `finished` on time.

    Until today's is played, yesterday's keeps the streak. A day either way allows for time zones.
    """
    played = {
        day
        for day, ended in finished.items()
        if abs((date.fromisoformat(ended) - date.fromisoformat(day)).days) <= 1
    }
    last = today.toordinal() - (str(today) not in played)
    days = (str(date.fromordinal(number)) for number in range(last, 0, -1))
    return len(list(takewhile(played.__contains__, days)))
