"""`citadels tutorial`: learning the game by playing one round of each lesson."""

from contextlib import closing, suppress
from typing import Final

from citadels.common.command_line import Parser, own_command
from citadels.common.errors import InputError
from citadels.common.lines import line
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.common.terminal.shell import open_prompt
from citadels.console.commands import show_manual, split_command
from citadels.console.game_console import GameConsole
from citadels.console.reports.scene import Scene, open_screen
from citadels.presenting.lessons import LESSONS, Lesson, moment_of
from citadels.table.hosting import lesson_table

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
_FIRST_GAME: Final = "For a gentle first game, run: {} --players 4 --bots easy --auto"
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


def main(argv: list[str]) -> int:
    """Run `citadels tutorial` with the arguments that follow it, and give the exit status."""
    parser = Parser("citadels tutorial", description="Learn the game by playing.")
    numbers = range(1, len(LESSONS) + 1)
    parser.add_argument("lesson", nargs="?", type=int, choices=numbers, default=1, help="start at")
    parser.add_argument("--plain", action="store_true", help="no colour, line editing or pauses")
    options = parser.parse_args(argv)
    with closing(open_prompt(plain=options.plain)) as prompt:
        teach(prompt, open_screen(prompt.terminal), options.lesson)
    return 0


def teach(prompt: Prompt, screen: Screen, number: int = 1) -> None:
    """Give the lessons from `number` on, until the last is done or the learner quits."""
    screen.say_paragraphs(_WELCOME, "hint")
    while number <= len(LESSONS):
        lesson = LESSONS[number - 1]
        screen.say("", line(f"Lesson {number} of {len(LESSONS)}: {lesson.title}", tone="banner"))
        parting = _Class(lesson, prompt, screen).run()
        if parting == "quit":
            return
        number += parting != "again"
    command = own_command() if prompt.terminal else "citadels"
    screen.say_paragraphs([_FAREWELL, _FIRST_GAME.format(command)], "hint")


class _Class(GameConsole):
    """One lesson being played. It stops before its second round."""

    def __init__(self, lesson: Lesson, prompt: Prompt, screen: Screen) -> None:
        super().__init__(lesson_table(lesson.scenario, lesson.opponents_like), prompt, screen)
        self._lesson = lesson
        self._tips = dict(lesson.tips)
        prompt.complete = lambda typed: [*self.completions(typed), *_LEAVING]
        prompt.status = self.status

    @property
    def waiting(self) -> bool:
        position = self.now.position
        last_round = any(player.complete for player in position.players)
        return super().waiting and (last_round or position.called < len(self.box.cast))

    def run(self) -> str:
        """Play the lesson, and give the word that the learner left it with."""
        self.screen.say_paragraphs(self._lesson.introduction, "hint")
        self.prompt.wait_for_enter("Press Enter to begin.")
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
                if not show_manual(command, argument, self.box.edition, self.screen):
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
        self.screen.say(line("Press Enter to go on, or type again or quit.", tone="question"))
        self.prompt.complete, self.prompt.status = lambda _typed: _LEAVING, lambda: ""
        with suppress(InputError):
            return split_command(self.prompt.read())[0]
        return ""
