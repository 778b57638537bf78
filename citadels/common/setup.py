"""What a new table is asked to be, at the prompt or on a server."""

import os
from argparse import Namespace
from typing import Annotated, Any, Final, TypeAlias

from msgspec import Meta, Struct

from citadels.common.files.reading import user_path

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


class UserFiles(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The files that a command line names, as seen from `folder`. A client can name none."""

    folder: str = ""
    plugins: tuple[str, ...] = ()
    cards: str | None = None
    bots: tuple[str, ...] = ()

    def path(self, name: str) -> str:
        """Find one of them."""
        return os.path.join(self.folder, os.path.expanduser(name))


def setup_of(options: Namespace) -> Setup:
    """Give the set-up that a command line asks for."""
    given: dict[str, Any] = vars(options) | {
        "bots": _bots_of(options),
        "offers": not vars(options).get("no_offers"),
    }
    return Setup(**{k: given[k] for k in Setup.__struct_fields__ if given.get(k) is not None})


def files_of(options: Namespace, folder: str = "") -> UserFiles:
    """List the files that a command line names."""
    cards = vars(options).get("cards")
    return UserFiles(
        folder=folder,
        plugins=tuple(str(user_path(file)) for file in vars(options).get("plugin", ())),
        cards=cards and str(user_path(cards)),
        bots=tuple(dict.fromkeys(filter(is_user_bot, _bots_of(options)))),
    )


def _bots_of(options: Namespace) -> tuple[str, ...]:
    return () if options.bots is None else tuple(name.strip() for name in options.bots.split(","))


def is_user_bot(name: str) -> bool:
    """Tell whether a name is meant for a user's bot, and not for a level."""
    return ":" in name or name.endswith(".py")


def shown_bot(name: str) -> str:
    """Name a bot for guests, without the file of a user's own."""
    return name.rpartition(":")[2]
