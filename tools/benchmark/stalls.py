"""The last part of `make bench`: how long each kind of request holds the event loop up.

Each is made at a usual table, and at one with ten times the deck, the hands, the history and the
talk. Every client asks for words, as the page does.
"""

import asyncio
import json
import tempfile
import urllib.request
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from hosting import Server, started
from rich.console import Console
from rich.table import Table
from websockets.asyncio.client import ClientConnection

from citadels import Game
from citadels.common.files.reading import resource_path
from citadels.online.links import hashed
from citadels.storage.records import SeatedGame
from citadels.storage.saves import save_text

USUAL_CARDS, USUAL_HAND, USUAL_ROUNDS, USUAL_TALK = 79, 4, 9, 30
LIMIT_MS = 100
PERSON = {"device": "d" * 32}


def write_deck(folder: Path, cards: int) -> Path:
    """Write the usual deck, with the Lighthouse, and with as many different cards more."""
    usual = resource_path("cards.tsv").read_text(encoding="utf-8").rstrip("\n")
    more = [f"Hut {n}\t1\tgreen\t{n % 5 + 1}" for n in range(cards - USUAL_CARDS)]
    path = folder / f"deck-{cards}.tsv"
    path.write_text("\n".join([usual, *more]), encoding="utf-8")
    return path


def choice_of(options: list[str], hand: int, times: int) -> str:
    """Draw until the hand is large enough, and never build, so that a game goes on."""
    liked = ("cards" if hand < USUAL_HAND * times else "gold", "end")
    return next((each for each in liked if each in options), options[0])


def long_save(deck: Path, times: int, *, lighthouse: bool = False) -> str:
    """Play a game of four people up to a turn of the first seat."""
    game = Game.new(players=4, seed=1, cards=deck)
    if lighthouse:
        [card] = [each for each in game.state.deck if each.name == "Lighthouse"]
        game.state.deck.remove(card)
        game.state.hands[0] += (card,)
        game.state.gold[0] = 9
        game = Game(game.state)
    while (asked := game.advance()) and not (
        game.state.round >= USUAL_ROUNDS * times and asked[:2] == (0, "turn")
    ):
        hand = len(game.state.hands[asked.seat])
        game.apply(choice_of(list(map(str, asked.options)), hand, times))
    return save_text(SeatedGame(game, [None] * 4))


