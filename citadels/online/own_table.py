"""The server that `host` runs for its one table, with a store to itself."""

import os
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from socket import socket
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from citadels.common.command_line import own_command
from citadels.common.definition import AnyGame, Games
from citadels.common.errors import InputError
from citadels.common.exits import complain
from citadels.common.setup import UserFiles
from citadels.common.table import Names
from citadels.common.terminal.program import HostedTable
from citadels.common.text import quoted
from citadels.common.wording import Text, sentences, series
from citadels.online.client.seats import hosted_folder, kept_seats
from citadels.online.limits import Limits
from citadels.online.links import Link, fresh_token, hashed, is_loopback, server_at
from citadels.online.options import USUAL_PORT
from citadels.online.protocol import Opened, Opening
from citadels.online.rooms.lobby import Lobby, seat_status
from citadels.online.rooms.room_record import RoomRecord
from citadels.online.rooms.store import ServerStore
from citadels.online.server import listening, running
from citadels.online.server.store_file import StoreFile

_PATTERN: Final = "table-*.sqlite3"


class Place(Struct, frozen=True):
    """Where a table has listened."""

    bind: str | None = None
    port: int | None = None


class OwnTable(NamedTuple):
    """A table that is being served."""

    own_link: Link  # For this process, with the host's secret.
    links: list[Link]  # For others, the likeliest first.
    wait: Callable[[], None]  # For a signal.


@contextmanager
def hosted(
    opening: Opening, options: Namespace, games: Games, report: Callable[[Text], None]
) -> Iterator[OwnTable]:
    """Serve a new table, or with `--continue` one that is in use, as it was before."""
    game = games[opening.game]
    path, code = _latest(game, games, options.table) if options.resume else (_new_path(), "")
    with _own_store(path) as store:
        if code:
            files = store.setting("kit", UserFiles())
            plugins = tuple(map(game.files.path, game.files.plugins)) or files.plugins
            files = replace(files, plugins=plugins)
            games = {name: type(each)(files) for name, each in games.items()}
            games[game.name].load_plugins()
        with _listen(options, store.setting("place", Place())) as listener:
            lobby = running.make_lobby(store, games, "", report, standing=False)
            if code:
                opened = Opened(code, _hosts_secret(store, code))
            else:
                opened = lobby.open(opening, source=options.load or "")
            yield from _serve(lobby, games[game.name], listener, opened)


def own_tables(game: str) -> list[HostedTable]:
    """List the tables that `host --continue` can serve, but for lobbies that no one came to."""
    found = []
    for path in hosted_folder().glob(_PATTERN):
        used = _last_used(path)
        with suppress(InputError), closing(StoreFile(path)) as store:
            for record in _rooms_in_use(store, game):
                status = seat_status(store, record.code, record.host)
                if status and _has_company_or_a_game(record):
                    waiting = _waiting_for(store, record.code, but=record.host)
                    text = sentences(status.text, waiting)
                    words = ("host", "--continue", "--table", record.code)
                    found.append(HostedTable(record.code, text, words, used, open=True))
    return found


def move_finished_tables(to: ServerStore, files: UserFiles, *, only_here: bool) -> list[str]:
    """Have a standing server hand over the results that wait at finished tables of `host`.

    It takes those whose plugins it has and whose guests can reach it, and lists their codes.
    """
    moved = []
    for path in hosted_folder().glob(_PATTERN):
        with suppress(InputError, OSError):
            with closing(StoreFile(path)) as store:
                codes, needs = store.in_use(), store.setting("kit", UserFiles())
                bind = store.setting("place", Place()).bind or ""
                finished = codes and not (store.unfinished() or store.without_a_position())
                opens = set(map(needs.path, needs.plugins)) <= set(map(files.path, files.plugins))
                if not (finished and opens and (is_loopback(bind) or not only_here)):
                    continue
                if not any(map(to.room, codes)):  # Or it was copied just before a crash.
                    with to.transaction():
                        to.copy_rooms_of(store)
            path.unlink()
            moved += codes
    return moved


def _listen(options: Namespace, before: Place) -> socket:
    bind = options.bind or before.bind or listening.EVERYWHERE
    if options.port is not None:
        return listening.listen(bind, options.port)
    return listening.listen(bind, before.port or USUAL_PORT, or_any_port=True)


