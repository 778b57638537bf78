"""Measure what files at and past the limits cost, and how the cost grows with the deck.

Run from the project's root: PYTHONPATH=. python tools/file_limits.py
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from citadels import Game, load_game, make_bot, save_game
from citadels.catalog.decks import make_card
from tests.helpers.workbooks import BOMBS, HARMLESS, ods, xlsx

COLORS = ("yellow", "blue", "green", "red")
HEADER = "name,qty,color,cost,text\n"
STAGES = ("read", "play", "save", "load", "all four")
ROOM = 4_990_000
# Reports a command's own CPU time and peak memory. A child starts with its parent's peak, so the
# parent must be a small process.
LAUNCHER = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
"""


def table(cards: int, name: str = "District", text: str = "", cost: int = 0) -> str:
    """Write a table of distinct cards."""
    rows = (f"{name} {n},1,{COLORS[n % 4]},{cost or 1 + n % 5},{text}\n" for n in range(cards))
    return HEADER + "".join(rows)


def repeated(item: str) -> str:
    """Write a JSON list that nearly fills a file."""
    return f"[{','.join([item] * (ROOM // (len(item) + 1)))}]"


def play(game: Game, level: str = "normal") -> None:
    """Play a game to its end."""
    bot = make_bot(level)
    while (decision := game.advance()) is not None:
        game.apply(bot.choose(game.view(decision.seat), decision.options))


def save_of(game: Game, folder: Path) -> str:
    """Give the text of a game's save."""
    save_game(game, folder / "save.json")
    return (folder / "save.json").read_text("utf-8")


