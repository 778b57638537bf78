"""A tournament's CSV file: a row a game, which replaces an old file only when it is complete."""

from __future__ import annotations

import csv
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from citadels.common.documents import save_summary
from citadels.common.errors import InputError
from citadels.common.reading import failure_cause, file_label, user_path
from citadels.common.text import spreadsheet_cell
from citadels.common.tournament import Record
from citadels.common.writing import write_text


class GameSheet:
    """Rows that wait in a nameless file, so that memory stays flat and a crash leaves no litter."""

    def __init__(self, name: str, seats: int) -> None:
        """Refuse at once a place that cannot be written, rather than after the games."""
        self._path = user_path(name)
        with self._faults_explained():
            if self._path.exists() and not self._path.is_file():
                raise OSError(0, "it is a folder or a device, not a file")
            if self._path.exists() and not os.access(self._path, os.W_OK):
                raise OSError(0, "the file is read-only")
            if save_summary(self._path) is not None:
                raise OSError(0, "it is a saved game")
            folder = Path(os.path.realpath(self._path)).parent
            self._rows = tempfile.TemporaryFile(  # noqa: SIM115 - closed by close()
                "w+", encoding="utf-8", newline="", dir=folder
            )
        self._writer = csv.writer(self._rows)
        each_seat = [f"{what}_{seat + 1}" for seat in range(seats) for what in ("bot", "score")]
        self._writer.writerow(["game", "seed", "winner_seat", "winner", "decisions", *each_seat])

    def add(self, record: Record) -> None:
        """Add a game. Games and seats count from 1 here."""
        winner, scores, decisions, _ = record.outcome
        bots = [spreadsheet_cell(bot) for bot in record.seating]
        won = ("", "") if winner is None else (winner + 1, bots[winner])
        each_seat = [cell for seat in zip(bots, scores, strict=True) for cell in seat]
        with self._faults_explained():
            self._writer.writerow([record.number + 1, record.seed, *won, decisions, *each_seat])

    def publish(self) -> None:
        """Write the file."""
        with self._faults_explained():
            self._rows.seek(0)
        write_text(self._path, self._rows)

    def close(self) -> None:
        """Drop the waiting rows."""
        with suppress(OSError):
            self._rows.close()

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError) as error:
            missing = isinstance(error, FileNotFoundError)
            cause = "its folder does not exist" if missing else failure_cause(error)
            raise InputError(f"Cannot write {file_label(self._path)}: {cause}.") from None
