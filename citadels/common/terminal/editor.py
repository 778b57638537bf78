"""The line editor and the menu, built from prompt_toolkit's buffer, history and completion menu.

`PromptSession` shows its toolbar only after asking the terminal for the cursor's position, and
completes in the background, where keys typed ahead overtake it. In its `choice` prompt, `j` means
Down and a digit selects by position, so "3" would choose 4 players.
"""

import asyncio
from textwrap import fill

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, FilterOrBool, has_completions, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import get_typeahead
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.menus import MultiColumnCompletionMenuControl
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, Output

from citadels.common.terminal import prompt
from citadels.common.terminal.completion import common_start, fitting_lines
from citadels.common.text import safe
from citadels.common.wizard import WizardStep
from citadels.common.wording import Text


class LineEditor:
    """An application that edits one line at each run, with a history of the earlier ones."""

    def __init__(self, keys: Input, screen: Output, complete: prompt.Completer) -> None:
        self.status = ""
        self.start = Document()  # What the next line begins with.
        self._complete = complete
        self._buffer = Buffer(multiline=False, on_text_changed=self._on_change)
        line = BufferControl(self._buffer, input_processors=[BeforeInput(prompt.MARK)])
        completions = MultiColumnCompletionMenuControl(suggested_max_column_width=prompt.MAX_LINE)
        status = FormattedTextControl(lambda: [("reverse", self._status_text())])
        rows = [
            Window(line, wrap_lines=True, dont_extend_height=True),
            ConditionalContainer(
                Window(completions, height=Dimension(max=8), dont_extend_height=True),
                has_completions & ~is_done,
            ),
            ConditionalContainer(
                Window(status, height=Dimension(max=2), wrap_lines=True, dont_extend_height=True),
                Condition(lambda: bool(self.status)) & ~is_done,
            ),
        ]
        self.application: Application[str] = Application(
            Layout(HSplit(rows)),
            key_bindings=self._bindings(),
            color_depth=ColorDepth.MONOCHROME,
            input=keys,
            output=screen,
            min_redraw_interval=0.02,
        )

    def prepare(self) -> None:
        """Begin a run. Call this from inside the application's event loop."""
        self.application.erase_when_done = False
        self._buffer.reset(self.start)
        # History loads in a background task, which an Up key typed ahead must not overtake.
        self._buffer.load_history_if_not_yet_loaded()
        typed_ahead = get_typeahead(self.application.input)
        asyncio.get_running_loop().call_soon(self._process, typed_ahead)

    def interrupt(self) -> None:
        """End this run and erase it. The next run goes on with the half-typed line."""
        self.start, self.application.erase_when_done = self._buffer.document, True
        self.application.exit(exception=InterruptedError())

    def _process(self, presses: list[KeyPress]) -> None:
        self.application.key_processor.feed_multiple(presses, first=True)
        self.application.key_processor.process_keys()

    def _on_change(self, buffer: Buffer) -> None:
        # One character past the limit is enough to refuse the line.
        text = safe(buffer.text[: prompt.MAX_LINE + 1])
        if text != buffer.text:
            buffer.document = Document(text, min(buffer.cursor_position, len(text)))

    def _bindings(self) -> KeyBindings:
        bindings = _exit_bindings(Condition(lambda: not self._buffer.text))
        bindings.add("enter")(self._accept)
        bindings.add("tab")(self._tab)
        bindings.add(Keys.BracketedPaste)(_paste)
        bindings.add(Keys.Any)(self._insert)
        # Eager, or the completion menu would take these keys.
        bindings.add("left", eager=True)(lambda _event: self._buffer.cursor_left())
        bindings.add("right", eager=True)(lambda _event: self._buffer.cursor_right())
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

    def _tab(self, _event: KeyPressEvent) -> None:
        """Complete the common prefix and list the completions; then cycle through them."""
        buffer = self._buffer
        if state := buffer.complete_state:
            index = 0 if state.complete_index is None else state.complete_index + 1
            buffer.go_to_completion(index % len(state.completions))
            return
        typed = buffer.document.text_before_cursor
        if not (lines := fitting_lines(typed, self._complete(typed))):
            return
        prefix = common_start(lines)
        buffer.document = Document(prefix + buffer.document.text_after_cursor, len(prefix))
        if len(lines) > 1:
            word = max(prefix.rfind(" "), prefix.rfind("/")) + 1
            # Two spaces between columns, as a name may hold one.
            completions = [
                Completion(line, -len(prefix), f"{line[word:].strip()} ") for line in lines
            ]
            buffer.complete_state = CompletionState(buffer.document, completions)
            if prefix in lines:  # So that the next Tab changes the line.
                buffer.go_to_completion(lines.index(prefix))

    def _status_text(self) -> str:
        width = self.application.output.get_size().columns
        return self.status if len(self.status) <= width else fill(self.status, width)


def menu(step: WizardStep, offered: str, keys: Input, screen: Output) -> Application[str | None]:
    """Make an application that gives the value of the answer chosen, or None to go back."""
    values = list(step.answers)
    at, width = values.index(offered), max(map(len, values))

    def text() -> StyleAndTextTuples:
        rows: StyleAndTextTuples = [("bold", f"{step.question}\n")]
        for place, (value, note) in enumerate(step.answers.items()):
            row = f"{'>' if place == at else ' '} {value:<{width}} "
            rows += [("reverse" if place == at else "", row), ("", f" {note}\n")]
        return [*rows, ("", str(Text("Up and Down choose, Enter goes on, and Left goes back.")))]

    def go_to(place: int) -> None:
        nonlocal at
        at = place % len(values)

    def jump(event: KeyPressEvent) -> None:
        onward = [*range(at + 1, len(values)), *range(at + 1)]
        go_to(next((n for n in onward if values[n].lower().startswith(event.data.lower())), at))

    bindings = _exit_bindings(True)
    bindings.add(Keys.Any)(jump)
    bindings.add("up")(lambda _event: go_to(at - 1))
    bindings.add("down")(lambda _event: go_to(at + 1))
    for key in ("enter", "c-j", "right"):
        bindings.add(key)(lambda event: event.app.exit(result=values[at]))
    for key in ("left", "escape"):
        bindings.add(key, eager=True)(lambda event: event.app.exit(result=None))
    window = Window(FormattedTextControl(text), wrap_lines=True, always_hide_cursor=True)
    return Application(
        Layout(window), key_bindings=bindings, input=keys, output=screen, erase_when_done=True
    )


def _exit_bindings(ctrl_d_exits: FilterOrBool) -> KeyBindings:
    bindings = KeyBindings()
    bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt()))
    bindings.add("c-d", filter=ctrl_d_exits)(lambda event: event.app.exit(exception=EOFError()))
    bindings.add("c-z")(lambda event: event.app.suspend_to_background())
    return bindings


def _paste(event: KeyPressEvent) -> None:
    """Take pasted lines as if typed, so that each is a command of its own."""
    presses = []
    for line in event.data.splitlines(keepends=True):
        text = line.rstrip("\r\n")
        presses += [KeyPress(letter) for letter in safe(text[: prompt.MAX_LINE + 1])]
        if text != line:
            presses.append(KeyPress(Keys.Enter, "\r"))
    event.app.key_processor.feed_multiple(presses, first=True)