def _serve(lobby: Lobby, game: AnyGame, listener: socket, opened: Opened) -> Iterator[OwnTable]:
    store, code, (bound, port) = lobby.context.store, opened.code, listener.getsockname()[:2]
    with suppress(InputError), store.transaction():  # The table itself tells of a full disk.
        store.note("kit", game.files)
        store.note("place", Place(bound, port))
    links = [Link(server_at(host, port), code) for host in listening.hosts_of(listener)]
    lobby.address = links[0].server
    here = {"0.0.0.0": listening.LOOPBACK, "::": "::1"}.get(bound, bound)
    try:
        with running.Server(lobby, listener) as server:
            yield OwnTable(
                Link(server_at(here, port), code, opened.secret or ""), links, server.wait
            )
    finally:
        if waiting := _waiting_for(store, code):
            command = own_command(*game.command, "host", "--continue")
            advice = Text("To hand it over, run: {command}", command=command)
            complain(sentences(waiting, advice))


def _waiting_for(store: ServerStore, code: str, but: str = "") -> Text:
    names = []
    for player in store.players(code):
        if not player.received and player.secret_hash != but:
            names.append(Names(store.result(code, player.match).players)[player.seat])
    waiting = Text("A result waits for {names}.", names=series(dict.fromkeys(names)))
    return waiting if names else Text()


@contextmanager
def _own_store(path: Path) -> Iterator[ServerStore]:
    """Open a table's store, and delete it afterwards if nothing in it waits for anyone."""
    store = StoreFile(path)
    try:
        yield store
    finally:
        with closing(store):
            unused = not store.in_use()
        if unused:
            with suppress(OSError):
                path.unlink()


def _latest(game: AnyGame, games: Games, code: str | None) -> tuple[Path, str]:
    """Find the store and the code of the latest table that is in use, or of the one with a code."""
    lobbies = []  # One that no one came to must not hide a real game.
    skipped = False
    for path in sorted(hosted_folder().glob(_PATTERN), key=_last_used, reverse=True):
        try:
            with _own_store(path) as store:
                for record in _rooms_in_use(store, game.name):
                    if code == record.code or (not code and _has_company_or_a_game(record)):
                        return path, record.code
                    lobbies.append((path, record.code))
        except InputError as error:
            complain(sentences(Text("Skipping a hosted table."), error.text))
            skipped = True
    if lobbies and not code:
        return lobbies[0]
    if skipped:
        raise InputError("There is no other hosted table to continue.")
    cause = Text(
        "There is no unfinished hosted table of {game} with the code {code}."
        if code
        else "There is no unfinished hosted table of {game}.",
        game=game.title,
        code=quoted(code or ""),
    )
    for other in games.values():
        if other is not game and any(code in (None, t.code) for t in own_tables(other.name)):
            words = (*other.command, "host", "--continue", *(("--table", code) if code else ()))
            advice = Text(
                "A table of {game} waits. To go back to it, run: {command}",
                game=other.title,
                command=own_command(*words),
            )
            raise InputError(sentences(cause, advice))
    raise InputError(cause)


def _rooms_in_use(store: ServerStore, game: str) -> list[RoomRecord]:
    return [record for record in map(store.room, store.in_use()) if record and record.game == game]


def _has_company_or_a_game(record: RoomRecord) -> bool:
    return record.match > 0 or len(record.people()) > 1


def _hosts_secret(store: ServerStore, code: str) -> str:
    """Find the host's own secret. Whoever has the store may have a new one if that is lost."""
    record = store.room(code)
    if record is None or (seat := record.seat_of(record.host)) is None:
        return ""
    for kept in kept_seats(code):
        if hashed(kept.secret) == record.host:
            return kept.secret
    secret = fresh_token()
    new = hashed(secret)
    theirs = [each for each in store.players(code) if each.secret_hash == record.host]
    with store.transaction():
        store.keep(replace(record, host=new).with_seat(seat, secret_hash=new))
        store.keep_players(code, [each._replace(secret_hash=new) for each in theirs])
    return secret


def _last_used(path: Path) -> float:
    times = [0.0]
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)


def _new_path() -> Path:
    """Name a new table's store, and delete those that have been idle for too long."""
    stale = time.time() - Limits().idle_days * 86_400
    for path in hosted_folder().glob(_PATTERN):
        if _last_used(path) < stale:
            with suppress(InputError, OSError):
                StoreFile(path).close()  # Which fails if it is being served.
                path.unlink()
    name = f"table-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.sqlite3"
    return hosted_folder() / name
