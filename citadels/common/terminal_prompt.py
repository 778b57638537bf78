"""The prompt in a real terminal: editing, pauses and hand-overs, on prompt_toolkit."""

from __future__ import annotations

import asyncio
import atexit
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any, Final

from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from citadels.common.exits import STOP_SIGNALS, note_stop, stop_exception
from citadels.common.line_editor import LineEditor
from citadels.common.prompt import MAX_LINE, LineTooLongError, Prompt, WipedError
from citadels.common.text import safe

_POLL_SECONDS: Final = 0.02
_TYPING_GAP_SECONDS: Final = 0.3
_ENTER: Final = (Keys.ControlM, Keys.ControlJ)


class TerminalPrompt(Prompt):
    """A prompt with line editing, history, Tab completion and a status line. It uses no colour."""

    wipe = "\x1b[H\x1b[2J\x1b[3J"  # The screen and its scrollback.

    def __init__(self, keys: Input | None = None, screen: Output | None = None) -> None:
        super().__init__(terminal=True)
        self._keys = keys or create_input()
        self._screen = screen or create_output()
        if isinstance(self._screen, Vt100_Output):
            self._screen.enable_cpr = False
        self._editor = self._new_editor()
        self._leave_editor: Callable[[Exception], None] | None = None
        self._message = ""
        if keys is None:
            self.watch_for_suspension()  # First, while the modes are still the shell's.
        self._restore_modes = _hold_typing(self._keys.fileno())
        atexit.register(self.close)

    def read(self) -> str:
        sys.stdout.flush()
        self._editor.status = safe(self.status())
        with ExitStack() as handlers:
            line = self._editor.application.run(
                pre_run=lambda: self._divert_signals(handlers),
                set_exception_handler=False,
                handle_sigint=False,
            )
        if len(line) > MAX_LINE:
            raise LineTooLongError
        return line

    def pause(self, seconds: float) -> bool:
        """A lone key skips the pause and is used up; a command being typed skips it and is kept."""
        sys.stdout.flush()
        if waiting := get_typeahead(self._keys):
            store_typeahead(self._keys, waiting)
            return True
        presses = self._wait_for_keys(seconds)
        if len(presses) == 1 and presses[0].data.isalnum():
            presses += self._wait_for_keys(_TYPING_GAP_SECONDS)
        typing = len(presses) > 1 and any(press.data.isalnum() for press in presses)
        if typing or any(press.key == Keys.ControlD for press in presses):
            store_typeahead(self._keys, presses)
        return bool(presses)

    def wait_for_enter(self, message: str) -> None:
        """Keys pressed before the message do not count, or a stray Enter would show a secret."""
        get_typeahead(self._keys)
        while self._wait_for_keys(0):
            pass
        self._message = f"{message} "
        print(self._message, end="", flush=True)
        while True:
            presses = self._wait_for_keys(60)
            for index, press in enumerate(presses):
                if press.key == Keys.ControlD:
                    raise EOFError
                if press.key in _ENTER:
                    store_typeahead(self._keys, presses[index + 1 :])
                    self._message = ""
                    print()
                    return

    def clear(self) -> None:
        sys.stdout.flush()
        self._screen.write_raw(self.wipe)
        self._screen.flush()
        # A new editor has no history, and no text that was cut for pasting back.
        self._editor = self._new_editor()

    def close(self) -> None:
        atexit.unregister(self.close)
        self._restore_modes()
        super().close()

    def _wiped(self) -> None:
        if self._leave_editor is not None:
            self._leave_editor(WipedError())
        elif self._message:
            self._screen.write(self._message)
            self._screen.flush()

    def _new_editor(self) -> LineEditor:
        return LineEditor(self._keys, self._screen, lambda typed: self.complete(typed))

    def _wait_for_keys(self, seconds: float) -> list[KeyPress]:
        deadline = time.monotonic() + seconds
        with self._keys.raw_mode():
            while not (presses := self._keys.read_keys() or self._keys.flush_keys()):
                if self._keys.closed:
                    raise EOFError
                if time.monotonic() >= deadline:
                    break
                time.sleep(_POLL_SECONDS)
        if any(press.key == Keys.ControlC for press in presses):
            raise KeyboardInterrupt
        if hasattr(signal, "SIGTSTP") and any(press.key == Keys.ControlZ for press in presses):
            os.killpg(0, signal.SIGTSTP)
            return []
        return presses

    def _divert_signals(self, handlers: ExitStack) -> None:
        """Make signals end the editor in good order: raised inside its loop, they leave a mess."""
        loop = asyncio.get_running_loop()
        application = self._editor.application

        def leave(cause: Exception) -> None:
            if application.future is not None and not application.is_done:
                application.exit(exception=cause)

        def leave_soon(cause: Exception) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(leave, cause)

        def on_signal(number: int, _frame: object) -> None:
            note_stop(number)
            handlers.callback(_raise, stop_exception(number))
            leave_soon(EOFError())

        self._leave_editor = leave_soon
        handlers.callback(setattr, self, "_leave_editor", None)
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                handlers.callback(signal.signal, number, signal.signal(number, on_signal))


def _raise(exception: BaseException) -> None:
    raise exception


def _hold_typing(descriptor: int) -> Callable[[], None]:
    """Keep keys typed between prompts unechoed and unedited; give the way to undo that."""
    if sys.platform == "win32":  # pragma: no cover
        return lambda: None
    import termios

    def set_modes(modes: list[Any]) -> None:
        with suppress(termios.error):
            termios.tcsetattr(descriptor, termios.TCSANOW, modes)

    try:
        found = termios.tcgetattr(descriptor)
    except termios.error:
        return lambda: None
    held = termios.tcgetattr(descriptor)
    held[3] &= ~(termios.ECHO | termios.ICANON)
    held[6][termios.VMIN], held[6][termios.VTIME] = 1, 0
    set_modes(held)
    return lambda: set_modes(found)