def files(folder: Path) -> Iterator[tuple[str, str, str | bytes | Path]]:
    """Give each case: its name, the option that opens it, and its content or its path."""
    yield "table over 5 MB", "--cards", "x" * 5_000_001
    yield "endless table", "--cards", Path("/dev/zero")
    yield "5,001 cards", "--cards", table(5001)
    yield "5,001 cards in 5 MB", "--cards", table(5001, text="word " * 190)
    yield "5 MB of rows", "--cards", HEADER + "a,0,red,1\n" * (ROOM // 10)
    yield "5 MB of empty rows", "--cards", HEADER + "\n" * ROOM
    yield "5 MB of cells", "--cards", HEADER + "ab," * (ROOM // 3)
    yield "5,000 cards in 5 MB", "--cards", table(5000, text="word " * 190)
    markdown = "name|qty|color|cost|text\n-|-|-|-|-\n"
    rows = table(5000, text="**a** word " * 10 + "word " * 160).partition("\n")[2]
    yield "5,000 cards in 5 MB of Markdown", "--cards", markdown + rows.replace(",", "|")
    yield "5 MB of Markdown cells", "--cards", markdown + "a|" * (ROOM // 2)
    marks = f"a|0|red|1|{'[*' * 900}\n" * 22 + f"a|0|red|1|{'*a' * 900}\n" * 280
    yield "Markdown full of marks", "--cards", markdown + marks
    russian = table(5000, "Замок", "слово " * 160).encode("cp1251")
    yield "5,000 cards in 5 MB of Windows-1251", "--cards", russian
    for write in (xlsx, ods):
        for cards in (5000, 5001):
            cells = [line.split(",") for line in table(cards, text="word " * 80).splitlines()]
            yield f"{cards:,} cards in .{write.__name__}", "--cards", write({"Deck": cells})
    for name, (make, _) in BOMBS.items():
        yield f"workbook: {name}", "--cards", make()
    for name, make in HARMLESS.items():
        yield f"workbook: {name}", "--cards", make()
    yield "save over 5 MB", "--load", " " * 5_000_001
    yield "endless save", "--load", Path("/dev/zero")
    yield "51 levels", "--load", "[" * 51 + "]" * 51
    yield "5 MB of levels", "--load", "[" * ROOM
    yield "5 MB of 49 levels", "--load", repeated("[" * 49 + "]" * 49)
    yield "5 MB of quoted brackets", "--load", repeated('"["')
    yield "5 MB of numbers", "--load", repeated("1")
    yield "5 MB of objects", "--load", repeated('{"ab":"cd"}')
    keys = ",".join(f'"{n:x}":0' for n in range(ROOM // 10))
    yield "5 MB of keys", "--load", f'{{"game": "citadels", "format": 1, {keys}}}'
    scenario = '{"scenario": 1, "players": [{}, {}, {}, {"hand": %s}]}'
    yield "5 MB of cards in a scenario", "--load", scenario % repeated('"Keep"')
    shapes = ",".join(f'{{"{n:x}":0}}' for n in range(ROOM // 12))
    yield "5 MB of wrong cards in a scenario", "--load", scenario % f"[{shapes}]"
    (folder / "deck.csv").write_text(table(5000, "A district with a long name " * 2, cost=99))
    game = Game.new(7, 1, cards=folder / "deck.csv")
    play(game, "random")
    text = save_of(game, folder)
    yield f"save of {game.state.round} rounds and 5,000 cards", "--load", text
    document = json.loads(text)
    document["state"]["deck"][0] = document["state"]["deck"][0][::-1]
    yield "the same with a misspelt card", "--load", json.dumps(document)
    document = json.loads(text)
    document["cards"][0]["quantity"] = 2
    yield "the same with 5,001 cards", "--load", json.dumps(document)
    document = json.loads(save_of(Game.new(4, 1), folder))
    document["history"]["events"] = [{"event": "turn", "seat": 1, "character": "King"}] * 95_000
    yield "5 MB of history", "--load", json.dumps(document)
    document["cards"][0]["quantity"] = 5001
    yield "the same with 5,001 cards", "--load", json.dumps(document)


def measure_files(folder: Path) -> None:
    """Open each file with the real command."""
    print(f"{'file':<40}{'bytes':>10} {'result':<8}{'CPU s':>6}{'MB':>5}")
    for name, option, content in files(folder):
        path = content if isinstance(content, Path) else folder / "case"
        if not isinstance(content, Path):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        game = [sys.executable, "-m", "citadels", option, str(path)]
        game += ["--players", "7"] if option == "--cards" else []
        done = subprocess.run(
            [sys.executable, "-c", LAUNCHER, *game],
            env={**os.environ, "CITADELS_HOME": str(folder)},
            capture_output=True,
            text=True,
        )
        status, seconds, megabytes = map(float, done.stdout.split())
        result = {0: "opened", 2: "refused"}.get(int(status), "CRASHED")
        print(f"{name:<40}{path.stat().st_size:>10,} {result:<8}{seconds:>6.2f}{megabytes:>5.0f}")


def stages(folder: Path, cards: int, cost: Callable[[Callable[[], object]], float]) -> list[float]:
    """Give the cost of reading a deck, playing a game with it, saving, loading, and all four."""
    deck, save = folder / "deck.csv", folder / "save.json"
    deck.write_text(table(cards))
    games: list[Game] = []
    make_card.cache_clear()
    costs = [cost(lambda: games.append(Game.new(4, 1, cards=deck)))]
    costs += [cost(partial(play, games[0])), cost(partial(save_game, games[0], save))]
    make_card.cache_clear()
    costs.append(cost(partial(load_game, save)))
    save.unlink()
    return [*costs, sum(costs)]


def milliseconds(work: Callable[[], object]) -> float:
    """Measure CPU time."""
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def kilobytes(work: Callable[[], object]) -> float:
    """Measure peak memory."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def measure_growth(folder: Path) -> None:
    """Compare a deck of 500 distinct cards with one of 5,000. A time is the best of five."""
    for unit, cost, runs in (("ms", milliseconds, 5), ("kB", kilobytes, 1)):
        small, large = (
            map(min, zip(*[stages(folder, cards, cost) for _ in range(runs)], strict=True))
            for cards in (500, 5000)
        )
        for stage, few, many in zip(STAGES, small, large, strict=True):
            print(f"{stage}: {few:,.1f} -> {many:,.1f} {unit} ({many / few:.1f} times)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_files(Path(scratch))
        measure_growth(Path(scratch))
