"""The prompt in a real terminal: lines, menus, pauses, pages and hand-overs."""

import asyncio
import atexit
import math
import os
import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from textwrap import wrap
from typing import Final, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.document import Document
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from citadels.common.exits import STOP_SIGNALS, note_stop, stop_exception
from citadels.common.terminal import prompt
from citadels.common.terminal.editor import LineEditor, menu
from citadels.common.terminal.viewport import Viewport
from citadels.common.text import safe
from citadels.common.wizard import WizardStep
from citadels.common.wording import Text

T = TypeVar("T")

_MORE: Final = Text("More: Space or Enter goes on, and q skips to the end.")
_MORE_SOON: Final = Text("More in a moment: Space goes on now, and q skips to the end.")
_SKIP_KEYS: Final = ("q", "Q", "\x1b", "\x04")
_SECONDS_PER_PAGE: Final = 3.0
_POLL_SECONDS: Final = 0.02
_TYPING_GAP_SECONDS: Final = 0.3
_PUSH_TITLE, _POP_TITLE = "\x1b[22;2t", "\x1b[23;2t"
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
        # An old Windows console knows no escape codes.
        self.pins = isinstance(getattr(self._screen, "vt100_output", self._screen), Vt100_Output)
        self._viewport = Viewport(self._screen, self._wait_at_page_end)
        self._layout: object = None  # The editor's shape when the pinned rows were last drawn.
        self._editor = self._new_editor()
        self._exit_editor: Callable[[Exception], None] | None = None
        self._message = self._title = ""
        self._has_news: Callable[[], bool] | None = None
        if keys is None:
            self.watch_for_suspension()  # First, while the modes are still the shell's.
        self._disable_echo()
        atexit.register(self.close)

    def read(self) -> str:
        line = self._run(self._editor.application, self._editor.prepare)
        self._viewport.write()
        if len(line) > prompt.MAX_LINE:
            raise prompt.LineTooLongError
        return line

    def read_amid(self, has_news: Callable[[], bool], tell: Callable[[], bool]) -> str:
        """The half-typed line is erased for the news, and then drawn again beneath it."""
        self._has_news = has_news
        try:
            while True:
                with suppress(InterruptedError):
                    return self.read()
                tell()
        finally:
            self._has_news, self._editor.start = None, Document()

    def read_secret(self, question: str) -> str:
        from prompt_toolkit import PromptSession

        session: PromptSession[str] = PromptSession(input=self._keys, output=self._screen)
        return session.prompt(question, is_password=True)

    def set_title(self, title: str) -> None:
        if self.pins and title != self._title:
            push = "" if self._title else _PUSH_TITLE
            pop = "" if title else _POP_TITLE
            self._screen.write_raw(f"{push}\x1b]2;{safe(title)}\x07{pop}")
            self._screen.flush()
            self._title = title

    def ring(self) -> None:
        self._screen.bell()

    def show(self, rows: Sequence[str]) -> None:
        if self.pins:
            self._viewport.show(rows)
        else:
            super().show(rows)

    def repin(self) -> None:
        self._update_pinned()
        if self.pins:
            self._viewport.write()

    def count_as_read(self) -> None:
        self._viewport.count_as_read()

    def choose(self, step: WizardStep, offered: str) -> str | None:
        self._unpin()
        if step.answers:
            answer = self._run(menu(step, offered, self._keys, self._screen))
            self.show([] if answer is None else [f"{step.question} {answer}"])
            return answer
        self.show([str(step.question)])
        editor = LineEditor(self._keys, self._screen, lambda _typed: ())
        editor.start = Document(safe(offered))
        return self._run(editor.application, editor.prepare).strip()

    def pause(self, seconds: float) -> bool:
        """Any key ends the pause. A lone key is consumed, and a command being typed is kept."""
        self.repin()
        cut_short = bool(self._await_key(seconds))
        self._viewport.count_as_read()
        return cut_short

    def wait_for_enter(self, message: str) -> None:
        """Keys pressed before the message do not count, or a stray Enter would show a secret."""
        get_typeahead(self._keys)
        while self._wait_for_keys(0):
            pass
        self._message = f"{message} "
        print(self._message, end="", flush=True)
        self._viewport.count_as_read(resume_paging=True)
        while True:
            presses = self._wait_for_keys(60)
            for index, press in enumerate(presses):
                if press.key == Keys.ControlD:
                    raise EOFError
                if press.key in _ENTER:
                    store_typeahead(self._keys, presses[index + 1 :])
                    self._message = ""
                    self.show([""])
                    return

    def clear(self) -> None:
        self._unpin()
        self._viewport.count_as_read()
        self._screen.write_raw(self.wipe)
        self._screen.flush()
        # A new editor has no history, and no text that was cut for pasting back.
        self._editor = self._new_editor()

    def close(self) -> None:
        atexit.unregister(self.close)
        with suppress(OSError, ValueError):
            self._unpin()
        super().close()

    def _disable_echo(self) -> None:
        """Turn off echo and line buffering between prompts, until `close`."""
        if sys.platform != "win32":
            import termios
            import tty

            descriptor = self._keys.fileno()
            with suppress(termios.error):
                modes = termios.tcgetattr(descriptor)
                self._undo_at_close.enter_context(suppress(termios.error))  # If it has hung up.
                self._undo_at_close.callback(termios.tcsetattr, descriptor, termios.TCSANOW, modes)
                tty.setcbreak(descriptor, termios.TCSANOW)

    def _wiped(self) -> None:
        self._viewport.pinned = ()
        if self._exit_editor is not None:
            self._exit_editor(prompt.WipedError())
        elif self._message:
            self._screen.write(self._message)
            self._screen.flush()

    def _new_editor(self) -> LineEditor:
        editor = LineEditor(self._keys, self._screen, lambda typed: self.complete(typed))
        editor.application.before_render += self._erase_pinned_if_needed
        editor.application.after_render += self._draw_pinned_if_needed
        return editor

    def _run(self, application: Application[T], pre_run: Callable[[], None] = lambda: None) -> T:
        sys.stdout.flush()
        self.waits_at_a_page = True
        with ExitStack() as handlers:
            handlers.callback(self._viewport.count_as_read, resume_paging=True)

            def prepare() -> None:
                pre_run()
                self._exit_on_signals(application, handlers)
                if self._has_news is not None:
                    application.create_background_task(self._await_news(self._has_news))

            return application.run(prepare, set_exception_handler=False, handle_sigint=False)

    async def _await_news(self, has_news: Callable[[], bool]) -> None:
        while True:
            await asyncio.sleep(prompt.NEWS_SECONDS)
            if has_news() and not self._editor.application.is_done:
                self._editor.interrupt()

    def _update_pinned(self) -> None:
        """The status line goes beneath the pinned rows, or else beneath the editor."""
        rows, status = self.pinned() if self.pins else [], safe(self.status())
        width = self._screen.get_size().columns
        bar = [f"\x1b[7m{row}\x1b[m" for row in wrap(status, width, drop_whitespace=False)[:1]]
        self._viewport.pinned = [*rows, *bar] if rows else ()
        self._editor.status = "" if rows else status

    def _unpin(self) -> None:
        sys.stdout.flush()
        if self._viewport.pinned:
            self._viewport.pinned = ()
            self._viewport.write()

    def _erase_pinned_if_needed(self, application: Application[str]) -> None:
        """Erase the pinned rows if the editor is about to grow into them, or to be redrawn."""
        if application.renderer.last_rendered_screen is None:
            self._update_pinned()
        elif self._shape_of(application) == self._layout:
            return
        else:
            self._viewport.erase(_rows_below_cursor(application))
        self._layout = None

    def _draw_pinned_if_needed(self, application: Application[str]) -> None:
        if self._layout is None and not application.is_done:
            self._layout = self._shape_of(application)
            self._viewport.draw(_rows_below_cursor(application))

    def _shape_of(self, application: Application[str]) -> object:
        rows, columns = size = self._screen.get_size()
        return size, application.layout.container.preferred_height(columns, rows).preferred

    def _wait_at_page_end(self) -> bool:
        # The next key belongs to a half-typed line, and whoever types ahead is not reading.
        if self._editor.start.text or self._typed_ahead():
            return False
        label = f"\x1b[7m {_MORE if self.waits_at_a_page else _MORE_SOON} \x1b[m"
        deadline = time.monotonic() + (math.inf if self.waits_at_a_page else _SECONDS_PER_PAGE)
        presses: list[KeyPress] = []
        size = None
        try:
            while not presses and time.monotonic() < deadline:
                if size != (size := self._screen.get_size()):
                    self._update_pinned()
                    self._viewport.write(label, over=True)
                presses = self._await_key(_TYPING_GAP_SECONDS)
        finally:
            self._viewport.write(over=True)
        keys = [press.data for press in presses if press.data != " "]
        return len(keys) <= 1 and not any(key in _SKIP_KEYS for key in keys)

    def _typed_ahead(self) -> list[KeyPress]:
        store_typeahead(self._keys, waiting := get_typeahead(self._keys))
        return waiting

    def _await_key(self, seconds: float) -> list[KeyPress]:
        """Wait for a key, and consume it unless it starts a command."""
        if waiting := self._typed_ahead():
            return waiting
        presses = self._wait_for_keys(seconds)
        if len(presses) == 1 and presses[0].data.isalnum():
            presses += self._wait_for_keys(_TYPING_GAP_SECONDS)
        typing = len(presses) > 1 and any(press.data.isalnum() for press in presses)
        if typing or any(press.key == Keys.ControlD for press in presses):
            store_typeahead(self._keys, presses)
        return presses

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
            self._viewport.erase()
            os.killpg(0, signal.SIGTSTP)
            return []
        return presses

    def _exit_on_signals(self, application: Application[T], handlers: ExitStack) -> None:
        """Make signals exit the editor. Raised inside its event loop, they would skip clean-up."""
        loop = asyncio.get_running_loop()

        def exit_now(cause: Exception) -> None:
            if application.future is not None and not application.is_done:
                application.exit(exception=cause)

        def exit_soon(cause: Exception) -> None:
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(exit_now, cause)

        def on_signal(number: int, _frame: object) -> None:
            note_stop(number)
            handlers.callback(_raise, stop_exception(number))
            exit_soon(EOFError())

        self._exit_editor = exit_soon
        handlers.callback(setattr, self, "_exit_editor", None)
        for number in STOP_SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:
                handlers.callback(signal.signal, number, signal.signal(number, on_signal))


def _rows_below_cursor(application: Application[str]) -> int:
    drawn = application.renderer.last_rendered_screen
    if drawn is None:
        return 0
    return drawn.height - 1 - drawn.get_cursor_position(application.layout.current_window).y


def _raise(exception: BaseException) -> None:
    raise exception
