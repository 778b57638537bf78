"""Putting games into the record, and editing its file."""

import sqlite3
from contextlib import closing

from citadels.common.record.journal import Journal
from citadels.common.record.summaries import CharacterStats, GameSummary, SeatResult


def enter(place, name="Ann", level="normal", unrated=""):
    """Put a game of four into the record."""
    others = [other for other in range(1, 5) if other != place]
    own = SeatResult(name, None, place, 20, (CharacterStats("King", 2, 1, 5),))
    journal = Journal("citadels")
    journal.open_game(GameSummary("deal", "start", "", ()), loaded=False)
    finishes = own, *(SeatResult("", level, other, 10) for other in others)
    return journal.follow(GameSummary("deal", "end", unrated, finishes))


def edit(path, *statements):
    """Change the file behind the program's back."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for statement in ("PRAGMA ignore_check_constraints = 1", *statements):
            database.execute(statement)


def enter_hosted(save, ended=None):
    """Put a win at a hosted table of two into the record."""
    finishes = SeatResult("Ann", None, 1, 20), SeatResult("Bo", None, 2, 10)
    return Journal("citadels").enter_hosted(
        GameSummary("deal", "end", "", finishes), 0, save, ended
    )
