"""What a new table is asked to be, at the prompt or on a server."""

from typing import Annotated, Final, TypeAlias

from msgspec import Meta, Struct

USUAL_BOT: Final = "normal"
USUAL_PLAYERS: Final = 4
LEAST_CLOCK, MOST_CLOCK = 5, 86_400

Count: TypeAlias = Annotated[int, Meta(ge=0, lt=2**53)]
Word: TypeAlias = Annotated[str, Meta(max_length=1000)]


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a table is set up. The fields are the options of `citadels host`."""

    players: Count | None = None
    humans: Count | None = None
    bots: Annotated[tuple[Word, ...], Meta(max_length=8)] = ()
    seed: int | None = None
    edition: Word | None = None
    cast: Word = ""
    uniques: Word = ""
    simple: bool = False
    offers: bool = True
    hints: bool | None = None
    clock: Annotated[int, Meta(ge=LEAST_CLOCK, le=MOST_CLOCK)] | None = None


def shown_bot(name: str) -> str:
    """Name a bot for guests, without the file of a user's own."""
    return name.rpartition(":")[2]
