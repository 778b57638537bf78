"""The second half of `make bench`: the server, under scripted people on loopback."""

import argparse
import asyncio
import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from rich.console import Console
from rich.table import Table
from run import Row
from websockets.asyncio.client import ClientConnection, connect

from citadels.common.setup import Setup
from citadels.online.client.connection import open_table
from citadels.online.protocol import VERSION, Opening

HERE = Path(__file__).resolve().parent
TABLES, UNFINISHED = 50, 1000
_LARGEST_CITY_OF_A_DAWDLER = 6
_SOAKING_TABLES = 20


class Server:
    """A server's process, and the sockets that are open to it."""

    def __init__(self, process: subprocess.Popen[str], stack: AsyncExitStack) -> None:
        assert process.stdout
        self._process, self._stack = process, stack
        self.address = f"127.0.0.1:{process.stdout.readline().strip()}"

    def usage(self) -> list[float]:
        """Give its CPU seconds so far, its megabytes, and its longest stall since last asked."""
        assert self._process.stdout
        print(file=self._process.stdin, flush=True)
        return list(map(float, self._process.stdout.readline().split()))

    async def greet(self, greeting: object) -> ClientConnection:
        """Open a socket, and send its first message."""
        url = f"ws://{self.address}/socket"
        opened = connect(url, proxy=None, compression=None, ping_interval=None, close_timeout=0)
        socket = await self._stack.enter_async_context(opened)
        await socket.send(msgspec.json.encode(greeting), text=True)
        return socket


@asynccontextmanager
async def started(kind: str, *cards: str) -> AsyncIterator[Server]:
    """Run "relay", "ours" or "timed", perhaps with a card table."""
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:  # /tmp may be in memory.
        command = [sys.executable, str(HERE / "servers.py"), kind, folder, *cards]
        pipe = subprocess.PIPE
        env = os.environ | {"CITADELS_HOME": folder}
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=env) as process:
            async with AsyncExitStack() as stack:
                try:
                    yield Server(process, stack)
                finally:
                    process.kill()  # First, so that no socket waits to be closed politely.


class People:
    """The people at one table. They build what they can, and otherwise choose at random."""

    def __init__(self, sockets: list[ClientConnection], seed: int, largest_city: int) -> None:
        self.moves = 0
        self.waits: list[float] = []
        self.updates: list[Any] = [None] * len(sockets)
        self._sockets, self._chance, self._largest_city = sockets, random.Random(seed), largest_city

    @classmethod
    async def seated(
        cls, server: Server, seed: int, humans: int = 4, bot: str = "normal", largest_city: int = 9
    ) -> "People":
        """Open a classic table of four, with keyed chance, and sit down."""
        setup = Setup(players=4, humans=humans, bots=(bot,))
        opening = Opening(protocol=VERSION, setup=setup)
        opened = await asyncio.to_thread(open_table, f"http://{server.address}", opening, "")
        first = {"protocol": VERSION, "code": opened.code}
        sockets = [await server.greet(first | {"type": "resume", "secret": opened.secret})]
        sockets += [await server.greet(first | {"type": "join"}) for _ in range(humans - 1)]
        people = cls(sockets, seed, largest_city)
        await people._hear_all()
        return people

    @property
    def round(self) -> int:
        """The round that the game is in."""
        return int(self.updates[0]["position"]["round"])

    async def play(self, until: Callable[[], bool], pause: float = 0.0) -> None:
        """Play on, through any number of rematches."""
        while not until():
            awaited = self.updates[0]["awaited"]
            if self.updates[0]["over"]:
                await self._sockets[0].send('{"type": "again"}')
                await self._hear_all()
            elif awaited < len(self._sockets):
                await self._move(awaited)
                await asyncio.sleep(pause)
            else:
                await self._hear_all()

    async def _move(self, seat: int) -> None:
        update = self.updates[seat]
        room = update["position"]["players"][seat]["size"] < self._largest_city
        options = [o for o in update["question"]["options"] if room or o["verb"] != "build"]
        plain = [option for option in options if option["verb"] in ("end", "gold", "cards")]
        liked = [option for option in options if option["verb"] == "build"] or plain or options
        if not room:  # Or hands would grow far beyond those of real games.
            liked = [option for option in liked if option["verb"] != "cards"]
        choice = {"option": self._chance.choice(liked)["id"]}
        move = {"type": "move", "version": update["version"], "choices": [choice]}
        sent = time.perf_counter()
        await self._sockets[seat].send(msgspec.json.encode(move), text=True)
        self.updates[seat] = (await self._next(seat, "update"))["update"]
        await self._next(seat, "answer")
        self.waits.append(time.perf_counter() - sent)
        self.moves += 1
        await self._hear_all(but=seat)

    async def _hear_all(self, but: int | None = None) -> None:
        for seat in range(len(self._sockets)):
            if seat != but:
                self.updates[seat] = (await self._next(seat, "update"))["update"]

    async def _next(self, seat: int, kind: str) -> Any:
        while (message := msgspec.json.decode(await self._sockets[seat].recv()))["type"] != kind:
            if message["type"] == "refused":
                raise RuntimeError(message)
        return message


def after(seconds: float) -> Callable[[], bool]:
    """Make a test of whether so much time has passed."""
    end = time.monotonic() + seconds
    return lambda: time.monotonic() >= end


def _in_time(done: Callable[[], bool], _table: People) -> bool:
    return done()


def _has_reached(number: int, table: People) -> bool:
    return table.round >= number


