"""A server for the benchmark to load: ours, or a bare relay on the same stack.

It prints its port. For each line that it reads, it prints its CPU seconds, its memory, and the
longest that its event loop has been held up since the last line.
"""

import asyncio
import resource
import sqlite3
import sys
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from citadels.common.exits import complain
from citadels.common.setup import UserFiles
from citadels.online.limits import Limits
from citadels.online.server import listening, running
from citadels.online.server.running import make_lobby
from citadels.online.server.store_file import StoreFile
from citadels.table.definition import Citadels

# Scripted people are far quicker than real ones, and all come from one address.
UNHURRIED = Limits(messages_a_second=1e6, openings_a_minute=1e6)
LONGEST = [0.0]


def relay(path: Path) -> Starlette:
    """Commit each message as a table's store would, and send 2 KB to the four at that table."""
    database = sqlite3.connect(path, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (code, move)"
    )
    tables: defaultdict[str, list[WebSocket]] = defaultdict(list)

    async def converse(websocket: WebSocket) -> None:
        await websocket.accept()
        tables[code := await websocket.receive_text()].append(websocket)
        await websocket.send_text("welcome")
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                move = await websocket.receive_text()
                with database:
                    database.execute("INSERT INTO moves VALUES (?, ?)", (code, move))
                for each in tables[code]:
                    await each.send_text("x" * 2048)

    return Starlette(routes=[WebSocketRoute("/socket", converse)])


def time_the_event_loop() -> None:
    """Note how long each of its callbacks takes."""
    run = asyncio.Handle._run

    def timed(handle: asyncio.Handle) -> None:
        began = time.perf_counter()
        run(handle)
        LONGEST[0] = max(LONGEST[0], time.perf_counter() - began)

    setattr(asyncio.Handle, "_run", timed)  # noqa: B010


def report_on_request() -> None:
    """Answer each line, until the input ends."""
    for _ in sys.stdin:
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        with suppress(OSError):  # Only Linux tells the present size. Elsewhere it is the peak.
            pages = int(Path("/proc/self/statm").read_text().split()[1])
            megabytes = pages * resource.getpagesize() / 1e6
        longest, LONGEST[0] = LONGEST[0], 0.0
        print(time.process_time(), megabytes, longest, flush=True)


def main(kind: str, folder: str, cards: str | None = None) -> None:
    """Serve until the input ends. A "timed" server also drops an empty room from memory at once."""
    path, listener = Path(folder, f"{kind}.sqlite3"), listening.listen(listening.LOOPBACK, 0)
    print(listener.getsockname()[1], flush=True)
    if kind == "relay":
        server = uvicorn.Server(running.configured(relay(path), UNHURRIED))
        threading.Thread(target=server.run, args=([listener],), daemon=True).start()
        report_on_request()
        return
    bounds = UNHURRIED
    if kind == "timed":
        time_the_event_loop()
        bounds = replace(bounds, empty_room_seconds=0)
    lobby = make_lobby(
        StoreFile(path),
        {"citadels": Citadels(UserFiles(cards=cards))},
        "",
        complain,
        standing=True,
        bounds=bounds,
    )
    running.tune_garbage_collector()  # As `citadels serve` does.
    with running.Server(lobby, listener):
        report_on_request()


if __name__ == "__main__":
    main(*sys.argv[1:])
