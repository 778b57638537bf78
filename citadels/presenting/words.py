"""An update put into words, for a front end that draws the table and cannot run this code."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Final

from citadels.common.lines import Line
from citadels.common.table import Names, Persona, places
from citadels.presenting.captions import Caption, captions_of
from citadels.presenting.headlines import headline, verdict
from citadels.presenting.narration import nearly_complete
from citadels.presenting.options import Offers, why_not_built
from citadels.presenting.reports import tie_break_lines
from citadels.presenting.story import Story
from citadels.presenting.updates import GameInfo, Update

_EVENTS_A_STEP: Final = 200


@dataclass(frozen=True)
class Words:
    """What to print beside an update. Districts go by name, with their colour as the ink."""

    names: tuple[str, ...]
    personas: tuple[Persona | None, ...]  # For each seat; a person has none.
    events: tuple[tuple[Line, ...], ...]  # For each of the update's events.
    headlines: tuple[tuple[Line, ...], ...]  # Likewise. Only a dramatic event has any.
    remarks: tuple[Line, ...]  # These follow the events.
    heard: int  # How many events came before this seat's last move.
    recap: tuple[Line, ...]
    question: Line | None
    captions: dict[str, Caption]  # By id, for the question's options and refusals.
    undoable: bool
    unbuilt: tuple[str, ...]  # Why each card of the hand cannot be built now.
    places: tuple[int, ...]  # At the end.
    verdict: tuple[Line, ...]  # At the end.
    share: str = ""  # The line that sums up a daily game.


def words_in_steps(
    info: GameInfo,
    names: Names,
    update: Update,
    since_moving: Update,
    final: Container[str],
    undoable: bool,
    share: str,
) -> Iterator[Words | None]:
    """Word an update. `since_moving` has the events after its seat's last move.

    A whole game's events take long, so steps that give None let other tables have their turns.
    """
    seat, position, question = update.seat, update.position, update.question
    reader = names.reader._replace(draws_cards=True)
    narrator = Story(info, reader, seat)
    events = []
    for _, told in narrator.each(update.events):
        events.append(tuple(told))
        if len(events) % _EVENTS_A_STEP == 0:
            yield None
    offers = None
    if seat is not None and question is not None:
        offers = Offers(info, names, seat, position, question)
    hand = () if seat is None else position.players[seat].hand or ()
    reasons = [why_not_built(held, position, seat or 0, offers) for held in hand]
    yield Words(
        names=tuple(names[at] for at in range(names.seats)),
        personas=names.personas,
        events=tuple(events),
        headlines=tuple(headline(info, reader, seat, event) for event in update.events),
        remarks=(*nearly_complete(names, update, seat), *tie_break_lines(info, names, position)),
        heard=since_moving.since,
        recap=tuple(narrator.recap(since_moving.events_in_force())) if offers else (),
        question=offers.prompt().line(reader) if offers else None,
        captions=captions_of(offers, final) if offers else {},
        undoable=undoable,
        unbuilt=tuple(reason.string(reader) for reason in reasons),
        places=tuple(places(position.points, position.outcome.winner)) if position.outcome else (),
        verdict=verdict(reader, seat, position),
        share=share,
    )
