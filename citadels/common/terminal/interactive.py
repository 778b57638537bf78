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
from typing import Any, Final, TypeVar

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

T = TypeVar("T")

_MORE: Final = "More: Space or Enter goes on, and q skips to the end."
_MORE_SOON: Final = "More in a moment: Space goes on now, and q skips to the end."
_SKIPPING: Final = ("q", "Q", "\x1b", "\x04")
_SECONDS_A_PAGE: Final = 3.0
_POLL_SECONDS: Final = 0.02
_TYPING_GAP_SECONDS: Final = 0.3
_KEEP_TITLE, _RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"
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
        self._viewport = Viewport(self._screen, self._turn_page)
        self._layout: object = None  # The editor's shape when the pinned rows were last drawn.
        self._editor = self._new_editor()
        self._leave_editor: Callable[[Exception], None] | None = None
        self._message = self._title = ""
        self._has_news: Callable[[], bool] | None = None
        if keys is None:
            self.watch_for_suspension()  # First, while the modes are still the shell's.
        self._restore_modes = _hold_typing(self._keys.fileno())
        atexit.register(self.close)

    def read(self) -> str:
        line = self._run(self._editor.application)
        self._viewport.write()
        if len(line) > prompt.MAX_LINE:
            raise prompt.LineTooLongError
        return line

    def read_amid(self, has_news: Callable[[], bool], tell: Callable[[], bool]) -> str:
        """The line being typed makes way for the news, and comes back beneath it."""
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
            named = f"\x1b]2;{safe(title)}\x07"
            kept = named + _RESTORE_TITLE * (not title) if self._title else _KEEP_TITLE + named
            self._screen.write_raw(kept)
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
        self._fetch_pinned()
        if self.pins:
            self._viewport.write()

    def count_as_read(self) -> None:
        self._viewport.count_as_read()

    def choose(self, topic: WizardStep, offered: str) -> str | None:
        self._unpin()
        if topic.answers:
            answer = self._run(menu(topic, offered, self._keys, self._screen))
            self.show([] if answer is None else [f"{topic.question} {answer}"])
            return answer
        self.show([topic.question])
        editor = LineEditor(self._keys, self._screen, lambda _typed: ())
        editor.start = Document(safe(offered))
        return self._run(editor.application).strip()

    def pause(self, seconds: float) -> bool:
        """A lone key skips the pause and is used up; a command being typed skips it and is kept."""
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
        self._viewport.count_as_read(afresh=True)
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
        self._restore_modes()
        super().close()

    def _wiped(self) -> None:
        self._viewport.pinned = ()
        if self._leave_editor is not None:
            self._leave_editor(prompt.WipedError())
        elif self._message:
            self._screen.write(self._message)
            self._screen.flush()

    def _new_editor(self) -> LineEditor:
        editor = LineEditor(self._keys, self._screen, lambda typed: self.complete(typed))
        editor.application.before_render += self._make_way
        editor.application.after_render += self._pin_below
        return editor

    def _run(self, application: Application[T]) -> T:
        sys.stdout.flush()
        self.waits_at_a_page = True
        with ExitStack() as handlers:
            handlers.callback(self._viewport.count_as_read, afresh=True)

            def prepare() -> None:
                self._divert_signals(application, handlers)
                if self._has_news is not None:
                    application.create_background_task(self._await_news(self._has_news))

            return application.run(prepare, set_exception_handler=False, handle_sigint=False)

    async def _await_news(self, has_news: Callable[[], bool]) -> None:
        while True:
            await asyncio.sleep(prompt.NEWS_SECONDS)
            if has_news() and not self._editor.application.is_done:
                self._editor.step_aside()

    def _fetch_pinned(self) -> None:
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

    def _make_way(self, application: Application[str]) -> None:
        """Erase the pinned rows if the editor is about to grow into them, or to start afresh."""
        if application.renderer.last_rendered_screen is None:
            self._fetch_pinned()
        elif self._shape_of(application) == self._layout:
            return
        else:
            self._viewport.erase(_rows_below_cursor(application))
        self._layout = None

    def _pin_below(self, application: Application[str]) -> None:
        if self._layout is None and not application.is_done:
            self._layout = self._shape_of(application)
            self._viewport.draw(_rows_below_cursor(application))

    def _shape_of(self, application: Application[str]) -> object:
        rows, columns = size = self._screen.get_size()
        return size, application.layout.container.preferred_height(columns, rows).preferred

    def _turn_page(self) -> bool:
        if self._editor.start.text:  # The next key belongs to a line that has made way.
            return False
        if waiting := get_typeahead(self._keys):  # Whoever types ahead is not reading.
            store_typeahead(self._keys, waiting)
            return False
        label = f"\x1b[7m {_MORE if self.waits_at_a_page else _MORE_SOON} \x1b[m"
        deadline = time.monotonic() + (math.inf if self.waits_at_a_page else _SECONDS_A_PAGE)
        presses: list[KeyPress] = []
        size = None
        try:
            while not presses and time.monotonic() < deadline:
                if size != (size := self._screen.get_size()):
                    self._fetch_pinned()
                    self._viewport.write(label, over=True)
                presses = self._await_key(_TYPING_GAP_SECONDS)
        finally:
            self._viewport.write(over=True)
        keys = [press.data for press in presses if press.data != " "]
        return len(keys) <= 1 and not any(key in _SKIPPING for key in keys)

    def _await_key(self, seconds: float) -> list[KeyPress]:
        """Wait for a key, and use it up unless it starts a command."""
        if waiting := get_typeahead(self._keys):
            store_typeahead(self._keys, waiting)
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

    def _divert_signals(self, application: Application[T], handlers: ExitStack) -> None:
        """Make signals end the editor in good order: raised inside its loop, they leave a mess."""
        loop = asyncio.get_running_loop()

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


def _rows_below_cursor(application: Application[str]) -> int:
    drawn = application.renderer.last_rendered_screen
    if drawn is None:
        return 0
    return drawn.height - 1 - drawn.get_cursor_position(application.layout.current_window).y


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
