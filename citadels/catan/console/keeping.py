"""Keeping games: the autosave, `save`, `load` and `saves`."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from pathlib import Path

from citadels.catan.console.journal import from_log
from citadels.catan.console.manual import usage
from citadels.catan.console.match import Match
from citadels.catan.saves import from_document
from citadels.common.autosave import Autosaves, Entry
from citadels.common.documents import read_document, write_save
from citadels.common.errors import InputError
from citadels.common.prompt import on_terminal
from citadels.common.reading import file_label
from citadels.common.text import quoted

Seats = tuple[str, ...]


class Keeper:
    """The files of one sitting. `autosaved` and `at_risk` tell of the position on the screen."""

    def __init__(self) -> None:
        self.autosaves = Autosaves("catan", terminal=on_terminal())
        self.autosaved = self.at_risk = False
        self._listed: list[Entry] = []

    def autosave(self, match: Match) -> None:
        """Keep a game that has a person in it."""
        over = match.game.decision() is None
        self.autosaved = bool(match.people) and self.autosaves.save(match.document(), finished=over)
        self.at_risk = bool(match.people) and not self.autosaved

    def save(self, match: Match, argument: str) -> str:
        """Obey `save`, and give the line that says so."""
        force = argument.split()[:1] == ["--force"]
        name = argument.removeprefix("--force").strip() if force else argument
        if not name:
            raise usage("save")
        path = write_save(name, match.document(), force)
        self.at_risk = False
        return f"Game saved to {file_label(path)}."

    def load(self, argument: str) -> Match:
        """Obey `load`, with a file or a number from `saves`."""
        if not argument:
            raise usage("load")
        if not (argument.isascii() and argument.isdigit()) or os.path.exists(argument):
            return self.open(argument)
        entries = self._listed or self.autosaves.listing()
        if not 1 <= int(argument) <= len(entries):
            raise InputError(f"There is no autosave {quoted(argument)}. Type 'saves' for the list.")
        return self.open(entries[int(argument) - 1])

    def open(self, source: str | Entry, reseat: Callable[[Seats], Seats] = tuple) -> Match:
        """Open a file, or an autosave to go on in its place. `reseat` may change the bots."""
        name: str | Path = source.path if isinstance(source, Entry) else source
        document = read_document(name)
        seated = from_document(document, str(name))
        seated = seated._replace(played_by=reseat(seated.played_by))
        if isinstance(source, Entry):
            self.autosaves.resume(source)
        else:
            self.autosaves.start()
        self._listed = []
        return Match(seated, from_log(document.get("log", ())))

    def listing(self) -> list[str]:
        """Obey `saves`."""
        self._listed = self.autosaves.listing()
        lines = []
        for number, entry in enumerate(self._listed, 1):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time))
            lines.append(f"{number:>3}. {when}  {entry.summary}")
        return [*lines, "Open one with 'load NUMBER'." if lines else "No game is unfinished."]
