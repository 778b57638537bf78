"""Who is told what, and when the keyboard changes hands.

One person hears everything as it happens. Several people in a terminal take turns at it: the one
at the keyboard hears, and each catches up on sitting down. In plain mode they share one output,
so the computer's turns are told as to an onlooker, and each hears their secrets on being asked.
"""

from __future__ import annotations

from citadels.common.prompt import Prompt
from citadels.console.match import Match
from citadels.console.narration import PRESS_T
from citadels.console.opening import cast_lines
from citadels.console.scores import final_score
from citadels.console.screen import Screen


class Teller:
    """Tells one match's events. `Sitting.heard` keeps each person's place."""

    def __init__(self, match: Match, prompt: Prompt, screen: Screen) -> None:
        self._match = match
        self._prompt = prompt
        self._screen = screen
        game, sitting = match.game, match.sitting
        unplayed = not game.history.moves and not any(sitting.heard)
        self._told = self._mark = 0 if unplayed else len(game.events)
        if len(sitting.heard) != match.rules.seats or not any(sitting.heard):
            sitting.heard = [self._told] * match.rules.seats
        self._several = len(match.people) > 1
        screen.point_out(match.names[match.people[0]] if len(match.people) == 1 else "")
        self._seated: int | None = None  # Whoever opens a game may be any of its people.

    @property
    def needs_hand_over(self) -> bool:
        """Whether someone else must come to the terminal before more is shown."""
        shared = self._prompt.terminal and self._several and not self._match.game.over
        return shared and self._seated != self._match.you

    def mark(self) -> None:
        """Note where the latest step or move starts, to sum it up at a hand-over."""
        self._mark = len(self._match.game.events)

    def tell(self, mover: int | None = None) -> int:
        """Tell what has not been told yet, and count the lines. `mover` has just typed a move."""
        match = self._match
        events = match.game.events
        if self.needs_hand_over or self._told == len(events):
            return 0
        listener = mover if self._several and not self._prompt.terminal else match.you
        lines = match.narrator(listener).lines(events[self._told :])
        if match.game.over:
            lines += final_score(match.state, match.names, match.you)
        self._say(lines)
        self._told = len(events)
        if listener is not None:
            match.sitting.heard[listener] = self._told
        return len(lines)

    def rewind(self) -> None:
        """Follow a history that an undo has cut short."""
        sitting = self._match.sitting
        self._told = self._mark = len(self._match.game.events)
        sitting.heard = [min(heard, self._told) for heard in sitting.heard]

    def hand_over(self) -> None:
        """Wipe the terminal, wait for the next person, and tell them what they missed."""
        match, screen = self._match, self._screen
        you, events = match.you, match.game.events
        assert you is not None
        if self._seated is not None:
            self._prompt.clear()
        self._say(match.narrator(None).lines(events[self._mark :]))
        screen.say(f"Pass the keyboard to {match.names[you]}.", "heading")
        self._prompt.wait_for_enter("Press Enter when no one else is looking.")
        self._prompt.clear()
        screen.point_out(match.names[you])
        screen.say(f"{match.names[you]} is at the keyboard.", "heading")
        screen.say("Keep it until the game asks for someone else.", "hint")
        heard = match.sitting.heard[you]
        if not heard:
            screen.say_all(cast_lines(match.rules))
        self._say(match.narrator(you).lines(events[heard:]))
        self._seated = you
        self._told = match.sitting.heard[you] = len(events)

    def address(self) -> None:
        """In a shared plain output, name the person who is asked, and tell them their secrets."""
        match = self._match
        you, events, heard = match.asked, match.game.events, match.sitting.heard
        if self._prompt.terminal or not self._several or you is None or heard[you] >= len(events):
            return
        self._screen.say(f"Over to {match.names[you]}.")
        private, public = match.narrator(you), match.narrator(None)
        for event in events[heard[you] :]:
            if you in event.insiders or event.kind == "turn":
                known = public.lines([event])
                self._screen.say_all(line for line in private.lines([event]) if line not in known)
        heard[you] = len(events)

    def _say(self, lines: list[str]) -> None:
        needless = PRESS_T if self._prompt.terminal and self._match.sitting.auto else None
        self._screen.say_all(line for line in lines if line != needless)