class Client:
    """A socket that keeps its latest message of each kind."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.latest: dict[str, Any] = {}

    @property
    def update(self) -> Any:
        """Its latest update."""
        return self.latest["update"]["update"]

    async def ask(self, kind: str, **fields: object) -> None:
        """Send a request, and read up to its answer."""
        await self.socket.send(json.dumps({"type": kind, **fields}))
        text = ""
        while True:
            message = json.loads(await self.socket.recv())
            if message["type"] == "part":
                text += message["text"]
                message, text = (json.loads(text), "") if message["last"] else (message, text)
            self.latest[message["type"]] = message
            if message["type"] == "refused":
                raise RuntimeError(message)
            if message["type"] == "answer":
                return

    async def move(self, *options: str, kind: str = "move") -> None:
        """Answer the open question."""
        choices = [{"option": each} for each in options]
        await self.ask(kind, version=self.update["version"], choices=choices)


class Probe:
    """Makes requests at one table, and notes the longest stall that each kind brings."""

    def __init__(self, server: Server, times: int) -> None:
        self.stalls: defaultdict[str, float] = defaultdict(float)
        self.people: list[Client] = []
        self._server, self._times = server, times
        self._code = ""
        self._secrets: list[str] = []

    @asynccontextmanager
    async def timed(self, kind: str) -> AsyncIterator[None]:
        """Count a block's longest stall towards a kind."""
        self._server.usage()
        yield
        await asyncio.sleep(0.002)
        self.stalls[kind] = max(self.stalls[kind], 1000 * self._server.usage()[2])

    async def post(self, path: str, body: object, *, first_line: bool = False) -> Any:
        """Make a request over HTTP."""
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        url = f"http://{self._server.address}{path}"
        async with self.timed(f"POST {path}"):
            with await asyncio.to_thread(opener.open, url, data) as response:
                return json.loads(response.readline() if first_line else response.readlines()[-1])

    async def greet(self, kind: str, label: str = "", **fields: object) -> Client:
        """Connect, and be told the whole game."""
        async with self.timed(label or kind):
            terms = {"protocol": 1, "code": self._code, "words": True, "receipts": True}
            client = Client(await self._server.greet({"type": kind, **terms, **fields}))
            await client.ask("ping")
        return client

    async def ask(self, client: Client, kind: str, **fields: object) -> None:
        """Time one request."""
        async with self.timed(kind):
            await client.ask(kind, **fields)

    async def open(self, save: str | None) -> None:
        """Open a table and seat its people."""
        setup = {"hints": True} | ({} if save else {"players": 4, "humans": 4, "seed": 1})
        opened = await self.post("/tables", {"protocol": 1, "save": save, "setup": setup})
        self._code = opened["code"]
        self._secrets = [opened["secret"], *(letter * 32 for letter in "bcd")]
        self.people = [await self.greet("resume", secret=self._secrets[0])]
        self.people += [await self.greet("join", secret=each) for each in self._secrets[1:]]
        await self.people[0].ask("ping")

    async def play(self, rounds: int) -> None:
        """Play on to a turn of the first seat in some round, or to the end."""
        while True:
            for person in self.people:
                await person.ask("ping")
            update = self.people[0].update
            turn = update["question"] and update["question"]["is_turn"]
            if update["over"] or (update["position"]["round"] >= rounds and turn):
                return
            async with self.timed("move"):
                for person in (each for each in self.people if each.update["question"]):
                    options = [each["id"] for each in person.update["question"]["options"]]
                    hand = person.update["position"]["players"][person.update["seat"]]["hand_size"]
                    await person.move(choice_of(options, hand, self._times))

    async def come_back(self) -> None:
        """Leave until the room has left memory."""
        for person in self.people:
            await person.socket.close()
        await asyncio.sleep(1.5)
        cold = "resume, opening the stored game"
        self.people = [await self.greet("resume", cold, secret=self._secrets[0])]
        self.people += [await self.greet("resume", secret=each) for each in self._secrets[1:]]

    async def in_a_turn(self) -> None:
        """Make each request that suits a game."""
        ann = self.people[0]
        for _ in range(USUAL_TALK * self._times):
            await self.ask(ann, "say", text="x" * 300)
            await asyncio.gather(*[each.ask("ping") for each in self.people[1:]])
        await self.ask(ann, "who")
        await self.ask(ann, "hint")
        async with self.timed("preview"):
            await ann.move("gold", kind="preview")
        await ann.move("gold")
        await self.ask(ann, "undo", version=ann.update["version"])
        await self.come_back()
        ann, bo, *_ = self.people
        await (await self.greet("watch")).socket.close()
        await self.ask(bo, "bot", seat=1)
        await self.ask(bo, "back")
        for locked in (True, False):
            await self.ask(ann, "lock", locked=locked)
        await self.ask(ann, "remove", seat=2)
        self.people[2] = await self.greet("join", secret=self._secrets[2], name="Cy")
        await self.people.pop().socket.close()
        late = await self.greet("claim", secret="e" * 32, seat=3)
        await self.ask(ann, "admit", claim=late.latest["room"]["claims"][0]["number"])
        await self.ask(late, "leave", for_good=True)
        await late.socket.close()
        self._secrets.pop()
        seats = [{"code": self._code, "secret_hash": hashed(self._secrets[0])}] * 100
        await self.post("/seats", {"protocol": 1, "seats": seats})
        await self.post("/page/invitation", {"code": self._code})

    async def begin_reviews(self, recorded: object) -> None:
        """Ask for a review in both ways, and abandon each: the rest is a worker's job."""
        onlooker = await self.greet("watch")
        async with self.timed("review"):
            await onlooker.socket.send(json.dumps({"type": "review", "seat": 0}))
            await onlooker.ask("ping")
            await asyncio.sleep(0.3)
        await onlooker.socket.close()
        await self.post("/page/review", {"save": recorded, "seat": 0}, first_line=True)

    async def start_a_game(self) -> None:
        """Open a lobby, and have its host start."""
        opened = await self.post("/tables", {"protocol": 1})
        self._code = opened["code"]
        await self.ask(await self.greet("resume", secret=opened["secret"]), "start")

    async def at_the_end(self) -> None:
        """Have bots finish the game, and make each request that suits its end."""
        ann = self.people[0]
        async with self.timed("the bots' moves, and the last"):
            for seat in range(3):
                await ann.ask("bot", seat=seat)
            while not ann.update["over"]:
                await asyncio.gather(asyncio.sleep(0.05), *[p.ask("ping") for p in self.people])
        await self.come_back()
        ann = self.people[0]
        seats = [{"code": self._code, "secret": self._secrets[0]}] * 100
        await self.post("/page/played", {"person": PERSON, "seats": seats})
        game = (await self.post("/page/record", PERSON))["profile"]["history"][-1]
        recorded = {"person": PERSON, "id": game["id"]}
        for path in ("/page/save", "/page/ending"):
            await self.post(path, recorded)
        await self.post("/page/round", {"save": recorded})
        await self.ask(self.people[1], "receipt", match=1)
        await self.ask(ann, "picks")
        await self.begin_reviews(recorded)
        await self.ask(ann, "rename", name="Ann")
        await self.ask(ann, "again", same=True)
        for person in self.people:
            await person.socket.close()


