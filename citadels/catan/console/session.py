"""The prompt's loop: the opening question, and what each command does."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Final

from citadels.catan.console import manual, reports
from citadels.catan.console.commands import FOR_PLAYERS, WITHOUT_A_GAME, completions, read_command
from citadels.catan.console.match import Match, Seats
from citadels.catan.console.parsing import parse_moves, split_words
from citadels.catan.console.presenter import Presenter
from citadels.catan.console.screen import ColourScreen, Screen
from citadels.catan.engine.turns import Roll
from citadels.catan.pieces import TABLE_SIZES
from citadels.catan.saves import SeatedGame
from citadels.common.autosave import Entry
from citadels.common.documents import write_save
from citadels.common.errors import InputError
from citadels.common.prompt import Prompt
from citadels.common.reading import file_label
from citadels.common.save_commands import Shelf, save_target

_OPENING: Final = "Enter how many players [3-4]:"
_LOG_LINES: Final = 20


class Session:
    """A sitting at the prompt. `new_game` lays out a game for a number of players."""

    def __init__(
        self, prompt: Prompt, new_game: Callable[[int], SeatedGame], *, auto: bool = False
    ) -> None:
        self.shelf = Shelf("catan")
        self._prompt, self._new_game, self._auto = prompt, new_game, auto
        self._screen = ColourScreen() if prompt.terminal else Screen()
        self._shown: Presenter | None = None
        self._leaving = False
        prompt.complete = lambda typed: completions(
            self._shown.match if self._shown else None, typed
        )
        prompt.status = lambda: reports.status_line(self._shown.view) if self._shown else ""
        prompt.keeper = lambda: self._shown.keeper if self._shown else ""

    def begin(self, match: Match, entry: Entry | None = None, *news: str) -> None:
        """Take up a game, and play to its first question. `entry` is its autosave, if any."""
        self._prompt.hide_secrets()
        self.shelf.take_up(match.document(), entry)
        self._shown = Presenter(match, self._prompt, self._screen)
        self._screen.say(*news, *reports.introduction(match.seated))
        self._go_on(self._shown)

    def resume(self, reseat: Callable[[Seats], Seats] = tuple) -> None:
        """Take up the latest unfinished game. `reseat` may change its bots."""
        entry = self.shelf.autosaves.latest()
        if entry is None:
            raise InputError("There is no unfinished game of Catan to continue.")
        self.begin(Match.load(entry.path, reseat), entry)

    def run(self) -> None:
        """Obey commands until the game is over, or someone leaves."""
        if self._shown is None:
            if self._prompt.terminal and (entry := self.shelf.autosaves.latest()):
                self._screen.say(f"Type 'continue' for your unfinished game: {entry.summary}.")
            self._screen.say(_OPENING)
        while not self._leaving:
            try:
                moved_on = self._obey(self._read())
            except InputError as error:
                self._screen.say(*str(error).split("\n"))
                moved_on = False
            if not moved_on and not self._leaving:
                self._ask_again()

    def close(self) -> None:
        """Let go of the game, wipe its secrets, and say how to play on."""
        if self._prompt.terminal:
            with suppress(OSError):
                self._prompt.hide_secrets()
                Screen().say(*self.shelf.way_back())  # Never wrapped, for copying.
        self.shelf.autosaves.close()

    def _read(self) -> str:
        """Read a line. When a watcher's piped input ends, the game is played out."""
        try:
            return self._prompt.read()
        except EOFError:
            if self._shown is None or self._shown.match.people or self._prompt.terminal:
                raise
            return "next"

    def _go_on(self, shown: Presenter) -> None:
        """Play the bots, autosave, and show the next question or the end."""
        match = shown.match
        if match.people or self._auto:
            shown.run_bots()
        while self._auto and (decision := match.game.decision()) and match.can_only_roll:
            # Only once the person has sat down, or the others would learn that they had no card.
            shown.seat(decision.seat)
            match.make_moves([Roll()])
            shown.run_bots()
        decision = match.game.decision()
        if match.people:
            self.shelf.autosave(match.document(), finished=decision is None, played=match.played)
        if decision:
            shown.present(decision)
        else:
            shown.finish()
            self._leaving = True

    def _ask_again(self) -> None:
        if self._shown is None:
            self._screen.say(_OPENING)
        else:
            self._shown.ask()

    def _obey(self, line: str) -> bool:
        """Carry out a line, and say whether it led to a new question."""
        shown, words = self._shown, split_words(line)
        if shown is None and words in ([str(size)] for size in TABLE_SIZES):
            self.begin(Match(self._new_game(int(words[0]))))
            return True
        if shown is None and words == ["continue"]:
            self.resume()
            return True
        if shown is None and (not words or words[0].lstrip("-").isdigit()):
            raise InputError("Catan is for 3 or 4 players.")
        ask = shown.view.table().ask if shown and shown.match.people else None
        command, rest = read_command(words, ask)
        argument = "".join(line.split(None, 1)[1:]).strip()
        if command in WITHOUT_A_GAME:
            return self._obey_anywhere(command, argument)
        if shown is None:
            raise InputError("No game has begun yet.")
        if command in FOR_PLAYERS and not shown.match.people:
            raise InputError("You are only watching this game.")
        if command in manual.MOVES:
            shown.match.make_moves(parse_moves(command, rest, shown.view))
            shown.match.played = True
        elif command == "undo":
            shown.match.undo()
            self._screen.say("Your last move is taken back.")
        elif command not in ("t", "next", "auto"):
            self._screen.say(*self._report(shown, command, argument))
            return False
        elif not self._pace(shown, command, rest):
            return False
        self._go_on(shown)
        return True

    def _obey_anywhere(self, command: str, argument: str) -> bool:
        if command in ("quit", "load") and self._prompt.terminal:
            self.shelf.check_leaving(command)
        if command == "load":
            entry = self.shelf.find(argument)
            match = Match.load(entry.path if entry else argument)
            self.begin(match, entry, "Game loaded.")
            return True
        if command == "quit":
            self._leaving = True
        elif command == "saves":
            self._screen.say(*self.shelf.lines())
        elif command == "costs":
            self._screen.say(*manual.COSTS)
        elif argument:
            self._screen.say(*manual.explain(argument))
        else:
            self._screen.say(*manual.HELP if command == "help" else manual.RULES)
        return False

    def _report(self, shown: Presenter, command: str, argument: str) -> list[str]:
        match = shown.match
        match command:
            case "board":
                shown.show_board()
                return []
            case "log":
                return shown.log(_count(argument) if argument else _LOG_LINES)
            case "save":
                name, force = save_target(argument)
                path = write_save(name, match.document(), force)
                self.shelf.note_saved()
                return [f"Game saved to {file_label(path)}."]
            case "score":
                return reports.score_lines(match.game, [] if shown.you is None else [shown.you])
            case "hand":
                return reports.hand_lines(shown.view)
            case "hint":
                return [reports.hint_line(shown.view, match.advice())]
        return reports.table_report(shown.view, match.seated.played_by)

    def _pace(self, shown: Presenter, command: str, words: list[str]) -> bool:
        """Obey `t`, `next` or `auto`, and say whether the game goes on."""
        match = shown.match
        if words and not (command == "auto" and words in (["on"], ["off"])):
            raise manual.usage(command)
        if command == "auto":
            self._auto = words == ["on"] if words else not self._auto
            self._screen.say(f"Auto is {'on' if self._auto else 'off'}.")
            return self._auto and (not match.people or match.can_only_roll)
        if not match.people and command == "t":
            match.play_bots_turn()
        elif not match.people:
            shown.run_bots(paced=False)
        elif match.can_only_roll:
            match.make_moves([Roll()])
        else:
            self._screen.say("Your turn.")
            return False
        return True


def _count(argument: str) -> int:
    if not (argument.isascii() and argument.isdigit() and int(argument)):
        raise manual.usage("log")
    return int(argument)
