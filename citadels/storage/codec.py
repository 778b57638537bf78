"""A game's states, moves and events in JSON's types, for a server's store."""

from citadels.engine.events import Event
from citadels.engine.history import PlayedMove
from citadels.engine.setup import Rules
from citadels.engine.state import State
from citadels.storage import fields, records
from citadels.storage.records import Record


class CitadelsCodec:
    """For the game that has these rules."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._names = rules, fields.FieldReader(rules)

    def write_state(self, state: State) -> Record:
        return records.write_position(state)

    def read_state(self, record: Record) -> State:
        return records.read_position(record, self._names)

    def write_move(self, move: PlayedMove) -> Record:
        return records.write_move(self._rules, move)

    def read_move(self, record: Record) -> PlayedMove:
        return records.read_move(self._names, record)

    def write_entry(self, event: Event) -> Record:
        return records.write_event(self._rules, event)

    def read_entry(self, record: Record) -> Event:
        return records.read_event(self._names, record)
