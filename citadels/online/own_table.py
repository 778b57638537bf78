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

from citadels.common.errors import InputError
from citadels.common.exits import complain
from citadels.online.client.seats import hosted_folder, kept_seats
from citadels.online.limits import Limits
from citadels.online.links import Link, as_ip, fresh_token, server_at
from citadels.online.options import USUAL_PORT
from citadels.online.protocol import GameName, Opening
from citadels.online.server import running, seating
from citadels.online.server.games import Kit
from citadels.online.server.lobby import Lobby
from citadels.online.server.store import RoomRecord, Store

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
    opening: Opening, source: str, kit: Kit, place: Place, report: Callable[[str], None]
) -> Iterator[OwnTable]:
    """Open a table, and serve it. `source` names the file that its save is from."""
    _sweep()
    name = f"table-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.sqlite3"
    with _own_store(hosted_folder() / name) as store, ExitStack() as stack:
        listener = stack.enter_context(_listen(place, Place()))
        lobby = running.make_lobby(store, kit, "", report, standing=False)
        opened = lobby.open(opening, source=source)
        yield stack.enter_context(_served(lobby, listener, opened.code, opened.secret or ""))


@contextmanager
def latest_table(
    game: GameName, plugins: Kit, place: Place, report: Callable[[str], None]
) -> Iterator[OwnTable]:
    """Serve the latest unfinished table again, as it was served before."""
    with ExitStack() as stack:
        store, record = _latest(game, stack)
        kit = store.setting("kit", Kit) or Kit()
        kit = replace(kit, plugins=tuple(map(plugins.path, plugins.plugins)) or kit.plugins)
        kit.load_plugins()
        listener = stack.enter_context(_listen(place, store.setting("place", Place) or Place()))
        lobby = running.make_lobby(store, kit, "", report, standing=False)
        yield stack.enter_context(
            _served(lobby, listener, record.code, _hosts_secret(store, record))
        )


def _listen(place: Place, before: Place) -> socket:
    bind = place.bind or before.bind or running.EVERYWHERE
    if place.port is not None:
        return running.listen(bind, place.port)
    return running.listen(bind, before.port or USUAL_PORT, or_any_port=True)


@contextmanager
def _served(lobby: Lobby, listener: socket, code: str, secret: str) -> Iterator[OwnTable]:
    store, (bound, port) = lobby.house.store, listener.getsockname()[:2]
    with suppress(InputError):  # On a full disk the table itself says what is wrong.
        store.note("kit", lobby.house.kit)
        store.note("place", Place(bound, port))
    links = [Link(server_at(host, port), code) for host in running.hosts_of(listener)]
    lobby.address = links[0].server
    ip = as_ip(bound)
    here = bound if not (ip and ip.is_unspecified) else "::1" if ":" in bound else running.LOOPBACK
    with running.Server(lobby, listener) as server:
        yield OwnTable(Link(server_at(here, port), code, secret), links, server.wait)


@contextmanager
def _own_store(path: Path) -> Iterator[Store]:
    """Open a table's store, and delete it afterwards if no unfinished game is in it."""
    store = Store(path)
    try:
        yield store
    finally:
        with closing(store):
            spent = not store.unfinished()
        if spent:
            with suppress(OSError):
                path.unlink()


def _latest(game: GameName, stack: ExitStack) -> tuple[Store, RoomRecord]:
    paths = sorted(hosted_folder().glob(_PATTERN), key=_last_used, reverse=True)
    # A lobby that no one came to must not hide a real game.
    for any_will_do, path in product((False, True), paths):
        try:
            with ExitStack() as trial:
                store = trial.enter_context(_own_store(path))
                for record in map(store.room, store.unfinished()):
                    if (
                        record is not None
                        and record.game == game
                        and (any_will_do or _in_use(record))
                    ):
                        stack.push(trial.pop_all())
                        return store, record
        except InputError as error:
            if not any_will_do:
                complain(f"Skipping a hosted table. {error}")
    raise InputError(f"There is no unfinished hosted table{' of Catan' * (game == 'catan')}.")


def _in_use(record: RoomRecord) -> bool:
    return record.match > 0 or sum(bool(seat.secret_hash) for seat in record.seats) > 1


def _hosts_secret(store: Store, record: RoomRecord) -> str:
    """Find the host's own secret. Whoever has the store may have a new one if that is lost."""
    for kept in kept_seats(record.code):
        if seating.hashed(kept.secret) == record.host:
            return kept.secret
    if (seat := seating.seat_of(record, record.host)) is None:
        return ""
    secret = fresh_token()
    record = replace(record, host=seating.hashed(secret))
    store.keep(seating.changed(record, seat, secret_hash=record.host))
    return secret


def _last_used(path: Path) -> float:
    times = [0.0]
    for file in (path, path.with_name(f"{path.name}-wal")):
        with suppress(OSError):
            times.append(file.stat().st_mtime)
    return max(times)


def _sweep() -> None:
    stale = time.time() - Limits().idle_days * 86_400
    for path in hosted_folder().glob(_PATTERN):
        if _last_used(path) < stale:
            with suppress(InputError, OSError):
                Store(path).close()  # Which fails if it is being served.
                path.unlink()
