"""Mine the puzzles from seeded bot games, and write resources/puzzles.json.

Run from the project's root: PYTHONPATH=. python tools/mine_puzzles.py
It takes about 9 minutes of one core in pure Python, and writes the same file every time.
"""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Final

from citadels.puzzles.collection import Puzzle, write_puzzle
from citadels.storage.records import Record
from tools.mining.candidates import Candidate, mine_game
from tools.mining.selection import choose, difficulty_of

GAMES: Final = 6000
PUZZLES: Final = 48
FILE: Final = Path(__file__).parents[1] / "resources" / "puzzles.json"


def record_of(number: int, candidate: Candidate) -> Record:
    """Write a candidate as the puzzle of that number."""
    rules = candidate.state.rules
    puzzle = Puzzle(
        number,
        difficulty_of(candidate),
        rules.edition.name,
        rules.seats,
        candidate.seat,
        candidate.theme,
        candidate.solution,
        candidate.obvious,
    )
    return write_puzzle(puzzle, candidate.state)


def mine(seeds: Iterable[int]) -> None:
    """Write the file from the games with these seeds, a puzzle to a line, and sum it up."""
    candidates = [candidate for seed in seeds for candidate in mine_game(seed)]
    records = [record_of(*each) for each in enumerate(choose(candidates, PUZZLES), start=1)]
    rows = ",\n".join(json.dumps(record, separators=(",", ":")) for record in records)
    FILE.write_text(f"[\n{rows}\n]\n", encoding="utf-8", newline="\n")
    print(f"Chose {len(records)} of {len(candidates)} candidates.")
    for key in ("edition", "difficulty", "theme"):
        counts = Counter(record[key] for record in records)
        print(", ".join(f"{value}: {count}" for value, count in counts.most_common()))


if __name__ == "__main__":
    mine(range(GAMES))