async def cpu_for_a_move(
    server: Server, tables: list[People], until: Callable[[People], bool]
) -> float:
    """Play at all tables at once, and give the server's CPU seconds for each move."""
    before, moves = server.usage()[0], sum(table.moves for table in tables)
    await asyncio.gather(*[table.play(partial(until, table)) for table in tables])
    return (server.usage()[0] - before) / (sum(table.moves for table in tables) - moves)


async def against_the_relay(rounds: int, seconds: float) -> tuple[float, str]:
    """Have the two take turns, with 50 tables each."""

    async def relayed(sockets: list[ClientConnection], done: Callable[[], bool]) -> int:
        moves = 0
        while not done():
            await sockets[moves % 4].send('{"type": "move", "version": 1, "choices": ["gold"]}')
            moves += 1
            for socket in sockets:
                await socket.recv()
        return moves

    async with started("relay") as relay, started("ours") as ours:
        fours = [[await relay.greet(code) for _ in range(4)] for code in range(TABLES)]
        await asyncio.gather(*[socket.recv() for four in fours for socket in four])
        tables = [await People.seated(ours, seed) for seed in range(TABLES)]
        rates = []
        for _ in range(rounds):
            before, done = relay.usage()[0], after(seconds)
            moves = sum(await asyncio.gather(*[relayed(four, done) for four in fours]))
            its_rate, done = moves / (relay.usage()[0] - before), after(3 * seconds)
            rate = 1 / await cpu_for_a_move(ours, tables, partial(_in_time, done))
            rates.append((rate / its_rate, rate, its_rate))
    ratio, rate, its_rate = map(statistics.median, zip(*rates, strict=True))
    return ratio, f"{rate:,.0f} against {its_rate:,.0f}"


async def late_against_early() -> tuple[float, str]:
    """Time round 3 and round 30, at tables whose cities stop short of the goal."""
    async with started("ours") as server:
        city = _LARGEST_CITY_OF_A_DAWDLER
        tables = [await People.seated(server, seed, largest_city=city) for seed in range(TABLES)]
        costs = [
            await cpu_for_a_move(server, tables, partial(_has_reached, number))
            for number in (3, 4, 30, 31)
        ]
    return costs[3] / costs[1], f"{1000 * costs[3]:.2f} against {1000 * costs[1]:.2f} ms"


async def busy_against_idle(seconds: float) -> tuple[float, str]:
    """Time one table's answers, alone and then beside eight tables with three `hard` each."""
    async with started("ours") as server:
        probe, slowest = await People.seated(server, 0), []
        await probe.play(after(1))
        for thinking in (0, 8):
            others = [await People.seated(server, seed, 1, "hard") for seed in range(thinking)]
            tasks = [asyncio.create_task(table.play(lambda: False)) for table in others]
            await asyncio.sleep(thinking / 4)
            probe.waits.clear()
            await probe.play(after(seconds), pause=0.01)
            slowest.append(1000 * statistics.quantiles(probe.waits, n=20)[-1])
            for task in tasks:
                task.cancel()
    return slowest[1] / slowest[0], f"{slowest[1]:.1f} against {slowest[0]:.1f} ms"


async def memory(soak: float) -> tuple[float, str]:
    """Keep a person at each of 1,000 tables, in rounds 1 to 10, and play on at a few at a time."""
    async with started("ours") as server:
        tables = [await People.seated(server, seed, 1) for seed in range(UNFINISHED)]
        waiting: asyncio.Queue[People] = asyncio.Queue()

        async def to_its_round(number: int) -> None:
            table = tables[number]
            await table.play(lambda: table.round > number % 10 or table.updates[0]["over"])
            waiting.put_nowait(table)

        async def keep_playing(done: Callable[[], bool]) -> None:
            while not done():
                await (table := await waiting.get()).play(after(0.2))
                waiting.put_nowait(table)

        for first in range(0, UNFINISHED, 100):
            await asyncio.gather(*map(to_its_round, range(first, first + 100)))
        sizes = [server.usage()[1]]
        for _ in range(5 if soak else 0):
            await asyncio.gather(*[keep_playing(after(soak / 5)) for _ in range(_SOAKING_TABLES)])
            sizes.append(server.usage()[1])
    moves = sum(table.moves for table in tables)
    return max(sizes), f"{', '.join(f'{size:.0f}' for size in sizes)} MB; {moves:,} moves"


async def measure(soak: float) -> Table:
    """Measure each row in turn."""
    rows: dict[Row, Callable[[], Awaitable[tuple[float, str]]]] = {
        Row("moves a CPU-second / the relay's", 0.17, 0.33): lambda: against_the_relay(5, 2),
        Row("a move in round 30 / in round 3", 1.5, 1): late_against_early,
        Row("95th percentile, busy / idle", 10, 3): lambda: busy_against_idle(10),
        Row("memory, 1,000 unfinished tables", 300, 300, " MB"): lambda: memory(soak),
    }
    table = Table("The server", "Limit", "Aim", "Installed build", box=None)
    for row, job in rows.items():
        figure, behind = await job()
        aim = "" if row.aim == row.limit else f"{row.aim}{row.unit}"
        cell = f"{figure:.3g}{row.unit} ({behind}) {row.verdict(figure)}"
        table.add_row(row.label, f"{row.limit}{row.unit}", aim, cell)
    return table


def main() -> None:
    """Measure, and print the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=float, default=0, help="seconds of play at 1,000 tables")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most) if most > 0 else 4096, most))
    table = asyncio.run(measure(parser.parse_args().soak))
    Console(width=max(Console().width, 130), highlight=False).print(table)


if __name__ == "__main__":
    main()
