"""A lesson at a table."""

from collections.abc import Mapping, Sequence
from typing import Any

from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move, match_option
from citadels.players.roster import make_bot
from citadels.storage.scenarios import read_scenario
from citadels.table.adapter import CitadelsTable


class _Sparring:
    """Plays as `easy` does, but first takes any of the moves that a lesson is about."""

    def __init__(self, favourites: Sequence[str]) -> None:
        self._favourites = favourites

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        liked = filter(None, (match_option(text, options) for text in self._favourites))
        return next(liked, None) or make_bot("easy").choose(view, options)


def lesson_table(scenario: Mapping[str, Any], opponents_like: Sequence[str]) -> CitadelsTable:
    """Set up a lesson's position, with the learner in the first seat."""
    seated = read_scenario({"scenario": 1, **scenario})
    seated.auto = True
    opponents = dict.fromkeys(range(1, len(seated.bots)), _Sparring(opponents_like))
    return CitadelsTable(seated, opponents)
