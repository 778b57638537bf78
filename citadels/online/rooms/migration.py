"""Migrating a store of format 1, which kept each game as its first save and its moves."""

import msgspec
from msgspec.structs import replace

from citadels.common.definition import Games
from citadels.common.errors import InputError
from citadels.common.wording import Text, sentences
from citadels.online.links import fresh_token
from citadels.online.rooms.context import ServerContext, cause_of
from citadels.online.rooms.match import Match, SeatMove
from citadels.online.rooms.results import result_of
from citadels.online.rooms.store import FORMAT, ServerStore


def convert(context: ServerContext) -> None:
    """Play each game's moves for the last time, and store its position, all in one transaction.

    A game that cannot be played, as without its plugin, keeps its moves for the next start.
    """
    store = context.store
    if not store.column("SELECT name FROM sqlite_master WHERE name = 'moves'"):
        return
    with store.transaction():
        all_done = True
        for code in store.without_a_position():
            try:
                _convert_room(store, context.games, code)
            except (InputError, msgspec.DecodeError) as error:
                kept = Text("Table {code} cannot be opened, and is kept as it is.", code=code)
                context.report(sentences(kept, cause_of(error)))
                all_done = False
        if all_done:
            store.database.execute("DROP TABLE moves")
        store.database.execute(f"PRAGMA user_version = {FORMAT}")


def _convert_room(store: ServerStore, games: Games, code: str) -> None:
    record = store.room(code)
    assert record is not None
    record = replace(record, ticket=record.ticket or fresh_token())
    [touched] = store.column("SELECT touched FROM rooms WHERE code = ?", code)
    if record.match:
        game = games[record.game]
        match = Match(game, record, game.load(store.start(code)))
        changes = [match.begin()]
        for text in store.column("SELECT entry FROM moves WHERE code = ? ORDER BY number", code):
            changes.append(match.apply(msgspec.json.decode(text, type=SeatMove)))
        record = replace(record, over=match.table.is_over())
        if record.over:
            result, players = result_of(match, record)
            store.keep_result(code, replace(result, ended=touched), players)
        for change in changes:
            store.keep_move(code, change)
        store.database.execute("DELETE FROM moves WHERE code = ?", (code,))
    store.keep(record)
