"""Saves and scenarios as files: reading one, checking its envelope, and writing a save.

Every save starts `{"game": "citadels", "format": 3, "summary": "a label", ...`.
"""

import json
import os
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any, Final

from citadels.common.command_line import option, own_command
from citadels.common.errors import InputError
from citadels.common.files.json_text import parse_json, render_json
from citadels.common.files.reading import MAX_FILE_BYTES, file_label, read_text, user_path
from citadels.common.files.schemas import field_error
from citadels.common.files.writing import write_text
from citadels.common.text import closest, quoted, safe

# What follows `citadels` on the command line, for each game.
SUBCOMMAND_OF: Final = {"citadels": (), "catan": ("catan",)}


def read_document(name: str | Path) -> dict[str, Any]:
    """Read the JSON object in a file, which may be a save, a scenario or neither."""
    path = user_path(name)
    return parse_document(read_text(path), str(path))


def parse_document(text: str, source: str) -> dict[str, Any]:
    """Parse the JSON object of the file named `source`."""
    document = parse_json(_unfenced(text), source)
    if not isinstance(document, dict):
        raise _not_a_save({}, source)
    return document


def _unfenced(text: str) -> str:
    """Drop the Markdown fence around what was pasted from a page. Lines keep their numbers."""
    before, fence, rest = text.partition("```")
    if not fence or before.strip():
        return text
    return before + "\n" + rest.partition("\n")[2].rstrip().removesuffix("```")


def envelope(game: str, summary: str, version: int = 1) -> dict[str, Any]:
    """Make the keys that a save of `game` starts with."""
    return {"game": game, "format": version, "summary": summary}


def check_envelope(document: Mapping[str, Any], game: str, source: str, newest: int = 1) -> None:
    """Refuse a document unless it is a save of `game`, in a format that this version reads."""
    owner, kind = _owner(document), "save"
    if owner is None and "scenario" in document and game != "citadels":
        owner, kind = "citadels", "scenario"
    if owner is None:
        raise _not_a_save(document, source)
    if owner != game:
        command = own_command(*SUBCOMMAND_OF[owner], *option("--load", safe(source)))
        raise field_error(source, (), f"it is a {owner.title()} {kind}. Open it with: {command}")
    check_version(document, "format", newest, source)


def check_version(document: Mapping[str, Any], key: str, newest: int, source: str) -> None:
    """Refuse a document unless its `key` holds a version from 1 to `newest`."""
    version = document.get(key)
    if type(version) is not int or version < 1:
        hint = " It takes no quotes." if isinstance(version, str) else ""
        raise field_error(source, [key], f"must be a version number, such as {newest}.{hint}")
    if version > newest:
        cause = f"it comes from a newer version ({key} {version}; this one reads {newest})."
        raise field_error(source, (), f"{cause} Upgrade citadels to open it.")


def save_summary(path: Path) -> str | None:
    """Give the summary of a save of either game, or None for any other file or a damaged one."""
    try:
        document = json.loads(_unfenced(read_text(path))) if path.is_file() else None
    except (OSError, ValueError, RecursionError):
        return None
    if not isinstance(document, dict) or _owner(document) is None or "format" not in document:
        return None
    return stored_summary(document)


def stored_summary(document: Mapping[str, Any]) -> str:
    """Give a save's own label, short and harmless."""
    summary = document.get("summary")
    return safe(summary[:200]) if isinstance(summary, str) else ""


def write_save(name: str | Path, document: Mapping[str, Any], force: bool = False) -> Path:
    """Write a save, and give its path. Only an earlier save is replaced without `force`."""
    path = user_path(name)
    if not force and os.path.isfile(path) and save_summary(path) is None:
        raise InputError(
            f"{file_label(path)} exists and is not a save. "
            f"To replace it, type: save --force {safe(str(path))}"
        )
    text = render_json(dict(document))
    if not is_loadable_size(text):
        raise InputError(f"Cannot write {file_label(path)}: a save over 5 MB could not be loaded.")
    write_text(path, text)
    return path


def is_loadable_size(text: str) -> bool:
    """Tell whether a file of this text would be within the size that is read."""
    return len(text.encode("utf-8", "backslashreplace")) <= MAX_FILE_BYTES


def _owner(document: Mapping[str, Any]) -> str | None:
    game = document.get("game")
    return game if isinstance(game, str) and game in SUBCOMMAND_OF else None


def _not_a_save(document: Mapping[str, Any], source: str) -> InputError:
    cause = "it is JSON, but not a save or a scenario of this program."
    if "players" in document and "scenario" not in document and "game" not in document:
        typo = closest("scenario", [key[:60] for key in islice(document, 50)])
        cause += ' A Citadels scenario has the key "scenario": 1.'
        if typo is not None:
            cause += f" Did you mean 'scenario' for {quoted(typo)}?"
    return field_error(source, (), cause)
