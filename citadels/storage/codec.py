"""A game's states, moves and events for a server's store: written as Structs, read from JSON."""

from msgspec import convert

from citadels.engine.events import Event
from citadels.engine.history import PlayedMove
from citadels.engine.setup import Rules
from citadels.engine.state import State
from citadels.storage import fields, records
from citadels.storage.records import Record
from citadels.storage.save_format import SavedEvent, SavedMove, SavedPosition


class CitadelsCodec:
    """For the game that has these rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._names = rules, fields.FieldReader(rules)
        self._history = records.HistoryReader(self._names)

    def write_state(self, state: State) -> SavedPosition:
        return records.position_of(state)

    def read_state(self, record: Record) -> State:
        return records.read_position(record, self._names)

    def write_move(self, move: PlayedMove) -> SavedMove:
        return records.write_move(self._rules, move)

    def read_move(self, record: Record) -> PlayedMove:
        return self._history.move(convert(record, SavedMove))

    def write_entry(self, event: Event) -> SavedEvent:
        return records.write_event(self._rules, event)

    def read_entry(self, record: Record) -> Event:
        return self._history.event(convert(record, SavedEvent))
