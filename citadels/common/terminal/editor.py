"""The prompt in a real terminal, on prompt_toolkit: the line editor, pauses and hand-overs.

prompt_toolkit's own prompt shows its toolbar only in terminals that report the cursor's position,
and completes in the background, where keys typed ahead overtake it. This one needs neither.
"""

from __future__ import annotations

import asyncio
import atexit
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from textwrap import fill
from typing import Any, Final

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, is_done
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from citadels.common.exits import STOP_SIGNALS, note_stop, stop_exception
from citadels.common.terminal import prompt
from citadels.common.terminal.completion import common_start, fitting_lines
from citadels.common.text import safe

_POLL_SECONDS: Final = 0.02
_TYPING_GAP_SECONDS: Final = 0.3
_ENTER: Final = (Keys.ControlM, Keys.ControlJ)


class TerminalPrompt(prompt.Prompt):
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
        if len(line) > prompt.MAX_LINE:
            raise prompt.LineTooLongError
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
            self._leave_editor(prompt.WipedError())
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


_CHOICES_SHOWN = 24


class LineEditor:
    """An application that edits one line at each run, and remembers the earlier ones."""

    def __init__(self, keys: Input, screen: Output, complete: prompt.Completer) -> None:
        self.status = ""
        self._complete = complete
        self._choices: list[str] = []
        self._buffer = Buffer(
            history=InMemoryHistory(), multiline=False, on_text_changed=self._on_change
        )
        control = BufferControl(self._buffer, input_processors=[BeforeInput(prompt.MARK)])
        rows = [
            Window(control, wrap_lines=True, dont_extend_height=True),
            _note(self._choices_text, style="", most_lines=8),
            _note(self._status_text, style="reverse", most_lines=2),
        ]
        self.application: Application[str] = Application(
            Layout(HSplit(rows)),
            key_bindings=self._bindings(),
            input=keys,
            output=screen,
            min_redraw_interval=0.02,
        )
        self.application.on_reset += lambda _application: self._reset()

    def _reset(self) -> None:
        self._choices = []
        self._buffer.reset()
        # Not left to the background task, which an arrow key typed ahead would overtake.
        self._earlier = [*self._buffer.history.get_strings(), ""]
        self._recalled = len(self._earlier) - 1

    def _on_change(self, buffer: Buffer) -> None:
        self._choices = []
        # One character past the limit is enough to refuse the line.
        text = safe(buffer.text[: prompt.MAX_LINE + 1])
        if text != buffer.text:
            buffer.document = Document(text, min(buffer.cursor_position, len(text)))

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        empty = Condition(lambda: not self._buffer.text)
        bindings.add("enter")(self._accept)
        bindings.add("tab")(self._tab)
        bindings.add(Keys.BracketedPaste)(_paste)
        bindings.add(Keys.Any)(self._insert)
        for key, step in (("up", -1), ("c-p", -1), ("down", 1), ("c-n", 1)):
            bindings.add(key)(self._recaller(step))
        bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt()))
        bindings.add("c-d", filter=empty)(lambda event: event.app.exit(exception=EOFError()))
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        return bindings

    def _insert(self, event: KeyPressEvent) -> None:
        """Insert a whole burst of letters at once: key by key, a long one takes seconds."""
        letters = [event.data] if len(event.data) == 1 else []
        waiting = event.key_processor.input_queue
        while waiting and not isinstance(waiting[0].key, Keys):
            letters.append(waiting.popleft().data)
        if len(self._buffer.text) <= prompt.MAX_LINE:
            self._buffer.insert_text("".join(letters))

    def _accept(self, event: KeyPressEvent) -> None:
        if self._buffer.text.strip():
            self._buffer.append_to_history()
        event.app.exit(result=self._buffer.text)

    def _recaller(self, step: int) -> Callable[[KeyPressEvent], None]:
        def recall(_event: KeyPressEvent) -> None:
            self._earlier[self._recalled] = self._buffer.text
            self._recalled = max(0, min(self._recalled + step, len(self._earlier) - 1))
            self._buffer.document = Document(self._earlier[self._recalled])

        return recall

    def _tab(self, _event: KeyPressEvent) -> None:
        """Complete as far as all choices agree, and list them; then step through them."""
        typed = self._buffer.document.text_before_cursor
        choices = self._choices
        if choices:
            line = choices[(choices.index(typed) + 1) % len(choices) if typed in choices else 0]
        elif choices := fitting_lines(typed, self._complete(typed)):
            line = common_start(choices)
        else:
            return
        self._buffer.document = Document(line + self._buffer.document.text_after_cursor, len(line))
        self._choices = choices if len(choices) > 1 else []

    def _status_text(self) -> str:
        width = self.application.output.get_size().columns
        return self.status if len(self.status) <= width else fill(self.status, width)

    def _choices_text(self) -> str:
        if not self._choices:
            return ""
        shared = common_start(self._choices)
        skipped = max(shared.rfind(" "), shared.rfind("/")) + 1
        words = [line[skipped:].strip() for line in self._choices[:_CHOICES_SHOWN]]
        if len(self._choices) > _CHOICES_SHOWN:
            words.append(f"({len(self._choices) - _CHOICES_SHOWN} more)")
        width = self.application.output.get_size().columns
        lines = words[:1]
        for word in words[1:]:
            if len(lines[-1]) + len(word) + 3 < width:
                lines[-1] += f"   {word}"
            else:
                lines.append(word)
        return "\n".join(lines)


def _note(text: Callable[[], str], style: str, most_lines: int) -> ConditionalContainer:
    """Make a row beneath the line, which goes when it is empty or the line is entered."""
    window = Window(
        FormattedTextControl(lambda: [(style, text())]),
        height=Dimension(max=most_lines),
        wrap_lines=True,
        dont_extend_height=True,
    )
    return ConditionalContainer(window, Condition(lambda: bool(text())) & ~is_done)


def _paste(event: KeyPressEvent) -> None:
    """Take pasted lines as if typed, so that each is a command of its own."""
    presses = []
    for line in event.data.splitlines(keepends=True):
        text = line.rstrip("\r\n")
        presses += [KeyPress(letter) for letter in safe(text[: prompt.MAX_LINE + 1])]
        if text != line:
            presses.append(KeyPress(Keys.Enter, "\r"))
    event.app.key_processor.feed_multiple(presses, first=True)
