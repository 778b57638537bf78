"""A real pseudo-terminal for tests: pexpect runs the program, and pyte is its screen."""

import os
import sys
import termios
import time
from pathlib import Path

import pexpect
import pyte

ROOT = Path(__file__).parents[2]
ENTER, TAB, UP, LEFT, CTRL_C, CTRL_D = "\r", "\t", "\x1b[A", "\x1b[D", "\x03", "\x04"
DOWN = "\x1b[B"
_NOT_PASSED = ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "COLUMNS", "LINES")


def wait_until_reading(pid):
    """Wait until a process that has just prompted is asleep, where the system tells that.

    Python overlooks a signal that comes in the instant before a read, until that read returns.
    """
    stat, deadline = Path(f"/proc/{pid}/stat"), time.monotonic() + 30
    while stat.exists() and stat.read_text().rpartition(")")[2].split()[0] != "S":
        assert time.monotonic() < deadline, "It never waits for input."
        time.sleep(0.002)


class _Screen(pyte.HistoryScreen):
    """Without paging, for which pyte would slow down every look at an attribute."""

    __getattribute__ = object.__getattribute__


class Terminal:
    """Runs `python ARGS...`. Use it in a `with`. Like many terminals, it answers no queries."""

    def __init__(self, *args, columns=100, rows=30, env=None, cwd=None):
        self._screen = _Screen(columns, rows, history=100_000)
        self._stream = pyte.ByteStream(self._screen)
        self.raw = b""
        self._lines = None
        inherited = {name: value for name, value in os.environ.items() if name not in _NOT_PASSED}
        settings = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "PYTHONPATH": str(ROOT)}
        self.child = pexpect.spawn(
            sys.executable,
            [str(arg) for arg in args],
            dimensions=(rows, columns),
            env={**inherited, **settings, **(env or {})},
            cwd=cwd,
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.child.close(force=True)

    @property
    def lines(self):
        """The rows on the screen, without trailing spaces."""
        if self._lines is None:
            rows = range(self._screen.lines)
            self._lines = [self._text_of(self._screen.buffer[y]) for y in rows]
        return self._lines

    @property
    def screen(self):
        """The text on the screen."""
        return "\n".join(self.lines).rstrip()

    @property
    def scrollback(self):
        """The text that has scrolled off the top."""
        return "\n".join(map(self._text_of, self._screen.history.top))

    def _text_of(self, row):
        width = min(max(row, default=-1) + 1, self._screen.columns)
        return "".join([row[x].data for x in range(width)]).rstrip()

    @property
    def cursor_line(self):
        """The row that the cursor is on."""
        return self.lines[self._screen.cursor.y]

    @property
    def modes_are_normal(self):
        """Whether the terminal echoes and edits lines, as a shell expects to find it."""
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        return termios.tcgetattr(self.child.child_fd)[3] & wanted == wanted

    @property
    def cells(self):
        """The rows on the screen, as cells with `.data`, `.fg`, `.bold`..."""
        rows, columns = range(self._screen.lines), range(self._screen.columns)
        return [[self._screen.buffer[y][x] for x in columns] for y in rows]

    def cell(self, text):
        """The first cell of the lowest `text` on the screen, with `.fg`, `.bg`, `.bold`..."""
        self.wait_until(lambda: any(text in line for line in self.lines))  # It may be redrawing.
        row = max(index for index, line in enumerate(self.lines) if text in line)
        return self._screen.buffer[row][self.lines[row].index(text)]

    def send(self, keys):
        """Press keys."""
        self.child.send(keys)

    def send_line(self, line=""):
        """Type a line and press Enter."""
        self.send(line + ENTER)

    def resize(self, columns, rows):
        """Change the size of the window."""
        self._screen.resize(rows, columns)
        self._lines = None
        self.child.setwinsize(rows, columns)

    def wait_for(self, text, timeout=30):
        """Read output until `text` is on the screen."""
        self.wait_until(lambda: text in self.screen, timeout, repr(text))

    def wait_for_prompt(self, timeout=30):
        """Read output until the cursor stands at an empty prompt."""
        self.wait_until(lambda: self.cursor_line == ">", timeout, "the prompt")

    def wait_until(self, condition, timeout=30, what="the condition"):
        """Read output until `condition()` holds; fail with the screen if it never does."""
        deadline = time.monotonic() + timeout
        while not condition():
            running = self._read()
            if not running or time.monotonic() > deadline:
                assert condition(), f"Waited in vain for {what}. The screen:\n{self.screen}"

    def wait_for_exit(self, timeout=30):
        """Read all output, and give the exit status, or minus the signal that killed it."""
        self.wait_until(lambda: not self._read(), timeout, "the program to end")
        status = self.child.wait()
        return -self.child.signalstatus if status is None else status

    def _read(self):
        """Take in what has been written; say whether there may be more."""
        try:
            data = self.child.read_nonblocking(1 << 16, timeout=0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        self._lines = None
        return True
