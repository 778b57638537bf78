"""What the record knows of a game that is still being played."""

from citadels.common.record.store import RecordStore
from citadels.common.record.summaries import GameSummary

_RATED = "SELECT 1 FROM games WHERE (deal, position, unrated) = (?, ?, '') AND ended IS NULL"


def is_still_rated(summary: GameSummary) -> bool:
    """Tell whether the record has followed a game to here, and knows no reason not to rate it."""
    place = summary.deal, summary.position
    return not summary.unrated and RecordStore().read(
        lambda database: database.execute(_RATED, place).fetchone() is not None, False
    )
