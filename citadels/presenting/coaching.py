"""The words around a hint and a review, for the terminal and the page alike."""

from typing import NamedTuple

from citadels.common.wording import NOTHING, Field, SeatName, Text
from citadels.presenting.updates import CostlyMove, Hint, Review


def percent(chance: float) -> str:
    """Write a chance to win."""
    return f"{chance:.0%}"


def hint_notes(hint: Hint) -> tuple[Text, Text]:
    """Give what is said before a hint's moves, and what after them, which may be nothing."""
    close = Text("The gap between the first two is within the noise: either will do.")
    before = Text("The coach suggests, with your chance to win if you play on as it would:")
    return before, close if hint.close else NOTHING


class ReviewWords(NamedTuple):
    """The headings of a review's chances and decisions, and what follows too few decisions."""

    chances: Text
    decisions: Text
    no_more: Text


def review_words(review: Review, seat: int, *, own: bool) -> ReviewWords:
    """Word the review of a seat, which may be the reader's `own`."""
    chances = Text(
        "Your estimated chance to win, as each round began"
        if own
        else "{seat}'s estimated chance to win, as each round began",
        seat=SeatName(seat),
    )
    decisions = Text(
        "Your costliest of {decisions}, by what was known then"
        if own
        else "{seat}'s costliest of {decisions}, by what was known then",
        seat=SeatName(seat),
        decisions=Text("{count} decision", "{count} decisions", count=review.decisions),
    )
    no_more = Text(
        "The coach found no other move to improve on."
        if review.verdicts
        else "The coach found no move to improve on."
    )
    return ReviewWords(
        chances, decisions, no_more if len(review.verdicts) < review.sought else NOTHING
    )


class CostlyMoveWords(NamedTuple):
    """What was played, what was better and why, and any caveat."""

    played: Text
    better: Text
    reason: Text
    caveat: Text


def costly_move_words(move: CostlyMove, played: Field, better: Field) -> CostlyMoveWords:
    """Word a costly decision, given its two moves as a front end names them."""
    noise = Text("This difference is within the noise, so it may have been no mistake.")
    return CostlyMoveWords(
        Text("Played: {move} ({chance} to win)", move=played, chance=percent(move.played.chance)),
        Text("Better: {move} ({chance}).", move=better, chance=percent(move.better.chance)),
        move.better.reason,
        noise if move.close else NOTHING,
    )
