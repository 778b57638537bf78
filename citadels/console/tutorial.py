"""`citadels tutorial`: learning the game by playing one round of each lesson."""

from contextlib import suppress
from typing import Final

from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.console.commands import show_manual, split_command
from citadels.console.game_console import GameConsole
from citadels.console.reports.scene import Scene
from citadels.presenting.lessons import LESSONS, Lesson, moment_of
from citadels.presenting.reports import round_goes_on
from citadels.table.lessons import lesson_table

_WELCOME: Final = (
    f"Welcome to Citadels. These {len(LESSONS)} short lessons take about ten minutes. Each is one "
    "round of a real game, in which you are Player 1 and may try any move.",
    "At any time, type skip for the next lesson, again to restart one, help, or quit.",
)
_FAREWELL: Final = (
    "That is the whole game. In a real one, t (or Enter) shows one step, next runs on to your "
    "decision, and auto does so by itself, as here. Type hint if you are stuck, and review at "
    "the end."
)
_FIRST_GAME: Final = "--players 4 --bots easy --auto"
_WHAT_NEXT: Final = "Press Enter for a gentle first game, or type new or quit."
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
    screen.say_paragraphs(_WELCOME, "hint")
    while number <= len(LESSONS):
        lesson = LESSONS[number - 1]
        screen.say("", line(f"Lesson {number} of {len(LESSONS)}: {lesson.title}", tone="title"))
        parting = _Class(lesson, prompt, screen).run()
        if parting == "quit":
            return ""
        number += parting != "again"
    if not prompt.terminal:
        screen.say_paragraphs([_FAREWELL, f"For a gentle first game, run: citadels {_FIRST_GAME}"])
        return ""
    prompt.pinned = tuple
    screen.say_paragraphs([_FAREWELL], "hint")
    screen.say("", line(_WHAT_NEXT, tone="question"))
    prompt.complete = lambda _typed: ("new", "quit")
    return prompt.read().strip() or _FIRST_GAME


class _Class(GameConsole):
    """One lesson being played. It stops before its second round."""

    def __init__(self, lesson: Lesson, prompt: Prompt, screen: Screen) -> None:
        super().__init__(lesson_table(lesson.scenario, lesson.opponents_like), prompt, screen)
        self._lesson = lesson
        self._tips = dict(lesson.tips)
        prompt.complete = lambda typed: [*self.completions(typed), *_LEAVING]
        prompt.status, prompt.pinned = self.status, self.pinned_rows

    @property
    def waiting(self) -> bool:
        return super().waiting and round_goes_on(self.info, self.now.position)

    def run(self) -> str:
        """Play the lesson, and give the word that the learner left it with."""
        self.prompt.repin()
        self.screen.say_paragraphs(self._lesson.introduction, "hint")
        if self.prompt.terminal and (word := self._wait("Press Enter to begin.")) in _LEAVING:
            return word
        while True:
            self.catch_up()
            if self.asked is None and not self.waiting:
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
                self.screen.say(*str(error).split("\n"))

    def _tip(self, scene: Scene) -> str:
        moment = moment_of(scene.update)
        return f"{self._tips.pop(moment)} {_HOW[moment]}" if moment in self._tips else ""

    def _conclude(self) -> str:
        verdict = self._lesson.verdict(self.table.update(self.you, since=0))
        self.screen.say("")
        self.screen.say_paragraphs([verdict, self._lesson.moral], "hint")
        return self._wait("Press Enter to go on, or type again or quit.")

    def _wait(self, message: str) -> str:
        """Read a line between the lesson's moves, and give its first word."""
        self.screen.say(line(message, tone="question"))
        with suppress(InputError):
            return split_command(self.prompt.read())[0]
        return ""
