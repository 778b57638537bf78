"""One game at the prompt: asking the next question, and carrying out a typed line."""

from collections.abc import Callable, Sequence
from typing import Final

from citadels.common.command_line import own_command
from citadels.common.errors import InputError
from citadels.common.lines import Part
from citadels.common.table import NO_HINTS, Choice
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.common.text import matching_names, quoted, suggestion
from citadels.common.wording import NOTHING, SeatName, Text, sentences, series
from citadels.console.commands import ALIASES, COMMANDS, completions, help_lines, split_command
from citadels.console.parser.reading import UnknownWordError, read_moves
from citadels.console.reports import coaching, overview, questions
from citadels.console.reports.pinned import names_your_hand
from citadels.console.reports.scene import Scene
from citadels.console.viewer import PRESS_T, Viewer
from citadels.presenting.narration import YOUR_TURN, nearly_complete
from citadels.presenting.options import Offers
from citadels.presenting.updates import CitadelsTableAccess, Update

_MOVES: Final = ("build", "action", "use", "end", "cards", "collect", "yes", "no", "none")
_END: Final = [Choice("end")]
_TEXTS_REPEATED: Final = 4
_LINES_AFTER_THE_TABLE: Final = 7


class GameConsole(Viewer):
    """Plays a table by typed lines."""

    puzzle = 0  # Its number, if the table is one.

    def __init__(self, table: CitadelsTableAccess, prompt: Prompt, screen: Screen) -> None:
        super().__init__(table, prompt, screen)
        rematch = ("again", "new") if prompt.terminal else ()
        commands = series(["review", *rematch, "score", "save", "load", "quit"], "or")
        self._game_over = Text("The game is over. You can type {commands}.", commands=commands)
        self._confirming_end = False
        self._occasion: object = None  # The pick or the turn that the table was last shown for.
        self._holdings: object = None  # The gold and the cards that the hand was last shown with.
        self._explained: set[str] = set()  # The verbs that have been explained in this turn.
        self._briefed: dict[int, int] = {}  # By person: the events before their next recap.
        self._commands: dict[str, Callable[[], None]] = {
            "t": lambda: self._go_on(self.step),
            "next": lambda: self._go_on(lambda: self.run_on(readably=False)),
            "undo": self._undo,
            "debug": self._toggle_debug,
            "hint": self._hint,
        }

    def introduce(self, *, loaded: bool) -> None:
        seats, say = self.names.seats, self.screen.say
        if loaded:
            number = self.now.position.round
            say(Text("Game loaded: {players} players, round {round}.", players=seats, round=number))
        else:
            say(Text("Shuffling deck..."), Text("Adding characters..."), Text("Dealing cards..."))
            say(Text("Starting Citadels with {players} players...", players=seats))
        if len(self.people) > 1:
            people = series(map(self.names.numbered, self.people))
            say(Text("People at this keyboard: {people}", people=people))
        elif self.people:
            say(Text("You are player {number}", number=self.people[0] + 1))
        else:
            say(Text("You are watching"))
        say(*self._preamble())
        self._briefed = {seat: self.look(seat).told for seat in self.people}
        if not loaded:
            return
        if self.now.over:
            say(*self._result(self.now))
        elif self.waiting:
            if not (self.now.auto or self.table.hosted):
                say(Text(PRESS_T))
        elif len(self.people) > 1:
            say(Text("Over to {seat}.", seat=SeatName(self.your_seat())))
        elif self.now.position.turn_seat == self.asked:
            say(Text(YOUR_TURN))

    def completions(self, typed: str) -> list[str]:
        return completions(typed, self.scene(), self.waiting)

    def status(self) -> str:
        scene, several = self.scene(self.look(self.reader)), len(self.people) > 1
        instead = self.waiting_for() or ("..." if self.running else "")
        return questions.status_line(scene, several_people=several, instead=instead)

    # Asking

    def _put_question(self, changed: bool) -> None:
        scene = self.scene()
        offers = scene.offers
        self._confirming_end &= not changed
        if offers is None:
            return
        if self._confirming_end:
            questions.confirm_end(offers, self.screen)
            return
        if self.prompt.terminal and changed:
            self._brief(scene, offers)
        if tip := self._tip():
            self.screen.say(scene.line(Text("Tip: {tip}", tip=tip), "hint", hang=5))
        if not offers.is_turn:
            cards = [*offers.question.cards, *(option.card for option in offers.options)]
            texts = scene.texts_of(cards)
            self.screen.say(*texts if changed or len(texts) <= _TEXTS_REPEATED else ())
        questions.put_question(offers, self.screen)
        if self.prompt.terminal and offers.is_turn:
            self._show_choices(scene, offers)

    def _show_choices(self, scene: Scene, offers: Offers) -> None:
        """Say what can be typed, and what each ability does when it is first on offer in a turn."""
        verbs = dict.fromkeys(option.verb for option in offers.options if option.source)
        if new := [verb for verb in verbs if verb not in self._explained]:
            self._explained.update(new)
            self.screen.say(*questions.ability_rows(scene, offers, new))
        if any(option.verb not in ("gold", "cards", *new) for option in offers.options):
            choices = questions.turn_choices(offers, names_builds=self._hand_is_pinned(scene))
            self.screen.say(scene.line(choices, "hint"))

    def _tip(self) -> Text:
        """Give a lesson's tip, to show before a question."""
        return NOTHING

    def _brief(self, scene: Scene, offers: Offers) -> None:
        """Show a person what they need for the decision at hand, once and not at every prompt."""
        position, seat, say = scene.position, offers.seat, self.screen.say
        building, picking = offers.is_turn and position.gathered, bool(offers.offered("pick"))
        occasion = (position.round, position.called, seat)
        if (picking or position.turn_seat == seat) and occasion != self._occasion:
            self._occasion, self._holdings = occasion, None
            self._explained.clear()
            if not self.pinned_rows():
                say("")
                overview.show_table(scene, _LINES_AFTER_THE_TABLE)
                if not building:
                    cards = series(offers.hand, ",") or Text("no cards")
                    say(Text("Your hand: {cards}", cards=cards))
            if picking and position.round == 1:
                tip = Text(
                    "Not sure? Type info for the characters, who for the others, or {command}.",
                    command="rules" if self.table.hosted else "hint",
                )
                say(scene.line(tip, "hint", hang=0))
        missed = self.table.update(seat, self._briefed.get(seat, 0))
        say(*self._narrator(missed).recap(missed.events_in_force()))
        self._briefed[seat] = missed.told
        if building:
            holdings = (scene.players[seat].gold, offers.hand)
            may_build = offers.offered("build") or position.builds_left > 0
            if may_build and offers.hand and holdings != self._holdings:
                if self._hand_is_pinned(scene):
                    overview.show_buildable(scene)
                else:
                    overview.show_hand(scene, seat)
            self._holdings = holdings

    def _hand_is_pinned(self, scene: Scene) -> bool:
        return bool(self.pinned_rows()) and names_your_hand(scene)

    def _after_move(self, seat: int) -> None:
        self._briefed[seat] = self.look(seat).told  # The recap leaves out your own moves.

    def _remarks(self, update: Update) -> Sequence[Part]:
        warnings = nearly_complete(self.names, update) if self.prompt.terminal else []
        return [*warnings, *self._opened_hand(update)]

    def _opened_hand(self, update: Update) -> Sequence[Part]:
        kinds = {event.kind: event.seat for event in update.events}
        # The gathering is over with gold, with cards put back, or with all the cards kept.
        ends = ("gather_gold", "put_back", "gather_cards" if "keep" in kinds else "")
        gatherer = next((kinds[kind] for kind in ends if kind in kinds), None)
        if not update.position.debug or gatherer is None or gatherer in self.people:
            return ()
        cards = series(update.position.players[gatherer].cards, ",")
        return [Text("Debug: {cards}", cards=cards).line(self.names.reader)]

    # Carrying out a line

    def obey(self, typed: str) -> None:
        command, argument = split_command(typed)
        offers = self.scene().offers
        words = " ".join(typed.casefold().split())
        if self._confirming_end and words in ("y", "yes", "end"):
            self.play(_END)
        elif self._confirming_end and words in ("n", "no"):
            self._confirming_end = False
        elif offers is not None and _is_answer(offers, words):
            self._answer(offers, "no" if command == "next" else typed)
        elif command in self.looks:
            self.looks[command](argument)
        elif command in ("action", "use") and not argument:
            self.your_seat()
            questions.show_actions(self.scene())
        elif command == "review":
            self._review(argument)
        elif command == "auto":
            self._auto(argument.lower())
        elif command in self._commands:
            if argument:
                raise InputError("{command} takes nothing after it.", command=quoted(command))
            self._commands[command]()
        elif not command and self.prompt.terminal:
            self._commands["t"]()
        elif offers is not None:
            self._answer(offers, typed)
        else:
            self._refuse_off_turn(command)

    def _answer(self, offers: Offers, typed: str) -> None:
        if not typed.strip():
            if offers.is_turn and not offers.offered("gold"):  # Or else `ask` says what to type.
                self.screen.say(questions.turn_choices(offers))
            return
        try:
            choices = read_moves(offers, typed, self._preview)
        except UnknownWordError as error:
            self._show_help_for(split_command(typed)[0], error.text, offers)
            return
        if self.prompt.terminal and choices == _END and any(o.free for o in offers.options):
            self._confirming_end = True
        else:
            self.play(choices)

    def _preview(self, choices: Sequence[Choice]) -> Offers | None:
        update = self.table.preview(self.your_seat(), self.now.version, choices)
        return self.scene(update).offers if update else None

    def _refuse_off_turn(self, command: str) -> None:
        if self.waiting:
            cause = Text("It is not your turn. Press t to continue with other player turns.")
            if waiting_for := self.waiting_for():
                cause = Text("It is not your turn. {waiting_for}.", waiting_for=waiting_for)
            if command in _MOVES or not (guess := _guess(command, None)):
                raise InputError(cause)
            self.screen.say(cause)  # It is a fixed line, so the guess goes on the next.
            raise InputError(guess)
        if not command or command in _MOVES:
            raise InputError(self._game_over)
        self._show_help_for(command, NOTHING, None)

    def _show_help_for(self, word: str, cause: Text, offers: Offers | None) -> None:
        """Answer an unknown word. A terminal leaves the full help out if the mistake is clear."""
        if word in _MOVES:
            raise InputError(cause or "That is not being asked now.")
        if word == "replay" and self.prompt.terminal:
            raise InputError("Type quit, and then run: {command}", command=own_command("replay"))
        guess = _guess(word, offers)
        if not (self.prompt.terminal and (guess or cause)):
            self.screen.say(*help_lines())
        unknown = Text("There is no command {typed}.", typed=quoted(word))
        self.screen.say(sentences(unknown if guess or not cause else cause, guess))

    def _go_on(self, pace: Callable[[], object]) -> None:
        if self.now.over:
            raise InputError(self._game_over)
        if self.waiting:
            pace()
        else:
            self.screen.say(Text(YOUR_TURN))

    def _auto(self, setting: str) -> None:
        if self.table.hosted:
            raise InputError("A hosted game always runs on by itself.")
        if setting not in ("", "on", "off"):
            raise InputError("Type auto, auto on or auto off.")
        self.screen.say(
            Text("Auto is on: the game runs to your next decision by itself.")
            if self.switch_auto(setting)
            else Text("Auto is off: press t to process turns.")
        )

    def _undo(self) -> None:
        undone, offers = self.undo(), self.scene().offers
        if undone is not None and offers is not None:
            command = offers.whole_command([undone.option])
            self.screen.say(Text("You took back: {command}", command=command))

    def _toggle_debug(self) -> None:
        debug = not self.now.position.debug
        self.table.set_debug(self.you, debug)
        self._refresh()
        self.screen.say(
            Text("Enabled debug mode. You can now see all player's hands.")
            if debug
            else Text("Disabled debug mode. You will no longer see all player's hands.")
        )

    def _hint(self) -> None:
        seat, scene = self.your_seat(), self.scene()
        if not (self.hints_allowed or self.now.over):
            raise InputError(NO_HINTS)
        if scene.offers is None:
            raise InputError(
                "The game is over: type review to go over it."
                if self.now.over
                else "You have nothing to decide yet."
                if self.table.hosted
                else "You have nothing to decide yet: type next, and then hint."
            )
        self._warn_before_a_hint("citadels")
        coaching.show_hint(scene, scene.offers, self.table.hint(seat))


def _is_answer(offers: Offers, words: str) -> bool:
    """Tell whether a line that starts like a command answers the open question."""
    if not offers.is_turn and words in [option.word for option in offers.options]:
        return True
    if words in ("gold", "n"):
        return bool(offers.offered("gold" if words == "gold" else "no"))
    names = [option.card.name for option in offers.options if option.card and not offers.is_turn]
    return " " in words and bool(matching_names(words, names))


def _guess(word: str, offers: Offers | None) -> Text:
    builds = offers.offered("build") if offers else []
    if named := matching_names(word, [option.card.name for option in builds if option.card]):
        return Text("Did you mean {guess}?", guess=f"'build {named[0]}'")
    answers = [offers.command(option).split()[0] for option in offers.options] if offers else []
    commands = [name for name in (*COMMANDS, *ALIASES) if len(name) > 1]
    return suggestion(word, [*answers, *commands])
