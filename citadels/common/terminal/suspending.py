"""Ctrl-Z: restores the shell's terminal modes, and wipes the secrets from a shared screen."""

import os
import select
import signal
import sys
import termios
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from citadels.common.exits import stop_is_pending
from citadels.common.wording import Text


class Suspension:
    """Handles SIGTSTP until it is closed.

    A signal may come in the middle of a `print`, so this bypasses Python's buffered streams.
    """

    def __init__(self, keeper: Callable[[], str], wipe: str, on_wiped: Callable[[], None]) -> None:
        """`keeper` names the one person who may see the screen, if others may not."""
        self._keeper, self._wipe, self._on_wiped = keeper, wipe, on_wiped
        self._shell_modes = termios.tcgetattr(0)
        self._previous = signal.getsignal(signal.SIGTSTP)
        if self._previous != signal.SIG_IGN:
            signal.signal(signal.SIGTSTP, self._suspend)

    def close(self) -> None:
        """Restore the previous signal handler."""
        signal.signal(signal.SIGTSTP, self._previous)

    def _suspend(self, _number: int, _frame: object) -> None:
        keeper = self._keeper()
        with suppress(OSError, termios.error):
            own_modes = termios.tcgetattr(0)
            self._stop(wiping=bool(keeper))
            while keeper and not self._wait_for_enter(keeper):
                self._stop(wiping=True)
            termios.tcsetattr(0, termios.TCSANOW, own_modes)
        if keeper:
            self._on_wiped()

    def _stop(self, *, wiping: bool) -> None:
        if wiping:
            os.write(1, self._wipe.encode())
        termios.tcsetattr(0, termios.TCSANOW, self._shell_modes)
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        try:
            signal.raise_signal(signal.SIGTSTP)
        finally:
            signal.signal(signal.SIGTSTP, self._suspend)
            if stop_is_pending():  # After `kill %1`, it must be able to end in the background.
                signal.signal(signal.SIGTTOU, signal.SIG_IGN)

    def _wait_for_enter(self, keeper: str) -> bool:
        """Wait for Enter, as anyone may have typed `fg`. False means another Ctrl-Z."""
        modes: list[Any] = termios.tcgetattr(0)
        modes[3] &= ~(termios.ECHO | termios.ICANON | termios.ISIG)
        modes[6][termios.VMIN], modes[6][termios.VTIME] = 1, 0
        termios.tcsetattr(0, termios.TCSAFLUSH, modes)
        message = Text("Pass the keyboard to {name}, then press Enter.", name=keeper)
        os.write(1, f"{message}\n".encode(sys.stdout.encoding, "replace"))
        while not stop_is_pending():
            key = os.read(0, 1) if select.select([0], [], [], 0.1)[0] else None
            if key in (b"\x03", b"\x04"):
                termios.tcsetattr(0, termios.TCSANOW, self._shell_modes)
                signal.raise_signal(signal.SIGINT)
            elif key in (b"\r", b"\n", b"", b"\x1a"):
                return key != b"\x1a"
        return True
