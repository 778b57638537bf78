"""The prompt's loop: the opening question, commands, saves and autosaves."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from typing import Final

from citadels.catan.bots.normal import NormalBot
from citadels.catan.console.manual import ALIASES, COMMANDS, COSTS, MOVES, OTHERS, help_lines, usage
from citadels.catan.console.match import Match
from citadels.catan.console.parsing import implied_command, parse_moves, split_words
from citadels.catan.console.reports import hand_lines, status_line, table_report
from citadels.catan.console.screen import ColourScreen, Screen
from citadels.catan.console.wording import as_typed, label, player
from citadels.catan.engine.move import Move
from citadels.catan.pieces import TABLE_SIZES
from citadels.catan.saves import SeatedGame, load_game, save_game, summary, to_document
from citadels.common.autosave import Autosaves, Entry
from citadels.common.completion import complete_file_name
from citadels.common.errors import InputError
from citadels.common.prompt import Prompt, on_terminal
from citadels.common.reading import file_label
from citadels.common.text import did_you_mean, matching_names, quoted, safe

_OPENING: Final = "Enter how many players [3-4]:"
_WITHOUT_A_GAME: Final = ("load", "saves", "help", "quit", "costs")


class Session:
    """A sitting at the prompt. `new_game` lays out a game for a number of players."""

    def __init__(self, prompt: Prompt, new_game: Callable[[int], SeatedGame]) -> None:
        self.autosaves = Autosaves("catan", terminal=on_terminal())
        self._prompt, self._new_game = prompt, new_game
        self._screen = ColourScreen() if prompt.terminal else Screen()
        self._match: Match | None = None
        self._listed: list[Entry] = []
        self._autosaved = self._unsaved = False
        self._leaving = False
        prompt.complete = self._completions
        prompt.status = lambda: status_line(self._match.view) if self._match else ""

    def begin(self, seated: SeatedGame, entry: Entry | None = None) -> None:
        """Take up a game. `entry` is the autosave that it was loaded from."""
        match = self._match = Match(seated, self._prompt, self._screen)
        if entry is None:
            self.autosaves.start()
        else:
            self.autosaves.resume(entry)
        seats = [f"{player(seat)} {who}" for seat, who in enumerate(seated.played_by)]
        self._screen.say(summary(match.game.state), ", ".join(seats))
        self._go_on(match)

    def run(self) -> None:
        """Obey commands until the game is over, or someone leaves."""
        if self._match is None:
            if self._prompt.terminal and self.autosaves.latest():
                self._screen.say("You have an unfinished game: see 'saves', or use --continue.")
            self._screen.say(_OPENING)
        while not self._leaving:
            try:
                moved_on = self._obey(self._prompt.read())
            except InputError as error:
                self._screen.say(*map(safe, str(error).split("\n")))
                moved_on = False
            except EOFError:
                if self._match is None or self._match.people or self._prompt.terminal:
                    raise
                moved_on = self._auto(self._match)
            if not moved_on and not self._leaving:
                self._ask_again()

    def _go_on(self, match: Match) -> None:
        """Play the bots, autosave, and show the next question or the end."""
        if match.people:
            match.run_bots()
        decision = match.game.decision()
        self._autosaved = self._unsaved = False
        if match.people:
            document = to_document(match.seated)
            self._autosaved = self.autosaves.save(document, finished=decision is None)
            self._unsaved = not self._autosaved
        if decision is None:
            match.finish()
            self._leaving = True
        else:
            match.present(decision)

    def _ask_again(self) -> None:
        if self._match is None:
            self._screen.say(_OPENING)
        else:
            self._match.ask()

    def _obey(self, line: str) -> bool:
        """Carry out a line, and say whether it led to a new question."""
        match = self._match
        words = split_words(line)
        if match is None and words in ([str(size)] for size in TABLE_SIZES):
            self.begin(self._new_game(int(words[0])))
            return True
        if match is not None and words in ([], ["t"]):
            return self._step(match, typed_t=bool(words))
        if not words:
            return False
        if match is None and words[0].lstrip("-").isdigit():
            raise InputError("Catan is for 3 or 4 players.")
        command, rest = self._command(words)
        argument = "".join(line.split(None, 1)[1:]).strip()
        if command in _WITHOUT_A_GAME:
            return self._obey_anywhere(command, argument)
        if match is None:
            raise InputError("No game has begun yet.")
        if command in MOVES:
            _check_playing(match)
            return self._move(match, parse_moves(command, rest, match.view))
        if command == "auto":
            return self._auto(match)
        self._show(match, command, argument)
        return False

    def _command(self, words: list[str]) -> tuple[str, list[str]]:
        if words[0] in ("build", "place", "move") and len(words) > 1:
            words = words[2:] if words[1] in ("a", "the") and len(words) > 2 else words[1:]
        ask = self._match.view.table().ask if self._match else None
        if implied := implied_command(words, ask):
            return implied, words
        return _command_named(words[0]), words[1:]

    def _obey_anywhere(self, command: str, argument: str) -> bool:
        if command == "load":
            self._load(argument)
            return True
        if command == "help":
            topic = self._command(split_words(argument))[0] if split_words(argument) else None
            self._screen.say(*help_lines(topic))
        elif command == "costs":
            self._screen.say(*COSTS)
        elif command == "saves":
            self._list_saves()
        else:
            self._quit()
        return False

    def _show(self, match: Match, command: str, argument: str) -> None:
        if command == "board":
            match.show_board()
        elif command == "all":
            self._screen.say(*table_report(match.view, match.seated.played_by))
        elif command == "save":
            self._save(match, argument)
        else:
            _check_playing(match)
            hint = [f"Hint: {as_typed(_advice(match))}"]
            self._screen.say(*(hint if command == "hint" else hand_lines(match.view)))

    def _move(self, match: Match, moves: list[Move]) -> bool:
        match.make_moves(moves)
        self._go_on(match)
        return True

    def _step(self, match: Match, *, typed_t: bool) -> bool:
        """Answer `t` or Enter: a watcher sees one more turn, and Enter throws a person's dice."""
        if not match.people:
            match.play_bots_turn()
            self._go_on(match)
            return True
        if typed_t:
            self._screen.say("Your turn.")
        elif match.view.table().ask == "roll":
            return self._obey("roll")
        return False

    def _auto(self, match: Match) -> bool:
        if match.people:
            return self._move(match, [_advice(match)])
        match.run_bots()
        self._go_on(match)
        return True

    def _save(self, match: Match, argument: str) -> None:
        force = argument.split()[:1] == ["--force"]
        name = argument.removeprefix("--force").strip() if force else argument
        if not name:
            raise usage("save")
        path = save_game(name, match.seated, force=force)
        self._unsaved = False
        self._screen.say(f"Game saved to {file_label(path)}.")

    def _load(self, name: str) -> None:
        if not name:
            raise usage("load")
        entry = None
        if name.isascii() and name.isdigit() and not os.path.exists(name):
            entries = self._listed or self.autosaves.listing()
            if not 1 <= int(name) <= len(entries):
                raise InputError(f"There is no autosave {quoted(name)}. Type 'saves' for the list.")
            entry = entries[int(name) - 1]
        seated = load_game(entry.path if entry else name)
        self._listed = []
        self._screen.say("Game loaded.")
        self.begin(seated, entry)

    def _list_saves(self) -> None:
        self._listed = self.autosaves.listing()
        for number, entry in enumerate(self._listed, 1):
            when = time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.time))
            self._screen.say(f"{number:>3}. {when}  {entry.summary}")
        self._screen.say(
            "Open one with 'load NUMBER'." if self._listed else "No game is unfinished."
        )

    def _quit(self) -> None:
        if self._prompt.terminal and self._unsaved:
            self._unsaved = False
            raise InputError("This game could not be autosaved. Use 'save FILE', or 'quit' again.")
        if self._prompt.terminal and self._autosaved:
            self._screen.say("To play on, run: citadels catan --continue")
        self._leaving = True

    def _completions(self, typed: str) -> Iterable[str]:
        """Offer file names, the moves that are legal now, and the other commands."""
        if files := complete_file_name(typed):
            return files
        match = self._match
        decision = match.game.decision() if match and match.people else None
        options = decision.options if decision else ()
        labels = [label(move) for move in options if label(move) and typed[1:].isdigit()]
        commands = list(OTHERS if match else _WITHOUT_A_GAME)
        topics = [f"help {command}" for command in COMMANDS if " " in typed]
        return [*map(as_typed, options), *labels, *commands, *topics]


def _command_named(word: str) -> str:
    if word in ALIASES:
        return ALIASES[word]
    # One letter is too easily a slip, and `auto` cannot be taken back.
    found = matching_names(word, COMMANDS) if len(word) > 1 else []
    if len(found) == 1 and (found[0] != "auto" or word == "auto"):
        return found[0]
    guess = did_you_mean(word, found or COMMANDS)
    raise InputError(
        f"There is no command {quoted(word)}.{guess}\nAvailable commands: {', '.join(COMMANDS)}"
    )


def _check_playing(match: Match) -> None:
    if not match.people:
        raise InputError("You are only watching this game.")


def _advice(match: Match) -> Move:
    decision = match.game.decision()
    assert decision is not None
    return NormalBot().choose(match.view, decision.options)
