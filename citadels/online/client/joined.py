"""The games at others' servers in which this data folder has a seat, and how they stand."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from citadels.common.errors import InputError
from citadels.common.terminal.program import HostedTable
from citadels.common.text import one_line
from citadels.common.wording import Text
from citadels.online.client.connection import post
from citadels.online.client.seats import SeatFile, seat_files
from citadels.online.limits import MAX_SEAT_KEYS
from citadels.online.links import Link, hashed
from citadels.online.protocol import VERSION, Inquiry, SeatKey, SeatStatus


def joined_tables(game: str, seconds: float) -> list[HostedTable]:
    """List those that go on or have a result. The servers get `seconds` to answer, side by side."""
    files = [each for each in seat_files() if each.seat.server and each.seat.game == game]
    statuses = _statuses(files[:MAX_SEAT_KEYS], seconds)
    tables = []
    for file in files:
        status, seat = statuses.get(file), file.seat
        if status is not None and (status.results or status.stage != "over"):
            text = Text(one_line(str(status.text)[:500]))
        elif file not in statuses and seat.playing:
            text = Text("Its server does not answer now.")
        else:
            continue
        several = sum(other.code == file.code for other in files) > 1
        name = ("--name", seat.name) if several and seat.name else ()
        words = ("join", str(Link(seat.server, file.code)), *name)
        tables.append(HostedTable(file.code, text, words, file.time, open=status is not None))
    return tables


def _statuses(files: Sequence[SeatFile], seconds: float) -> dict[SeatFile, SeatStatus | None]:
    found: dict[SeatFile, SeatStatus | None] = {}

    def ask(server: str) -> None:
        there = [file for file in files if file.seat.server == server]
        keys = tuple(SeatKey(file.code, hashed(file.seat.secret)) for file in there)
        with suppress(InputError):
            inquiry = Inquiry(protocol=VERSION, seats=keys)
            statuses = post(server, "seats", inquiry, list[SeatStatus | None], seconds=seconds)
            found.update(zip(there, statuses, strict=False))

    servers = {file.seat.server for file in files}
    # A socket's time-out does not cover looking a name up, so these threads may be left behind.
    threads = [threading.Thread(target=ask, args=[each], daemon=True) for each in servers]
    deadline = time.monotonic() + seconds
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(deadline - time.monotonic(), 0))
    return dict(found)
