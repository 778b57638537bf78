"""`citadels tutorial`: learning the game by playing one round of each lesson."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from typing import Final

from citadels.common.errors import InputError
from citadels.common.invocation import own_command
from citadels.common.options import Parser
from citadels.common.prompt import Prompt, open_prompt
from citadels.console.briefing import status_line
from citadels.console.commands import show_manual, split_command
from citadels.console.completing import completions
from citadels.console.game_console import GameConsole
from citadels.console.lessons import LESSONS, Lesson
from citadels.console.match import Match
from citadels.console.narration import banner
from citadels.console.screen import Screen, open_screen
from citadels.engine.moves import Move
from citadels.engine.view import View
from citadels.players.easy import EasyBot
from citadels.storage.scenarios import scenario_sitting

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
        screen.say()
        screen.say_all(banner(f"Lesson {number} of {len(LESSONS)}: {lesson.title}"))
        parting = _Class(lesson, prompt, screen).run()
        if parting == "quit":
            return
        number += parting != "again"
    command = own_command() if prompt.terminal else "citadels"
    screen.say_paragraphs([_FAREWELL, _FIRST_GAME.format(command)], "hint")


class _Opponent:
    """Plays as `easy` does, but first takes any of the moves that the lesson is about."""

    def __init__(self, favourites: Sequence[str]) -> None:
        self._favourites = favourites

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        by_text = {str(option): option for option in options}
        liked = [by_text[text] for text in self._favourites if text in by_text]
        return liked[0] if liked else EasyBot().choose(view, options)


class _OneRound(Match):
    """A match that stops before its second round."""

    @property
    def waiting(self) -> bool:
        round_over = self.state.called == self.rules.top_rank and not self.state.completed
        return super().waiting and not round_over


class _Class:
    """One lesson being played."""

    def __init__(self, lesson: Lesson, prompt: Prompt, screen: Screen) -> None:
        sitting = scenario_sitting({"scenario": 1, **lesson.scenario})
        sitting.auto = True
        bots = dict.fromkeys(range(1, len(sitting.bots)), _Opponent(lesson.opponents_like))
        self._match = match = _OneRound(sitting, bots)
        self._console = GameConsole(match, prompt, screen)
        self._lesson, self._prompt, self._screen = lesson, prompt, screen
        self._tips = dict(lesson.tips)
        prompt.complete = lambda typed: [*completions(match, typed), *_LEAVING]
        prompt.status = lambda: status_line(match)

    def run(self) -> str:
        """Play the lesson, and give the word that the learner left it with."""
        match, console, screen = self._match, self._console, self._screen
        screen.say_paragraphs(self._lesson.introduction, "hint")
        self._prompt.wait_for_enter("Press Enter to begin.")
        while True:
            console.catch_up()
            if match.asked is None and not match.waiting:
                return self._conclude()
            console.ask(self._tips.pop(self._moment(), ""))
            try:
                line = self._prompt.read()
                command, argument = split_command(line)
                if command in _LEAVING:
                    return command
                if command in ("save", "load", "saves"):
                    raise InputError("The tutorial keeps no saves. Type skip, again or quit.")
                if not show_manual(command, argument, match.rules.edition, screen):
                    console.obey(line)
            except InputError as error:
                screen.say_all(str(error).split("\n"))

    def _moment(self) -> str:
        view = self._match.game.view(0)
        if view.question != "turn":
            return view.question
        return "gather" if not view.gathered else "build" if view.builds_left else "end"

    def _conclude(self) -> str:
        self._screen.say()
        self._screen.say_paragraphs(
            [self._lesson.verdict(self._match.game), self._lesson.moral], "hint"
        )
        self._screen.say("Press Enter to go on, or type again or quit.", "question")
        self._prompt.complete, self._prompt.status = lambda _typed: _LEAVING, lambda: ""
        with suppress(InputError):
            return split_command(self._prompt.read())[0]
        return ""
