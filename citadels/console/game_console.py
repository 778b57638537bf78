"""One game at the prompt: obeying a line, and asking the next question."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from citadels.common.errors import InputError
from citadels.common.prompt import Prompt
from citadels.common.text import did_you_mean, matching_names, quoted
from citadels.console.actions import show_actions
from citadels.console.briefing import Briefing, turn_choices
from citadels.console.commands import ALIASES, COMMANDS, help_lines, split_command
from citadels.console.looking import LOOKS
from citadels.console.match import Match
from citadels.console.narration import YOUR_TURN
from citadels.console.offers import Offers
from citadels.console.pace import Pace
from citadels.console.parsing import read_moves
from citadels.console.questions import put_forfeit, put_question, question_text
from citadels.console.screen import Screen
from citadels.console.telling import Teller
from citadels.console.verbs import UnknownWordError
from citadels.engine.events import ASIDE
from citadels.engine.moves import CARDS, END, GOLD, NO, Move

NOT_YOUR_TURN: Final = "It is not your turn. Press t to continue with other player turns."
_GAME_OVER: Final = "The game is over. You can type review, score, save, load or quit."
_MOVES: Final = ("build", "action", "use", "end", "cards", "collect", "yes", "no", "none")


class GameConsole:
    """Plays a match by typed lines. `changed` says that it has moved since the last question."""

    def __init__(self, match: Match, prompt: Prompt, screen: Screen) -> None:
        self.match = match
        self.changed = True
        self.stalled = False  # A bot has just failed, and `auto` must not run into that again.
        self._terminal = prompt.terminal
        self._screen = screen
        self._teller = Teller(match, prompt, screen)
        self._pace = Pace(match, self._teller, prompt, screen)
        self._briefing = Briefing(match, screen)
        self._confirming_end = False
        self._commands: dict[str, Callable[[], None]] = {
            "t": self._step,
            "next": self._run_on,
            "undo": self._undo,
            "debug": self._toggle_debug,
            "hint": self._hint,
        }
        screen.use_cards(match.rules.deck)

    def catch_up(self) -> None:
        """Tell what is still untold, and with `auto` run on to a decision."""
        self._teller.tell()
        if self.match.sitting.auto and not self.stalled:
            self._pace.run_on(readably=True)
        self._teller.address()

    def ask(self, tip: str = "") -> None:
        """Put the open question, if there is one, to the right person, after any `tip`."""
        changed, self.changed, self.stalled = self.changed, False, False
        if self._teller.needs_hand_over:
            self._teller.hand_over()
        offers = self.match.offers()
        self._confirming_end &= not changed
        if offers is None:
            return
        if self._confirming_end:
            put_forfeit(offers, self._screen)
            return
        if self._terminal and changed:
            self._briefing.show(offers)
        if tip:
            self._screen.say(f"Tip: {tip}", "hint", hang=5)
        put_question(offers, self._screen)
        only_gathering = set(offers.menu.offers) <= {GOLD, CARDS}
        if self._terminal and offers.is_turn and not only_gathering:
            self._screen.say(turn_choices(offers), "hint")

    def obey(self, line: str) -> None:
        """Carry out a command or a move, or raise `InputError` and change nothing."""
        match = self.match
        command, argument = split_command(line)
        offers = match.offers()
        typed = " ".join(line.casefold().split())
        if self._confirming_end and typed in ("y", "yes", "end"):
            self._play(match.your_seat(), [END])
        elif self._confirming_end and typed in ("n", "no"):
            self._confirming_end = False
        elif offers is not None and _is_answer(offers, typed):
            self._answer(offers, "no" if command == "next" else line)
        elif command in LOOKS:
            LOOKS[command](match, self._screen, argument)
        elif command in ("action", "use") and not argument:
            show_actions(match, self._screen)
        elif command == "review":
            self._review(argument)
        elif command == "auto":
            self._switch_auto(argument.lower())
        elif command in self._commands:
            if argument:
                raise InputError(f"{quoted(command)} takes nothing after it.")
            self._commands[command]()
        elif not command and self._terminal:
            self._step()
        elif offers is not None:
            self._answer(offers, line)
        else:
            self._refuse_off_turn(command)

    def _answer(self, offers: Offers, line: str) -> None:
        if not line.strip():
            self._remind(offers)
            return
        try:
            moves = read_moves(offers, line)
        except UnknownWordError as error:
            self._show_help_for(split_command(line)[0], str(error), offers)
            return
        if self._terminal and moves == [END] and offers.free_moves():
            self._confirming_end = True
        else:
            self._play(offers.seat, moves)

    def _play(self, seat: int, moves: list[Move]) -> None:
        self.changed = True
        self._pace.play(seat, moves)
        self._briefing.pass_over(seat)
        self._pace.play_unasked()

    def _remind(self, offers: Offers) -> None:
        """Say what to type, where `ask` is not about to."""
        if not self._terminal and not question_text(offers):
            self._screen.say(turn_choices(offers))

    def _refuse_off_turn(self, command: str) -> None:
        if self.match.waiting:
            guess = "" if command in _MOVES else _guess(command, None)
            raise InputError(NOT_YOUR_TURN + (guess and f"\n{guess.strip()}"))
        if not command or command in _MOVES:
            raise InputError(_GAME_OVER)
        self._show_help_for(command, "", None)

    def _show_help_for(self, word: str, cause: str, offers: Offers | None) -> None:
        """Answer an unknown word. A terminal spares the whole list if the slip is clear."""
        if word in _MOVES:
            raise InputError(cause or "That is not being asked now.")
        guess = _guess(word, offers)
        if not (self._terminal and (guess or cause)):
            self._screen.say_all(help_lines())
        self._screen.say(
            (f"There is no command {quoted(word)}." if guess or not cause else cause) + guess
        )

    def _can_step(self) -> bool:
        if self.match.game.over:
            raise InputError(_GAME_OVER)
        if not self.match.waiting:
            self._screen.say(YOUR_TURN)
        self.changed = self.match.waiting
        return self.match.waiting

    def _step(self) -> None:
        if self._can_step():
            self._pace.step()

    def _run_on(self) -> None:
        if self._can_step():
            self._pace.run_on(readably=False)

    def _switch_auto(self, setting: str) -> None:
        if setting not in ("", "on", "off"):
            raise InputError("Type auto, auto on or auto off.")
        sitting = self.match.sitting
        sitting.auto = setting == "on" if setting else not sitting.auto
        self.changed = True
        self._screen.say(
            "Auto is on: the game runs to your next decision by itself."
            if sitting.auto
            else "Auto is off: press t to process turns."
        )

    def _undo(self) -> None:
        match, you = self.match, self.match.your_seat()
        before = match.game.history.moves[:]
        match.game.undo(you)
        self._teller.rewind()
        self.changed = True
        offers = match.offers()
        assert offers is not None
        undone = before[len(match.game.history.moves)].move
        self._screen.say(f"You took back: {offers.short_command(undone.listed)}")

    def _toggle_debug(self) -> None:
        sitting = self.match.sitting
        sitting.debug = not sitting.debug
        if sitting.debug:
            self._own_up_to_debug()
        self.changed = True
        self._screen.say(
            "Enabled debug mode. You can now see all player's hands."
            if sitting.debug
            else "Disabled debug mode. You will no longer see all player's hands."
        )

    def _own_up_to_debug(self) -> None:
        """Put it on the record, where the other people will read it."""
        match = self.match
        if len(match.people) > 1 and not match.game.over:
            text = "{seat} turned debug on, which shows the computer's hands."
            match.state.tell("note", match.your_seat(), cause=ASIDE, text=text)

    def _hint(self) -> None:
        from citadels.console.hinting import show_hint

        show_hint(self.match, self._screen)

    def _review(self, argument: str) -> None:
        from citadels.console.reviewing import show_review

        show_review(self.match, self._screen, argument)


def _is_answer(offers: Offers, line: str) -> bool:
    """Tell whether a line that starts like a command answers the open question."""
    options = offers.menu.offers
    if line in ("gold", "n"):
        return (GOLD if line == "gold" else NO) in options
    names = [option.card.name for option in options if option.card and not offers.is_turn]
    return " " in line and bool(matching_names(line, names))


def _guess(word: str, offers: Offers | None) -> str:
    builds = offers.offered("build") if offers else []
    if named := matching_names(word, [str(option).removeprefix("build ") for option in builds]):
        return f" Did you mean 'build {named[0]}'?"
    answers = [offers.command(option).split()[0] for option in offers.menu.offers] if offers else []
    return did_you_mean(
        word, [*answers, *(name for name in (*COMMANDS, *ALIASES) if len(name) > 1)]
    )