async def stalls_at(times: int, folder: Path) -> dict[str, float]:
    """Measure a table that is played on the server, and one that comes as a save."""
    deck = write_deck(folder, USUAL_CARDS * times)
    save = long_save(deck, times)
    async with started("timed", str(deck)) as server:
        probe = Probe(server, times)
        await probe.open(None)  # The first also imports what it takes, and so is not counted.
        for path in ("/page/menu", "/page/rules"):
            await probe.post(path, {})
        await probe.play(2)
        probe.stalls.clear()
        for start in (None, save):
            await probe.open(start)
            await probe.play(USUAL_ROUNDS * times)
            await probe.in_a_turn()
            await probe.at_the_end()
        await probe.start_a_game()
        await probe.post("/page/upload", save.encode())
        await probe.post("/page/attempt", {"kind": "lesson", "number": 1})
        for path in ("/page/menu", "/page/rules"):
            await probe.post(path, {})
    return probe.stalls


async def lighthouse(cards: int, folder: Path) -> float:
    """Time the move whose question offers a whole deck."""
    async with started("timed") as server:
        probe = Probe(server, 0)
        await probe.open(long_save(write_deck(folder, cards), 0, lighthouse=True))
        await probe.people[0].move("gold")
        async with probe.timed("Lighthouse"):
            await probe.people[0].move("build Lighthouse")
    return probe.stalls["Lighthouse"]


async def measure(folder: Path) -> Table:
    """Measure each size in turn."""
    usual, large = await stalls_at(1, folder), await stalls_at(10, folder)
    table = Table("The longest stall, in ms", "Usual", "Ten times", f"Limit {LIMIT_MS}", box=None)
    for kind, stall in sorted(large.items(), key=lambda each: -each[1]):
        table.add_row(
            kind, f"{usual[kind]:.0f}", f"{stall:.0f}", "MISSED" if stall > LIMIT_MS else ""
        )
    for cards in (790, 1500, 5000):
        table.add_row(
            f"the Lighthouse, {cards:,} cards", "", f"{await lighthouse(cards, folder):.0f}"
        )
    return table


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Console(highlight=False).print(asyncio.run(measure(Path(scratch))))
