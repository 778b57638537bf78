"""The words around a hint and a review, for the terminal and the page alike."""

from typing import Final

from citadels.common.wording import NOTHING, Field, SeatName, Text
from citadels.presenting.updates import CostlyMove, Review

CHANCES_CAVEAT: Final = Text(
    "Every chance is the coach's estimate, from what could be known then, "
    "for a player who goes on as the coach would."
)


def hint_words(close: bool) -> tuple[Text, Text]:
    """Give a hint's heading, and the caveat that follows it if its first two moves are `close`."""
    heading = Text("The coach suggests, with your chance to win if you play on as it would:")
    caveat = Text("The gap between the first two is within the noise: either will do.")
    return heading, caveat if close else NOTHING


def review_words(review: Review, seat: int, *, own: bool) -> tuple[Text, Text, Text]:
    """Give the headings of the chances and the decisions, and what follows too few decisions."""
    chances = "{seat}'s estimated chance to win, as each round began"
    decisions = "{seat}'s costliest of {decisions}, by what was known then"
    if own:
        chances = "Your estimated chance to win, as each round began"
        decisions = "Your costliest of {decisions}, by what was known then"
    count = Text("{count} decision", "{count} decisions", count=review.decisions)
    no_more = Text("The coach found no move to improve on.")
    if review.verdicts:
        no_more = Text("The coach found no other move to improve on.")
    return (
        Text(chances, seat=SeatName(seat)),
        Text(decisions, seat=SeatName(seat), decisions=count),
        no_more if len(review.verdicts) < review.sought else NOTHING,
    )


def costly_move_words(move: CostlyMove, played: Field, better: Field) -> tuple[Text, ...]:
    """Say what was played and what was better, as a front end names them, why, and any caveat."""
    return (
        Text("Played: {move} ({chance} to win)", move=played, chance=f"{move.played.chance:.0%}"),
        Text("Better: {move} ({chance}).", move=better, chance=f"{move.better.chance:.0%}"),
        move.better.reason,
        noise_words(move),
    )


def noise_words(move: CostlyMove) -> Text:
    """Give the caveat on a costly move, if it needs one."""
    noise = Text("This difference is within the noise, so it may have been no mistake.")
    return noise if move.close else NOTHING
