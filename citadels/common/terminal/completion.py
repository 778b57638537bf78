"""Tab completion: filtering whole lines by what was typed, and completing file names."""

import os
from collections.abc import Iterable
from itertools import islice

from citadels.common.text import safe

_MOST_FILES = 500


def fitting_lines(typed: str, lines: Iterable[str]) -> list[str]:
    """Keep the distinct lines that start with `typed`, whatever its case and extra spaces."""
    start = _loose(typed)
    return list(dict.fromkeys(safe(line) for line in lines if _loose(line).startswith(start)))


def common_start(lines: list[str]) -> str:
    """Find what all `lines` start with, whatever the case, as the first one spells it."""
    length = 0
    for letters in zip(*lines, strict=False):
        if len({letter.lower() for letter in letters}) > 1:
            break
        length += 1
    return lines[0][:length]


def complete_file_name(typed: str) -> list[str]:
    """Give the whole lines that finish a file name after `save` or `load`; else nothing."""
    command, space, name = typed.lstrip().partition(" ")
    if not space or command.lower() not in ("save", "load"):
        return []
    name = name.lstrip().removeprefix("--force ").lstrip()
    quote = name[0] if name.startswith(("'", '"')) else ""
    folder, start = os.path.split(name.removeprefix(quote))
    head = typed.removesuffix(start)
    try:
        with os.scandir(os.path.expanduser(folder) or ".") as entries:
            found = (entry for entry in entries if _offered(entry.name, start))
            return sorted(
                head + entry.name + (os.sep if entry.is_dir() else quote)
                for entry in islice(found, _MOST_FILES)
            )
    except (OSError, ValueError):
        return []


def _offered(name: str, start: str) -> bool:
    hidden = name.startswith(".") and not start
    return name.startswith(start) and not hidden and safe(name) == name


def _loose(text: str) -> str:
    words = " ".join(text.casefold().split())
    return f"{words} " if words and text[-1].isspace() else words
