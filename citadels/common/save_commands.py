"""What `save`, `load`, `saves` and `quit` have in common in both games."""

from __future__ import annotations

import os
import time
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any, Final

from citadels.common.autosave import Autosaves, Entry
from citadels.common.documents import SUBCOMMAND_OF
from citadels.common.errors import InputError
from citadels.common.invocation import own_command
from citadels.common.json_text import render_json
from citadels.common.prompt import on_terminal
from citadels.common.reading import file_label
from citadels.common.text import quoted

_FORCE: Final = "--force"


def save_target(argument: str) -> tuple[str, bool]:
    """Read what follows `save`: the file's name, and whether any file may be replaced."""
    name = argument.strip()
    words = name.lower().split()
    force = _FORCE in words[:1] + words[-1:]
    if force:
        name = name[len(_FORCE) :] if words[0] == _FORCE else name[: -len(_FORCE)]
    if not name.strip():
        raise InputError("Say where to save: save FILE")
    return name.strip(), force


class Shelf:
    """A prompt's autosaves: numbered for `load`, and watched so that `quit` loses nothing."""

    def __init__(self, game: str) -> None:
        self.autosaves = Autosaves(game, terminal=on_terminal())
        self._subcommand = SUBCOMMAND_OF[game]
        self._needs: Sequence[str] = ()
        self._listed: list[Entry] = []
        self._kept = self._at_risk = False

    def take_up(
        self, document: Mapping[str, Any], entry: Entry | None, needs: Sequence[str] = ()
    ) -> None:
        """Follow another game from now on.

        `entry` is the autosave that it was loaded from, and `needs` the options that it takes to
        load it again.
        """
        origin = blake2b(render_json(dict(document)).encode(errors="replace"), digest_size=6)
        self._needs = needs
        self._listed = []
        self._kept = self._at_risk = False
        if entry is None:
            self.autosaves.start(origin.hexdigest())
        else:
            self.autosaves.resume(entry, origin.hexdigest())

    def autosave(self, document: Mapping[str, Any], *, finished: bool, played: bool) -> None:
        """Autosave the game. `played` says that a person has moved since it was taken up."""
        if played:
            self.autosaves.note_played()
        saved = self.autosaves.save(document, finished=finished)
        self._kept, self._at_risk = saved and not finished, not (saved or finished)

    def note_saved(self) -> None:
        """Note that the game as it stands is in a file of the person's own."""
        self._at_risk = False

    def check_leaving(self, command: str) -> None:
        """Refuse the first try to leave, by `command`, a game that is saved nowhere."""
        if self._at_risk:
            self._at_risk = False
            raise InputError(
                f"This game could not be autosaved. Use 'save FILE', or '{command}' again."
            )

    def way_back(self) -> list[str]:
        """Say how to play on, if an unfinished game is autosaved."""
        command = own_command(*self._subcommand, *self.autosaves.way_back(), *self._needs)
        return [f"To play on, run: {command}"] * self._kept

    def lines(self) -> list[str]:
        """List the autosaves, latest first, by the numbers that `find` takes."""
        self._listed = self.entries()
        if not self._listed:
            return ["There are no autosaves yet."]
        rows = [
            f"{number:>2}. {time.strftime('%Y-%m-%d %H:%M', time.localtime(entry.time))}  "
            f"{entry.summary}{' (piped)' * (entry.pool == 'piped')}"
            for number, entry in enumerate(self._listed, 1)
        ]
        return [
            *rows,
            f"Open one with 'load NUMBER'. They are in {file_label(self.autosaves.folder)}.",
        ]

    def find(self, name: str) -> Entry | None:
        """Find the autosave that `load NUMBER` means. None means that `name` is a file's."""
        if not name:
            raise InputError("Say what to load: load FILE, or load NUMBER from the list in 'saves'")
        if not (name.isascii() and name.isdigit() and len(name) < 4) or os.path.exists(name):
            return None
        entries = self._listed or self.entries()
        if not 1 <= int(name) <= len(entries):
            raise InputError(f"There is no autosave {quoted(name)}. Type 'saves' for the list.")
        return entries[int(name) - 1]

    def entries(self) -> list[Entry]:
        """List the unfinished games and then the finished ones, each latest first."""
        return self.autosaves.listing() + self.autosaves.listing(finished=True)
