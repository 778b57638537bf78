"""The line editor and the menu, on prompt_toolkit.

prompt_toolkit's own prompt shows its toolbar only in terminals that report the cursor's position,
and completes in the background, where keys typed ahead overtake it. This one needs neither.
"""

from collections.abc import Callable
from textwrap import fill

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, FilterOrBool, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import Output

from citadels.common.terminal import prompt
from citadels.common.terminal.completion import common_start, fitting_lines
from citadels.common.text import safe
from citadels.common.wizard import WizardStep

_CHOICES_SHOWN = 24


class LineEditor:
    """An application that edits one line at each run, and remembers the earlier ones."""

    def __init__(self, keys: Input, screen: Output, complete: prompt.Completer) -> None:
        self.status = ""
        self.start = Document()  # What the next line begins with.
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

    def step_aside(self) -> None:
        """End this run without a trace, and have the next go on with the line as it stands."""
        self.start, self.application.erase_when_done = self._buffer.document, True
        self.application.exit(exception=InterruptedError())

    def _reset(self) -> None:
        self._choices, self.application.erase_when_done = [], False
        self._buffer.reset(self.start)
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
        bindings = _ways_out(Condition(lambda: not self._buffer.text))
        bindings.add("enter")(self._accept)
        bindings.add("tab")(self._tab)
        bindings.add(Keys.BracketedPaste)(_paste)
        bindings.add(Keys.Any)(self._insert)
        for key, step in (("up", -1), ("c-p", -1), ("down", 1), ("c-n", 1)):
            bindings.add(key)(self._recaller(step))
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


def menu(topic: WizardStep, offered: str, keys: Input, screen: Output) -> Application[str | None]:
    """Make an application that gives the value of the answer chosen, or None to go back."""
    values = [answer.value for answer in topic.answers]
    at, width = values.index(offered), max(map(len, values))

    def text() -> StyleAndTextTuples:
        rows: StyleAndTextTuples = [("bold", f"{topic.question}\n")]
        for place, (value, note, _) in enumerate(topic.answers):
            row = f"{'>' if place == at else ' '} {value:<{width}} "
            rows += [("reverse" if place == at else "", row), ("", f" {note}\n")]
        return [*rows, ("", "Up and Down choose, Enter goes on, and Left goes back.")]

    def go_to(place: int) -> None:
        nonlocal at
        at = place % len(values)

    def jump(event: KeyPressEvent) -> None:
        onward = [*range(at + 1, len(values)), *range(at + 1)]
        go_to(next((n for n in onward if values[n].lower().startswith(event.data.lower())), at))

    bindings = _ways_out(True)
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


def _ways_out(may_end: FilterOrBool) -> KeyBindings:
    bindings = KeyBindings()
    bindings.add("c-c")(lambda event: event.app.exit(exception=KeyboardInterrupt()))
    bindings.add("c-d", filter=may_end)(lambda event: event.app.exit(exception=EOFError()))
    bindings.add("c-z")(lambda event: event.app.suspend_to_background())
    return bindings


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
