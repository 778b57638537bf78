"""A tournament's CSV file: a row a game, which replaces an old file only when the run ends."""

import csv
import io
import os
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Final

from citadels.common.errors import InputError
from citadels.common.files.reading import explained, user_path
from citadels.common.files.writing import write_text
from citadels.common.text import spreadsheet_cell
from citadels.common.tournament.runner import GameRow, Output, Totals, Tournament

_COLUMNS: Final = ("game", "seed", "winner_seat", "winner", "decisions")
_OUR_HEADER: Final = re.compile(",".join(_COLUMNS).encode() + rb"(,bot_\d,score_\d)+\r?\n")


def check_replaceable(path: Path, our_start: re.Pattern[bytes], force: bool) -> None:
    """Refuse a file that cannot be replaced or, without `force`, that holds no earlier result."""
    if not path.exists():
        return
    if not path.is_file():
        raise InputError("it is a folder or a device, not a file")
    if not os.access(path, os.W_OK):
        raise InputError("the file is read-only")
    with path.open("rb") as old:
        start = old.read(500)
    if start and not force and not our_start.match(start):
        raise InputError("it is not a tournament's results, so only --force replaces it")


class CsvFile(Output):
    """Buffers rows in an unnamed temporary file, so memory stays flat and a crash leaves none."""

    def __init__(self, name: str, seats: int, *, force: bool = False) -> None:
        """Refuse at once a place that cannot be written, rather than after the games."""
        self._path = user_path(name)
        with explained(self._path, "write"):
            check_replaceable(self._path, _OUR_HEADER, force)
            folder = Path(os.path.realpath(self._path)).parent
            self._rows = tempfile.TemporaryFile(buffering=0, dir=folder)  # noqa: SIM115
        each_seat = [f"{what}_{seat + 1}" for seat in range(seats) for what in ("bot", "score")]
        self._write([*_COLUMNS, *each_seat])

    def add(self, row: GameRow) -> None:
        """Add a game, whole or not at all. Games and seats count from 1 here."""
        winner, scores, decisions, _ = row.outcome
        bots = [spreadsheet_cell(bot) for bot in row.seating]
        won = ("", "") if winner is None else (winner + 1, bots[winner])
        each_seat = [cell for seat in zip(bots, scores, strict=True) for cell in seat]
        self._write([row.number + 1, row.seed, *won, decisions, *each_seat])

    def save(self, tournament: Tournament, totals: Totals) -> None:
        with explained(self._path, "write"):
            rows = io.TextIOWrapper(io.BufferedReader(self._rows), "utf-8", newline="")
            rows.seek(0)
        with rows:
            with suppress(InputError):
                write_text(self._path, rows)
                return
            # The disk may lack room for two copies, so free the temporary file first.
            rows.seek(0)
            text = rows.read()
        write_text(self._path, text)

    def close(self) -> None:
        """Drop the buffered rows."""
        with suppress(OSError):
            self._rows.close()

    def _write(self, cells: Sequence[object]) -> None:
        row = io.StringIO()
        csv.writer(row).writerow(cells)
        left, end = row.getvalue().encode(), self._rows.tell()
        with explained(self._path, "write"):
            try:
                while left:
                    left = left[self._rows.write(left) :]
            except OSError:
                self._rows.truncate(end)
                raise
