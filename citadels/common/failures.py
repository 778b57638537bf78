"""Keeping the save of a game in which a bot failed."""

from __future__ import annotations

from hashlib import blake2b
from pathlib import Path

from citadels.common.autosave import data_home
from citadels.common.errors import InputError
from citadels.common.writing import write_text


def keep_failed_game(save: str, stem: str = "failed-game") -> Path:
    """Write a save here, or else in the data folder, under a name that replaces no other game."""
    name = f"{stem}-{blake2b(save.encode(errors='replace'), digest_size=4).hexdigest()}.json"
    try:
        write_text(Path(name), save)
    except InputError as error:
        try:
            data_home().mkdir(parents=True, exist_ok=True)
        except OSError:
            raise error from None
        write_text(data_home() / name, save)
        return data_home() / name
    return Path(name)
