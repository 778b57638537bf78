"""The puzzles that come with the game, and the file that holds them."""

import json
from collections.abc import Sequence
from functools import cache
from typing import Literal

from msgspec import Struct, convert

from citadels.catalog.decks import edition_deck
from citadels.catalog.new_game import RulesBuilder
from citadels.common.files.reading import resource_path
from citadels.engine.cards import PURPLE
from citadels.engine.state import State
from citadels.game import Game
from citadels.storage.fields import FieldReader
from citadels.storage.records import Record, read_position, write_position

Difficulty = Literal["easy", "medium", "hard"]


class Puzzle(Struct, frozen=True):
    """A last turn that can be won by force. Moves are as `str(move)` writes them."""

    number: int  # From 1, and from easy to hard.
    difficulty: Difficulty
    edition: str
    players: int
    seat: int  # Who is to win, from 0.
    theme: str  # It gives the idea away.
    solution: tuple[str, ...]  # The seat's whole turn. It wins whatever is hidden.
    obvious: tuple[str, ...]  # A tempting turn that fails.
    cast: tuple[str, ...] = ()


@cache
def all_puzzles() -> Sequence[Puzzle]:
    """List the puzzles by number."""
    records = [
        record | {"players": len(record["position"]["players"]), "seat": record["seat"] - 1}
        for record in _records()
    ]
    return convert(records, tuple[Puzzle, ...])


def game_of(puzzle: Puzzle) -> Game:
    """Set a puzzle up as a new game, whose history starts with its seat being asked."""
    record = _records()[puzzle.number - 1]
    setup = RulesBuilder(puzzle.edition, puzzle.cast, record.get("uniques", ()))
    return Game(read_position(record["position"], FieldReader(setup.rules(puzzle.players, seed=0))))


def write_puzzle(puzzle: Puzzle, state: State) -> Record:
    """Write a puzzle for the file. As in a save, seats count from 1."""
    rules = state.rules
    uniques = [card.name for card in dict.fromkeys(rules.deck) if card.color is PURPLE]
    whole_table = rules.deck == edition_deck(rules.edition).cards
    return {
        "number": puzzle.number,
        "difficulty": puzzle.difficulty,
        "theme": puzzle.theme,
        "seat": puzzle.seat + 1,
        "solution": list(puzzle.solution),
        "obvious": list(puzzle.obvious),
        "edition": puzzle.edition,
        "cast": [character.name for character in rules.characters],
        **({"uniques": uniques} if uniques and not whole_table else {}),
        "position": write_position(state),
    }


@cache
def _records() -> Sequence[Record]:
    return tuple(json.loads(resource_path("puzzles.json").read_text(encoding="utf-8")))
