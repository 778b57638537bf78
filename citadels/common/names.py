"""Reading the names that people give themselves."""

import re
from typing import Final

from citadels.common.errors import InputError
from citadels.common.text import clean_name, quoted, visible_key

MAX_NAME: Final = 20
_LIKE_A_SEAT: Final = re.compile(r"\d+|(p|player)0?[1-8]")


def read_names(given: str) -> list[str]:
    """Read names with commas between."""
    names = [clean_name(name) for name in given.split(",")]
    keys = [visible_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if not key or len(name) > MAX_NAME:
            raise InputError("A name has 1 to {most} characters.", most=MAX_NAME)
        if _LIKE_A_SEAT.fullmatch(key):
            raise InputError("{name} would be taken for a seat's number.", name=quoted(name))
        if keys.count(key) > 1:
            raise InputError("Two people are called {name}.", name=quoted(name))
    return names
