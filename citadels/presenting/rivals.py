"""What a player is told of the rivals, the bots that have a style each."""

from collections.abc import Sequence
from typing import Final

from citadels.common.table import Names, Seat

RIVALS: Final = {
    "rusher": "builds in every turn, to end the game before you are ready",
    "hoarder": "saves up for the finest districts, and guards its gold",
    "raider": "goes for whoever is ahead",
    "bluffer": "seldom takes the character that you would expect",
    "collector": "digs through the deck for all five colours",
    "avenger": "goes for whoever struck it last",
}


def rival_lines(seats: Sequence[Seat]) -> list[str]:
    """Say which seats the rivals have."""
    names = Names(seats)
    return [
        f"{names[number]} is the {seat.bot}, who {RIVALS[seat.bot]}."
        for number, seat in enumerate(seats)
        if seat.bot is not None and seat.bot in RIVALS
    ]
