"""The bots' levels, and which of them suits a person."""

from typing import Final

from citadels.common.record.ratings import Rating
from citadels.common.wording import Text
from citadels.presenting.rivals import rival_ratings

LEVELS: Final = {
    "easy": Text("builds what it can, and never bluffs"),
    "normal": Text("reads the table, and guesses your character"),
    "hard": Text("thinks ahead, learns your habits, and bluffs"),
    "rivals": Text(
        "each with its own style, rated {lowest} to {highest}, where normal is {normal}",
        **rival_ratings(),
    ),
}
# From the weakest up: the skill, less its uncertainty, from which a level is offered.
LADDER: Final = {"easy": float("-inf"), "normal": 20.0, "rivals": 24.0, "hard": 28.0}


def suited_level(rating: Rating) -> str:
    """Choose by the skill that has been shown, of which a newcomer has none."""
    return [level for level, least in LADDER.items() if rating.mu - rating.sigma >= least][-1]
