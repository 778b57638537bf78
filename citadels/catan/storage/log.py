"""The log, as a save and a server's store keep it. Seats and places count from 1 there."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Final, NamedTuple, TypeAlias

from msgspec import convert, to_builtins
from msgspec.structs import astuple

from citadels.catan.engine.board import CORNERS, EDGES, TILES
from citadels.catan.presenting.updates import EventView
from citadels.catan.storage import saves
from citadels.catan.storage.save_format import EVENT_KEYS, SavedCards, SavedEvent
from citadels.common.files.field_errors import in_file, missing_key, require, within

LINES_SAVED: Final = 500


class OldLine(NamedTuple):
    """A sentence from formats 1 and 2. The seats in `knowers` read `secret` in its place."""

    text: str
    secret: str = ""
    knowers: tuple[int, ...] = ()
    briefs: Mapping[int | None, str] = MappingProxyType({})  # By seat, and under None for the rest.


LogEntry: TypeAlias = EventView | OldLine
"""An `EventView` in the log has its secrets, and no words."""


def to_log(entries: Sequence[LogEntry]) -> Any:
    """Make the `log` of a save."""
    return to_builtins(list(map(write_entry, entries[-LINES_SAVED:])))


def from_log(document: Mapping[str, Any], source: str) -> list[LogEntry]:
    """Read the `log` of a save that has the right shape, or raise `InputError`."""
    entries = convert(document.get("log", ()), list[str | SavedEvent])
    for at, entry in enumerate(entries):
        if isinstance(entry, SavedEvent):
            with in_file(source), within("log", at):
                _check(entry, len(document["players"]))
    return list(map(_entry, entries))


def write_entry(entry: LogEntry) -> str | SavedEvent:
    """Write one entry."""
    if isinstance(entry, OldLine):
        knowers = [seat + 1 for seat in entry.knowers]
        text, secret = entry.text, entry.secret
        return SavedEvent(text=text, secret=secret, players=knowers) if knowers else text
    return SavedEvent(
        kind=entry.kind,
        player=saves.shifted(entry.seat, +1),
        other=saves.shifted(entry.other, +1),
        players=[seat + 1 for seat in entry.seats],
        place=saves.shifted(entry.place, +1),
        number=entry.number,
        dice=list(entry.dice),
        resource=None if entry.resource is None else saves.RESOURCE_IDS[entry.resource],
        card=None if entry.card is None else saves.CARD_IDS[entry.card],
        give=SavedCards(*entry.give) if entry.give else None,
        get=SavedCards(*entry.get) if entry.get else None,
        gains=[SavedCards(*cards) for cards in entry.gains],
    )


def read_entry(record: Any) -> LogEntry:
    """Read one entry of a server's store, where an old line is a list."""
    if isinstance(record, list):
        text, secret, knowers, briefs = record
        return OldLine(text, secret, tuple(knowers), dict(briefs))
    return _entry(convert(record, SavedEvent))


def _entry(saved: str | SavedEvent) -> LogEntry:
    if isinstance(saved, str):
        return OldLine(saved)
    seats = tuple(number - 1 for number in saved.players)
    if saved.kind == "old_line":
        return OldLine(saved.text or "", saved.secret or "", seats)
    return EventView(
        saved.kind,
        saves.shifted(saved.player, -1),
        saves.shifted(saved.other, -1),
        seats,
        saves.shifted(saved.place, -1),
        saved.number,
        tuple(saved.dice),
        saves.RESOURCE_BY_ID.get(saved.resource or ""),
        saves.CARD_BY_ID.get(saved.card or ""),
        astuple(saved.give) if saved.give else None,
        astuple(saved.get) if saved.get else None,
        tuple(map(astuple, saved.gains)),
    )


def _check(saved: SavedEvent, players: int) -> None:
    require(saved.kind in EVENT_KEYS, "there is no such kind of event.", "kind")
    for key in EVENT_KEYS[saved.kind]:
        require(getattr(saved, key) not in (None, []), missing_key(key))
    if saved.kind == "received":
        require(len(saved.gains) == len(saved.players), "must have one for each player.", "gains")
    last = max(saved.player or 0, saved.other or 0, *saved.players)
    require(last <= players or saved.kind == "old_line", "there is no player {n}.", n=last)
    places = len({"built_road": EDGES, "robber_moved": TILES}.get(saved.kind, CORNERS))
    require((saved.place or 0) <= places, "must be at most {most}.", "place", most=places)
