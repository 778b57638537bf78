"""The server that `host` runs for its one table, with a store to itself."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import product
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
from citadels.online.links import Link, as_ip, fresh_token, hashed, is_loopback, server_at
from citadels.online.options import USUAL_PORT
from citadels.online.protocol import Opening, SeatKey
from citadels.online.rooms import seating
from citadels.online.rooms.lobby import Lobby, seat_status
from citadels.online.rooms.room_record import RoomRecord
from citadels.online.rooms.store import ServerStore
from citadels.online.server import listening, running
from citadels.online.server.store_file import StoreFile

_PATTERN: Final = "table-*.sqlite3"


class Place(Struct, frozen=True):
    """Where a table listens. None takes the usual, or where it listened before."""

    bind: str | None = None
    port: int | None = None


class OwnTable(NamedTuple):
    """A table that is being served."""

    own_link: Link  # For this process, with the host's secret.
    links: list[Link]  # For others, the likeliest first.
    wait: Callable[[], None]  # For a signal.


@contextmanager
def new_table(
    opening: Opening, source: str, games: Games, place: Place, report: Callable[[Text], None]
) -> Iterator[OwnTable]:
    """Open a table, and serve it. `source` names the file that its save is from."""
    _delete_idle_tables()
    name = f"table-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.sqlite3"
    with _own_store(hosted_folder() / name) as store, ExitStack() as stack:
        listener = stack.enter_context(_listen(place, Place()))
        lobby = running.make_lobby(store, games, "", report, standing=False)
        opened = lobby.open(opening, source=source)
        yield stack.enter_context(_served(lobby, listener, opened.code, opened.secret or ""))


@contextmanager
def latest_table(
    game: str,
    code: str | None,
    games: Games,
    place: Place,
    report: Callable[[Text], None],
) -> Iterator[OwnTable]:
    """Serve the latest table that is in use again, or the one with a code, as it was before."""
    with ExitStack() as stack:
        store, record = _latest(games[game], code, stack)
        files, plugins = store.setting("kit", UserFiles) or UserFiles(), games[game].files
        files = replace(files, plugins=tuple(map(plugins.path, plugins.plugins)) or files.plugins)
        games = {name: type(each)(files) for name, each in games.items()}
        games[game].load_plugins()
        listener = stack.enter_context(_listen(place, store.setting("place", Place) or Place()))
        lobby = running.make_lobby(store, games, "", report, standing=False)
        secret = _hosts_secret(store, record.code)
        yield stack.enter_context(_served(lobby, listener, record.code, secret))


def own_tables(game: str) -> list[HostedTable]:
    """List the tables that `host --continue` can serve, but for lobbies that no one came to."""
    found = []
    for path in hosted_folder().glob(_PATTERN):
        used = _last_used(path)
        with suppress(InputError), closing(StoreFile(path)) as store:
            for record in _rooms_in_use(store, game):
                status = seat_status(store, SeatKey(record.code, record.host))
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
                codes, needs = store.in_use(), store.setting("kit", UserFiles) or UserFiles()
                bind = (store.setting("place", Place) or Place()).bind or ""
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


def _listen(place: Place, before: Place) -> socket:
    bind = place.bind or before.bind or listening.EVERYWHERE
    if place.port is not None:
        return listening.listen(bind, place.port)
    return listening.listen(bind, before.port or USUAL_PORT, or_any_port=True)


@contextmanager
def _served(lobby: Lobby, listener: socket, code: str, secret: str) -> Iterator[OwnTable]:
    store, (bound, port) = lobby.context.store, listener.getsockname()[:2]
    games = lobby.context.games
    with suppress(InputError), store.transaction():  # The table itself tells of a full disk.
        store.note("kit", next(iter(games.values())).files)
        store.note("place", Place(bound, port))
    links = [Link(server_at(host, port), code) for host in listening.hosts_of(listener)]
    lobby.address = links[0].server
    ip = as_ip(bound)
    here = (
        bound if not (ip and ip.is_unspecified) else "::1" if ":" in bound else listening.LOOPBACK
    )
    try:
        with running.Server(lobby, listener) as server:
            yield OwnTable(Link(server_at(here, port), code, secret), links, server.wait)
    finally:
        if (waiting := _waiting_for(store, code)) and (record := store.room(code)):
            command = own_command(*games[record.game].command, "host", "--continue")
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


def _latest(game: AnyGame, code: str | None, stack: ExitStack) -> tuple[ServerStore, RoomRecord]:
    paths = sorted(hosted_folder().glob(_PATTERN), key=_last_used, reverse=True)
    # A lobby that no one came to must not hide a real game.
    for any_will_do, path in product((False, True), paths):
        try:
            with ExitStack() as trial:
                store = trial.enter_context(_own_store(path))
                for record in _rooms_in_use(store, game.name):
                    wanted = any_will_do or _has_company_or_a_game(record)
                    if wanted and code in (None, record.code):
                        stack.push(trial.pop_all())
                        return store, record
        except InputError as error:
            if not any_will_do:
                complain(sentences(Text("Skipping a hosted table."), error.text))
    if code:
        raise InputError(
            "There is no unfinished hosted table of {game} with the code {code}.",
            game=game.title,
            code=quoted(code),
        )
    raise InputError("There is no unfinished hosted table of {game}.", game=game.title)


def _rooms_in_use(store: ServerStore, game: str) -> list[RoomRecord]:
    return [record for record in map(store.room, store.in_use()) if record and record.game == game]


def _has_company_or_a_game(record: RoomRecord) -> bool:
    return record.match > 0 or sum(bool(seat.secret_hash) for seat in record.seats) > 1


def _hosts_secret(store: ServerStore, code: str) -> str:
    """Find the host's own secret. Whoever has the store may have a new one if that is lost."""
    record = store.room(code)
    if record is None or (seat := seating.seat_of(record, record.host)) is None:
        return ""
    for kept in kept_seats(code):
        if hashed(kept.secret) == record.host:
            return kept.secret
    secret = fresh_token()
    new = hashed(secret)
    theirs = [each for each in store.players(code) if each.secret_hash == record.host]
    with store.transaction():
        store.keep(seating.changed(replace(record, host=new), seat, secret_hash=new))
        store.keep_players(code, [each._replace(secret_hash=new) for each in theirs])
    return secret


def _last_used(path: Path) -> float:
    times = [0.0]
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)


def _delete_idle_tables() -> None:
    stale = time.time() - Limits().idle_days * 86_400
    for path in hosted_folder().glob(_PATTERN):
        if _last_used(path) < stale:
            with suppress(InputError, OSError):
                StoreFile(path).close()  # Which fails if it is being served.
                path.unlink()
