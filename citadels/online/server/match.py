"""One game in a room. It is its first save and its entries, and can be rebuilt from those."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Final

from citadels.common.files.json_text import render_json
from citadels.common.record.accounts import CHOSEN_DEAL, HINT, STAND_IN
from citadels.common.table import Choice
from citadels.online.protocol import Result
from citadels.online.server.games import Dealer
from citadels.online.server.seating import players_of
from citadels.online.server.store import Entry, RoomRecord

_ALL_EVENTS: Final = 2**62


class Match:
    """A table that runs on through every pause, so that someone is always awaited."""

    def __init__(
        self, dealer: Dealer, record: RoomRecord, start: str, entries: Iterable[Entry] = ()
    ) -> None:
        self.table = dealer.load(start)
        self.table.host(players_of(record), record.first_version)
        self.entries = self.undos = 0
        self.reviews: dict[int, object] = {}
        self._played_by_bot: set[int] = set()
        self._latest: dict[int, tuple[int, Entry, Choice | None]] = {}
        self._pass_pauses()
        for entry in entries:
            self.apply(entry)

    def apply(self, entry: Entry) -> Choice | None:
        """Make a move, or take one back and give it. A refusal changes nothing."""
        table, seat, undone = self.table, entry.seat, None
        version = table.version
        if entry.by_bot:
            table.submit_for_bot(seat, entry.choices)
            self._played_by_bot.add(seat)
        elif entry.choices:
            table.submit(seat, version, entry.choices)
        else:
            undone = table.undo(seat, version)
            self.undos += 1
        if not entry.by_bot:
            self._latest[seat] = version, entry, undone
            table.acknowledge(seat, _ALL_EVENTS)
        self.entries += 1
        self._pass_pauses()
        return undone

    def repeats(self, version: int, entry: Entry) -> bool:
        """Tell whether this is a person's latest move again, whose answer may have been lost."""
        return self._latest.get(entry.seat, ())[:2] == (version, entry)

    def latest_answer(self, seat: int) -> Choice | None:
        """Give again what `apply` gave for a person's latest move."""
        return self._latest[seat][2]

    def result(self, record: RoomRecord, seat: int | None) -> Result:
        """Give a seat the finished game."""
        reasons = {
            CHOSEN_DEAL: record.known_deal,
            HINT: seat is not None and record.seats[seat].hinted,
            STAND_IN: seat in self._played_by_bot,
        }
        unrated = next((reason for reason, holds in reasons.items() if holds), "")
        whole = self._whole_result
        return Result(save=whole.save, account=replace(whole.account, unrated=unrated))

    @cached_property
    def _whole_result(self) -> Result:
        return Result(save=render_json(self.table.document()), account=self.table.account())

    def _pass_pauses(self) -> None:
        while self.table.awaited() is None and not self.table.is_over():
            self.table.advance()
