"""The window of a real terminal: a story that scrolls, above rows that stay at the bottom.

The pinned rows lie below the cursor, and are erased before anything is written. So the story goes
into the terminal's own scrollback, and no mode is left to restore if the program is killed.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from prompt_toolkit.output import Output

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
# In two goes, since tmux keeps in its scrollback whatever is erased from the top left corner.
_ERASE_BELOW: Final = f"{_SAVE_CURSOR}\x1b[C\x1b[J{_RESTORE_CURSOR}\x1b[K"
_DOWN_OR_SCROLL: Final = "\x1bD"
_SPARE_ROWS: Final = 2  # For the prompt, and for a status line or one more pinned row.


class Viewport:
    """Writes rows, and stops before any would scroll away unread.

    `turn_page` waits for the reader, and gives False to let the rest run by.
    """

    def __init__(self, output: Output, turn_page: Callable[[], bool]) -> None:
        self._output, self._turn_page = output, turn_page
        self.pinned: Sequence[str] = ()
        self._unread = 0
        self._paging = True

    def show(self, rows: Sequence[str]) -> None:
        """Add rows to the story. Those that would fit on one page are kept together."""
        page: list[str] = []
        for at, row in enumerate(rows):
            room = max(self._output.get_size().rows - len(self.pinned) - _SPARE_ROWS, 1)
            needed = len(rows) if at == 0 and len(rows) <= room else 1
            if self._paging and self._unread + needed > room:
                self.write("".join(page))
                page, self._unread, self._paging = [], 0, self._turn_page()
            page.append(f"{row}\r\n")
            self._unread += 1
        self.write("".join(page))

    def count_as_read(self, *, afresh: bool = False) -> None:
        """Let all that is on the screen scroll away. `afresh` ends a request not to stop."""
        self._unread = 0
        self._paging |= afresh

    def write(self, text: str = "", *, over: bool = False) -> None:
        """Write at the cursor, or `over` its row, and draw the pinned rows again."""
        self._send("\r" * over + _ERASE_BELOW + text + self._drawing(0))

    def draw(self, rows_below: int) -> None:
        """Draw the pinned rows, which must be erased, clear of so many rows under the cursor."""
        self._send(self._drawing(rows_below))

    def erase(self, rows_below: int = 0) -> None:
        """Erase the pinned rows, and leave alone so many rows under the cursor."""
        if self.pinned:
            self._send(f"{_SAVE_CURSOR}\x1b[{rows_below + 1}B\r\x1b[J{_RESTORE_CURSOR}")

    def _drawing(self, rows_below: int) -> str:
        height, room = self._output.get_size().rows, rows_below + len(self.pinned)
        if not self.pinned or room >= height:
            return ""
        top = height - len(self.pinned) + 1
        rows = "".join(f"\x1b[{top + at};1H{row}" for at, row in enumerate(self.pinned))
        return f"{_DOWN_OR_SCROLL * room}\x1b[{room}A{_SAVE_CURSOR}{rows}{_RESTORE_CURSOR}"

    def _send(self, text: str) -> None:
        with suppress(OSError):  # A window that has been closed is noticed at the next read.
            sys.stdout.flush()
            self._output.write_raw(text)
            self._output.flush()
