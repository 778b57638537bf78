"""`citadels tutorial`: learning the game by playing one round of each lesson."""

from contextlib import suppress
from typing import Final

from citadels.common.errors import InputError
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.common.wording import NOTHING, Text, sentences
from citadels.console.commands import show_manual, split_command
from citadels.console.game_console import GameConsole
from citadels.presenting.lessons import LESSONS
from citadels.table.lessons import LessonTable

_WELCOME: Final = (
    Text(
        "Welcome to Citadels. These {count} short lessons take about ten minutes. Each is one "
        "round of a real game, in which you are Player 1 and may try any move.",
        count=len(LESSONS),
    ),
    Text("At any time, type skip for the next lesson, again to restart one, help, or quit."),
)
_CONCLUSION: Final = Text(
    "That is the whole game. In a real one, t (or Enter) shows one step, next runs on to your "
    "decision, and auto does so by itself, as here. Type hint if you are stuck, and review at "
    "the end."
)
_FIRST_GAME: Final = "--players 4 --bots easy --auto"
_WHAT_NEXT: Final = Text("Press Enter for a gentle first game, or type new or quit.")
# How to act on a lesson's tip, by its moment.
_HOW: Final = {
    "pick": "Type info to read the characters, who to see what others may hold, or your pick.",
    "target": "Type table or info to look, and then a name or a rank.",
    "gather": "Type gold or cards, or action for what else you can do.",
    "keep": "Type its number or its name.",
    "build": "Type build and a card's name or number, or end.",
    "end": "Type undo or end.",
}
_LEAVING: Final = ("skip", "again", "quit")


def teach(prompt: Prompt, screen: Screen, number: int = 1) -> str:
    """Give the lessons from `number` on. In a terminal, give the line that is to follow them."""
    screen.say_paragraphs(map(str, _WELCOME), "hint")
    while number <= len(LESSONS):
        command = _LessonConsole(LessonTable(number), prompt, screen).run()
        if command == "quit":
            return ""
        if command != "again":
            number += 1
    if not prompt.terminal:
        run = Text("For a gentle first game, run: {command}", command=f"citadels {_FIRST_GAME}")
        screen.say_paragraphs([str(_CONCLUSION), str(run)])
        return ""
    prompt.pinned = tuple
    screen.say_paragraphs([str(_CONCLUSION)], "hint")
    screen.say("", _WHAT_NEXT.line(tone="question"))
    prompt.complete = lambda _typed: ("new", "quit")
    return prompt.read().strip() or _FIRST_GAME


class _LessonConsole(GameConsole):
    """One lesson being played."""

    table: LessonTable

    def __init__(self, table: LessonTable, prompt: Prompt, screen: Screen) -> None:
        super().__init__(table, prompt, screen)
        self._tips_given: set[str] = set()  # By their moments.
        prompt.complete = lambda typed: [*self.completions(typed), *_LEAVING]
        prompt.status, prompt.pinned = self.status, self.pinned_rows

    @property
    def waiting(self) -> bool:
        return super().waiting and not self.table.attempt_is_over()

    def run(self) -> str:
        """Play the lesson, and give the word that the learner left it with."""
        gap = () if self.pinned_rows() else ("",)
        self.screen.say(*gap, self.table.title.line(tone="title"))
        self.prompt.repin()
        self.screen.say_paragraphs(map(str, self.table.introduction), "hint")
        if self.prompt.terminal and (word := self._wait("Press Enter to begin.")) in _LEAVING:
            return word
        while True:
            self.catch_up()
            if self.table.attempt_is_over():
                return self._conclude()
            self.ask()
            try:
                typed = self.prompt.read()
                command, argument = split_command(typed)
                if command in _LEAVING:
                    return command
                if command in ("save", "load", "saves"):
                    raise InputError("The tutorial keeps no saves. Type skip, again or quit.")
                if not show_manual(command, argument, self.info.edition, self.screen):
                    self.obey(typed)
            except InputError as error:
                self.screen.say(*error.text.string(self.screen.reader).split("\n"))

    def _tip(self) -> Text:
        tip, moment = self.table.tip(), self.table.moment()
        if not tip or moment in self._tips_given:
            return NOTHING
        self._tips_given.add(moment)
        return sentences(tip, Text(_HOW[moment]))

    def _conclude(self) -> str:
        self.screen.say("")
        self.screen.say_paragraphs(map(str, self.table.verdict()), "hint")
        return self._wait("Press Enter to go on, or type again or quit.")

    def _wait(self, message: str) -> str:
        """Read a line between the lesson's moves, and give its first word."""
        self.screen.say(Text(message).line(tone="question"))
        with suppress(InputError):
            return split_command(self.prompt.read())[0]
        return ""
