"""What a game offers to the browser's page, beside a hosted table.

Nothing here needs a server: each function takes plain data, keeps nothing, and gives JSON.
"""

from collections.abc import Callable, Set
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from citadels.common.record.ratings import Rating
from citadels.common.setup import Count, Setup, Word
from citadels.common.wording import Text


class Attempt(Struct, frozen=True, kw_only=True):
    """A lesson or a puzzle, with the ids of the moves so far."""

    kind: Literal["lesson", "puzzle"]
    number: Count
    moves: Annotated[tuple[Word, ...], Meta(max_length=100)] = ()
    since: Count = 0
    spoilt: bool = False  # The puzzle's answer has been seen.


class GamePage(NamedTuple):
    """Functions that can be sent to a worker process. They refuse by `InputError`."""

    menu: Callable[[bool], bytes]  # Takes whether tables can be opened.
    rules: Callable[[], bytes]
    attempt: Callable[[Attempt], bytes]
    upload: Callable[[bytes, str], bytes]  # Takes a file, and its name.
    # These take a save's text, and then a round or a seat.
    replay_round: Callable[[str, int], bytes]
    ending: Callable[[str, int], bytes]
    retry: Callable[[str, int, int], bytes]  # Also takes the number of moves to keep.
    # Also takes whether the seat is the reader's, whether tables can be opened, and a function
    # to tell the share done.
    review: Callable[[str, int, bool, bool, Callable[[float], None]], bytes]
    # These are for parts of other answers.
    describe: Callable[[Setup], Text]
    puzzle_numbers: Callable[[], Set[int]]
    quick_games: Callable[[Rating, int], object]  # Takes a person's rating and number of games.
