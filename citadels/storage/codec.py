"""A game's states, moves and events as JSON, for a save or a server's store."""

from typing import Any, Final, get_args

from msgspec import UNSET, Raw, to_builtins

from citadels.common.errors import InputError
from citadels.common.files.field_errors import require
from citadels.common.text import safe
from citadels.engine.events import Event, EventKind
from citadels.engine.history import PlayedMove
from citadels.engine.moves import uncached_move
from citadels.engine.state import State
from citadels.storage.fields import FieldReader
from citadels.storage.records import Record, card_or_step_name, encode_position, read_position
from citadels.storage.save_format import SavedEvent, SavedMove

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


class CitadelsCodec(FieldReader):
    """Writes and reads them for the game that has these rules."""

    def write_state(self, state: State) -> Raw:
        return Raw(encode_position(state))

    def read_state(self, record: Record) -> State:
        return read_position(record, self)

    def write_move(self, played: PlayedMove) -> Any:
        move = played.move
        record = SavedMove(
            played.seat + 1,
            move.verb,
            move.seat + 1,
            move.card or UNSET,
            move.place + 1,
            self.rules.cast[move.rank].name,
            move.amount,
            move.word,
            move.slot + 1,
        )
        return to_builtins(record, enc_hook=card_or_step_name)

    def read_move(self, record: Record) -> PlayedMove:
        return self.move_of(self.read(record, SavedMove))

    def move_of(self, record: SavedMove) -> PlayedMove:
        """Make one move. Only a replay checks that it was legal."""
        if record.card is UNSET:
            rank, unused = self.ranks[record.character], ["place"]
            move = uncached_move(record.move, record.other - 1, rank, record.amount, record.word)
        else:
            unused = ["character", "amount", "word"]
            move = record.card.uncached_move(record.move, record.other - 1, record.place - 1)
        for key in unused:
            require(not getattr(record, key), "does not go with the rest of this move.", key)
        return PlayedMove(record.seat - 1, move.at(record.slot - 1) if record.slot else move)

    def write_entry(self, event: Event) -> Any:
        record = SavedEvent(
            event.kind,
            event.seat + 1,
            event.other + 1,
            event.number,
            self.rules.cast[event.rank].name,
            event.cards,
            event.cause,
            event.text,
            tuple([seat + 1 for seat in event.insiders]),
        )
        return to_builtins(record, enc_hook=card_or_step_name)

    def read_entry(self, record: Record) -> Event:
        return self.event_of(self.read(record, SavedEvent))

    def event_of(self, record: SavedEvent) -> Event:
        """Make one event, which must have every field that its narration uses."""
        for key in _NEEDS[record.event]:
            if not getattr(record, key):
                raise InputError(
                    "a '{kind}' event needs the key '{key}'.", kind=record.event, key=key
                )
        return Event(
            record.event,
            record.seat - 1,
            record.other - 1,
            record.number,
            self.ranks[record.character],
            record.cards,
            safe(record.cause),
            safe(record.text),
            tuple([seat - 1 for seat in record.insiders]),
        )
