"""The pager of a real terminal: output that scrolls, above rows pinned to the bottom.

The pinned rows lie below the cursor, and are erased before anything is written. So the output goes
into the terminal's own scrollback, and no mode is left to restore if the program is killed.
"""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from prompt_toolkit.output import Output

_SAVE_CURSOR, _RESTORE_CURSOR = "\x1b7", "\x1b8"
# In two steps, since tmux keeps in its scrollback whatever is erased from the top left corner.
_ERASE_BELOW: Final = f"{_SAVE_CURSOR}\x1b[C\x1b[J{_RESTORE_CURSOR}\x1b[K"
_DOWN_OR_SCROLL: Final = "\x1bD"
_SPARE_ROWS: Final = 2  # For the prompt, and for a status line or one more pinned row.


class Viewport:
    """Writes rows, and stops before any would scroll away unread.

    `wait_at_page_end` waits for a key, and returns False to show the rest without stops.
    """

    def __init__(self, output: Output, wait_at_page_end: Callable[[], bool]) -> None:
        self._output, self._wait_at_page_end = output, wait_at_page_end
        self.pinned: Sequence[str] = ()
        self._unread = 0
        self._paging = True

    def show(self, rows: Sequence[str]) -> None:
        """Write rows. Those that would fit on one page are kept together."""
        page: list[str] = []
        for at, row in enumerate(rows):
            room = max(self._output.get_size().rows - len(self.pinned) - _SPARE_ROWS, 1)
            needed = len(rows) if at == 0 and len(rows) <= room else 1
            if self._paging and self._unread + needed > room:
                self.write("".join(page))
                page, self._unread, self._paging = [], 0, self._wait_at_page_end()
            page.append(f"{row}\r\n")
            self._unread += 1
        self.write("".join(page))

    def count_as_read(self, *, resume_paging: bool = False) -> None:
        """Let all that is on the screen scroll away. `resume_paging` undoes a skip by `q`."""
        self._unread = 0
        self._paging |= resume_paging

    def write(self, text: str = "", *, over: bool = False) -> None:
        """Write at the cursor, or `over` its row, and draw the pinned rows again."""
        start = "\r" if over else ""
        self._send(start + _ERASE_BELOW + text + self._pinned_codes(0))

    def draw(self, rows_below: int) -> None:
        """Draw the pinned rows, once erased, leaving `rows_below` free under the cursor."""
        self._send(self._pinned_codes(rows_below))

    def erase(self, rows_below: int = 0) -> None:
        """Erase the pinned rows, but not the first `rows_below` under the cursor."""
        if self.pinned:
            self._send(f"{_SAVE_CURSOR}\x1b[{rows_below + 1}B\r\x1b[J{_RESTORE_CURSOR}")

    def _pinned_codes(self, rows_below: int) -> str:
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
