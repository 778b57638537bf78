"""What a table gives the record."""

from dataclasses import dataclass
from typing import Final

# Why a game is not rated. Each follows "because of".
HINT: Final = "a hint"
DEBUG: Final = "debug"
RETRY: Final = "a retry"
CHOSEN_DEAL: Final = "a chosen deal"
RELOAD: Final = "a reload"
UNRATED_BOT: Final = "a bot that has no rating"
NO_WINNER: Final = "a draw"
STAND_IN: Final = "a bot that stood in"
SEAT_CHANGED: Final = "a seat that changed hands"


@dataclass(frozen=True)
class CharacterStats:
    """How one character served a seat in one game."""

    character: str
    picks: int
    killed: int
    built: int  # The cost of the districts built in its turns.


@dataclass(frozen=True)
class SeatResult:
    """How one seat ended. Places count from 1."""

    name: str  # Empty for a person who gave none, and for a bot.
    bot: str | None
    place: int
    points: int
    services: tuple[CharacterStats, ...] = ()


@dataclass(frozen=True)
class GameSummary:
    """A game as it stands. The digests cover secrets, so this is for the table's host alone."""

    deal: str  # The same for a game's every save.
    position: str  # Changes with every move.
    unrated: str
    finishes: tuple[SeatResult, ...]  # By seat, once the game is over.
