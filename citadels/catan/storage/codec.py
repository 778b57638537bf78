"""A game's states, moves and events in JSON's types, for a server's store."""

from typing import Any

from citadels.catan.engine.state import State
from citadels.catan.game import Game
from citadels.catan.storage import log, saves


class CatanCodec:
    """For the game that has this seed. All that it keeps of a move is the seat."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def write_state(self, state: State) -> dict[str, Any]:
        played_by = (saves.HUMAN,) * len(state.players)
        return saves.to_document(saves.SeatedGame(Game(state, self._seed), played_by))

    def read_state(self, record: dict[str, Any]) -> State:
        return saves.restore(record).state

    def write_move(self, seat: int) -> int:
        return seat

    def read_move(self, seat: int) -> int:
        return seat

    write_entry = staticmethod(log.write_entry)
    read_entry = staticmethod(log.read_entry)
