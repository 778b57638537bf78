"""The autosaves, as `saves` lists them and `load NUMBER` finds them."""

import os
import time

from citadels.common.definition import AnyGame
from citadels.common.errors import InputError
from citadels.common.files.autosave import Autosave, Autosaves
from citadels.common.files.reading import file_label
from citadels.common.terminal.prompt import on_terminal
from citadels.common.text import quoted
from citadels.common.wording import Text


class AutosaveList(Autosaves):
    """A game's autosaves, numbered for `load`."""

    def __init__(self, game: type[AnyGame]) -> None:
        super().__init__(game.name, terminal=on_terminal(), describe=game.describe)
        self.listed: list[Autosave] = []  # As they were last shown.

    def lines(self) -> list[Text]:
        """List the autosaves, latest first, by the numbers that `find` takes."""
        self.listed = self.entries()
        if not self.listed:
            return [Text("There are no autosaves yet.")]
        rows = [
            Text(
                "{n}. {time}  {game} (piped)" if entry.pool == "piped" else "{n}. {time}  {game}",
                n=f"{number:>2}",
                time=time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time)),
                game=entry.summary,
            )
            for number, entry in enumerate(self.listed, 1)
        ]
        folder = file_label(self.folder)
        return [*rows, Text("Open one with 'load NUMBER'. They are in {folder}.", folder=folder)]

    def find(self, name: str) -> Autosave | None:
        """Find the autosave that `load NUMBER` means. None means that `name` is a file's."""
        if not name:
            raise InputError("Say what to load: load FILE, or load NUMBER from the list in 'saves'")
        if not (name.isascii() and name.isdigit() and len(name) < 4) or os.path.exists(name):
            return None
        entries = self.listed or self.entries()
        if not 1 <= int(name) <= len(entries):
            raise InputError(
                "There is no autosave {number}. Type 'saves' for the list.", number=quoted(name)
            )
        return entries[int(name) - 1]

    def entries(self) -> list[Autosave]:
        """List the unfinished games and then the finished ones, each latest first."""
        return self.listing() + self.listing(finished=True)
