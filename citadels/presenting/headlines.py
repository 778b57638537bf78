"""The few large words of a game's dramatic moments, and of its end."""

from typing import Final

from citadels.common.lines import Line
from citadels.common.table import places
from citadels.common.text import ordinal
from citadels.common.wording import NOTHING, Reader, SeatName, Text
from citadels.presenting.updates import EventView, GameInfo, Position

# By kind: for onlookers, for the event's own seat, and for its other one.
_HEADLINES: Final = {
    "turn_lost": ("{seat} is killed!", "You are killed!", ""),
    "steal": ("{seat} robs {other}!", "You rob {other}!", "{seat} robs you!"),
    "destroy": (
        "{seat} destroys {other}'s {card}!",
        "You destroy {other}'s {card}!",
        "{seat} destroys your {card}!",
    ),
    "crown": ("{seat} gets the crown", "The crown is yours", "{seat} gets your crown"),
    "complete": ("{seat}'s city is complete!", "Your city is complete!", ""),
}


def headline(
    info: GameInfo, reader: Reader, listener: int | None, event: EventView
) -> tuple[Line, ...]:
    """Give a dramatic event's headline and perhaps a line to go below it, or else nothing."""
    own = listener is not None and event.seat == listener
    if event.kind == "silence":
        # The headline is the same for all, since a neighbour can read it.
        top = "The {character} is killed!"
    elif event.kind == "destroy" and event.seat == event.other:
        top = "You destroy your {card}" if own else "{seat} destroys their own {card}"
    elif event.kind in _HEADLINES:
        public, yours, against_you = _HEADLINES[event.kind]
        top = yours if own else public
        if listener is not None and event.other == listener:
            top = against_you
    else:
        return ()
    return tuple(
        Text(
            template,
            seat=NOTHING if event.seat is None else SeatName(event.seat),
            other=NOTHING if event.other is None else SeatName(event.other),
            character=info.role(event.rank),
            card=event.cards[0].name if event.cards else "",
            number=event.number,
        ).line(reader)
        for template in (top, _subheading(event, own))
        if template
    )


def _subheading(event: EventView, own: bool) -> str:
    match event.kind:
        case "silence":
            return "That is you! Keep it secret." if own else "No one answers the call."
        case "turn_lost":
            return (
                "You lose your turn as the {character}." if own else "No turn for the {character}."
            )
        case "steal":
            return "{number} gold is stolen." if event.number else "The purse is empty."
        case "complete" if event.number == 1:
            return "This is the last round."
    return ""


def verdict(reader: Reader, listener: int | None, position: Position) -> tuple[Line, ...]:
    """Say who has won and then how the listener did, if the game is over."""
    if position.outcome is None:
        return ()
    winner, points = position.outcome.winner, position.points
    best, who = points[winner], SeatName(winner)
    lead = best - max(each for seat, each in enumerate(points) if seat != winner)
    if listener == winner:
        top = Text("You win with {count} point!", "You win with {count} points!", count=best)
    else:
        top = Text(
            "{seat} wins with {count} point",
            "{seat} wins with {count} points",
            seat=who,
            count=best,
        )
    if listener is not None and listener != winner:
        place, behind = ordinal(places(points, winner)[listener]), best - points[listener]
        below = Text(
            "You came {place}, {count} point behind.",
            "You came {place}, {count} points behind." if behind else "You lost on the tie-break.",
            place=place,
            count=behind,
        )
    elif lead:
        below = Text("A victory by {count} point.", "A victory by {count} points.", count=lead)
    else:
        below = Text("A victory on the tie-break.")
    return top.line(reader), below.line(reader)
