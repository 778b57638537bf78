"""A game's states, moves and events for a server's store: written as Structs, read from JSON."""

from typing import Any

from msgspec import convert

from citadels.catan.engine.state import State
from citadels.catan.game import Game
from citadels.catan.storage import saves
from citadels.catan.storage.save_format import LogEntry, Save, SavedEvent


class CatanCodec:
    """For the game that has this seed. All that it keeps of a move is the seat."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def write_state(self, state: State) -> Save:
        played_by = (saves.HUMAN,) * len(state.players)
        return saves.to_struct(saves.SeatedGame(Game(state, self._seed), played_by))

    def read_state(self, record: dict[str, Any]) -> State:
        return saves.restore(record).state

    def write_move(self, seat: int) -> int:
        return seat

    def read_move(self, seat: int) -> int:
        return seat

    def write_entry(self, entry: LogEntry) -> LogEntry:
        return entry

    def read_entry(self, record: object) -> LogEntry:
        return record if isinstance(record, str) else convert(record, SavedEvent)
