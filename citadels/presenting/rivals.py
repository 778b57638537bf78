"""What a player is told of the rivals, the bots that have a style each."""

from collections.abc import Sequence
from typing import Final

from citadels.common.record.ratings import bot_ratings
from citadels.common.table import Occupant
from citadels.common.text import fold
from citadels.common.wording import SeatName, Text, series

RIVALS: Final = {
    "rusher": (
        "{seat} is the rusher, who builds in every turn, to end the game before you are ready."
    ),
    "hoarder": "{seat} is the hoarder, who saves up for the finest districts, and guards its gold.",
    "raider": "{seat} is the raider, who goes for whoever is ahead.",
    "bluffer": "{seat} is the bluffer, who seldom takes the character that you would expect.",
    "collector": "{seat} is the collector, who digs through the deck for all five colours.",
    "avenger": "{seat} is the avenger, who goes for whoever struck it last.",
}


def rival_ratings() -> dict[str, int]:
    """Give their `lowest` and `highest` rating and that of `normal`, as a sentence's fields."""
    ratings = bot_ratings("citadels")
    points = [ratings[rival].points for rival in RIVALS]
    return {"lowest": min(points), "highest": max(points), "normal": ratings["normal"].points}


def rival_lines(seats: Sequence[Occupant], asked: str = "rivals") -> list[Text]:
    """Introduce the rivals that are seated, or the one that is asked about."""
    return [
        Text(RIVALS[seat.bot], seat=SeatName(number))
        for number, seat in enumerate(seats)
        if seat.bot is not None and seat.bot in RIVALS and fold(asked) in (seat.bot, "rivals")
    ]


def rivals_in_short(seats: Sequence[Occupant]) -> list[Text]:
    """Say on one line which seats they have, if any."""
    seated = [f"{at + 1} {seat.bot}" for at, seat in enumerate(seats) if seat.bot in RIVALS]
    if not seated:
        return []
    return [
        Text("Rivals: {rivals}. Type info rivals for their styles.", rivals=series(seated, ","))
    ]
