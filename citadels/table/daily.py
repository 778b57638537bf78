"""The daily game: one deal and one set of opponents for everyone."""

from contextlib import suppress
from datetime import date
from typing import Final

from citadels.catalog.new_game import RulesBuilder
from citadels.engine.rounds import deal
from citadels.game import Game
from citadels.storage.records import SeatedGame, write_position

# The seed holds the date, so that a save of the game is still known for that day's.
_SEED_OF_DAY_0: Final = 7_000_000_000
# Frozen, as a day's game must never change. From Monday on: the cast, and the opponents.
_WEEK: Final = (
    ("", "easy normal normal"),
    ("", "normal normal normal normal"),
    ("first-game", "normal normal normal"),
    ("", "easy normal normal normal normal"),
    ("random", "normal normal normal normal"),
    ("", "normal normal hard"),
    ("random", "normal normal normal"),
)


def daily_game(day: date) -> SeatedGame:
    """Deal a day's game, with one person in the first seat."""
    cast, opponents = _WEEK[day.weekday()]
    seed, bots = _SEED_OF_DAY_0 + day.toordinal(), [None, *opponents.split()]
    rules = RulesBuilder(cast=cast, uniques=cast if cast == "random" else "").rules(len(bots), seed)
    return SeatedGame(Game(deal(rules, seed)), bots)


def day_of(seated: SeatedGame) -> date | None:
    """Tell which day's game this is, if it is one."""
    start = seated.game.history.start
    with suppress(ValueError, OverflowError):
        day = date.fromordinal(start.chance.seed - _SEED_OF_DAY_0)
        daily = daily_game(day)
        alike = write_position(daily.game.state) == write_position(start)
        return day if alike and daily.bots == seated.bots else None
    return None
