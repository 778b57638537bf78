"""The history's moves and events, as a save holds them."""

from __future__ import annotations

from typing import Any, Final, get_args

from citadels.common.text import did_you_mean, quoted, safe
from citadels.engine.events import Event, EventKind
from citadels.engine.history import Played
from citadels.engine.moves import move
from citadels.engine.rules import Rules
from citadels.storage.faults import FaultError, each, field, require
from citadels.storage.names import Names, number, word
from citadels.storage.positions import card_names
from citadels.storage.setups import Record, filled

# The kinds of event that cannot be told without each field.
_NEEDED_BY: Final = {
    "seat": "round pick set_aside reveal turn_lost turn end_turn gather_gold gather_cards keep "
    "put_back income gain pay transfer steal draw discard give take swap_hands receive look build "
    "destroy move_district complete crown target swap_characters new_character",
    "other": "transfer steal give take swap_hands receive destroy move_district crown "
    "swap_characters new_character",
    "character": "removed_face_up removal_redone pick set_aside call nobody silence reveal "
    "turn_lost turn steal new_character",
    "cards": "give take build destroy move_district",
}
_NEEDS: Final = {
    kind: [key for key, kinds in _NEEDED_BY.items() if kind in kinds.split()]
    for kind in get_args(EventKind)
}


def write_move(rules: Rules, played: Played) -> Record:
    """Write one move."""
    chosen = played.move
    return filled(
        seat=played.seat + 1,
        move=chosen.verb,
        other=chosen.seat + 1,
        card=chosen.card and chosen.card.name,
        place=chosen.place + 1,
        character=rules.cast[chosen.rank].name,
        amount=chosen.amount,
        word=chosen.word,
        slot=chosen.slot + 1,
    )


def read_move(names: Names, record: Record) -> Played:
    """Read one move. Whether it was legal is for a replay to say."""
    verb, other = field(record, "move", word, ""), field(record, "other", names.seat, -1)
    card = field(record, "card", names.card, None)
    for key in ("place",) if card is None else ("character", "amount", "word"):
        require(key not in record, "does not go with the rest of this move.", key)
    if card is not None:
        chosen = card.move(verb, other, field(record, "place", _position, -1))
    else:
        rank, amount = field(record, "character", names.rank, 0), field(record, "amount", number, 0)
        chosen = move(verb, other, rank, amount, field(record, "word", word, ""))
    if "slot" in record:
        chosen = chosen.at(field(record, "slot", _position, -1))
    return Played(field(record, "seat", names.seat, -1), chosen)


def _position(value: int) -> int:
    return number(value, least=1) - 1


def write_event(rules: Rules, event: Event) -> Record:
    """Write one event."""
    return filled(
        event=event.kind,
        seat=event.seat + 1,
        other=event.other + 1,
        number=event.number,
        character=rules.cast[event.rank].name,
        cards=card_names(event.cards),
        cause=event.cause,
        text=event.text,
        insiders=[seat + 1 for seat in event.insiders],
    )


def read_event(names: Names, record: Record) -> Event:
    """Read one event, which must have all that it takes to tell it."""
    kind: Any = record["event"]
    if kind not in _NEEDS:
        raise FaultError(f"there is no event {quoted(kind)}.{did_you_mean(kind, _NEEDS)}", "event")
    for key in _NEEDS[kind]:
        if not record.get(key):
            raise FaultError(f"a {quoted(kind)} event needs the key {quoted(key)}.")
    return Event(
        kind,
        field(record, "seat", names.seat, -1),
        field(record, "other", names.seat, -1),
        field(record, "number", number, 0),
        field(record, "character", names.rank, 0),
        each(record, "cards", names.card),
        field(record, "cause", safe, ""),
        field(record, "text", safe, ""),
        each(record, "insiders", names.seat),
    )
