"""`citadels record`, and finding a game by its number there."""

import json
import os
from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from citadels.common.command_line import Parser, own_command
from citadels.common.definition import AnyGame
from citadels.common.errors import InputError
from citadels.common.files.reading import file_label, user_path
from citadels.common.files.writing import write_text
from citadels.common.lines import Part
from citadels.common.record.profiles import LISTED, Profile, profiles, record_lines, saved_game
from citadels.common.terminal.prompt import Prompt, on_terminal
from citadels.common.terminal.screen import Screen, screen_for
from citadels.common.text import quoted
from citadels.common.wording import NOTHING, Phrase, Text, sentences


class RecordedGame(NamedTuple):
    """A finished game, and the seats that this record's people had."""

    game: str
    seats: list[int]
    save: str


def main(argv: list[str], games: Sequence[type[AnyGame]]) -> int:
    """Show the record of one game or of all, and give the exit status."""
    parser = Parser("citadels record", description="Show everyone's games, ratings and puzzles.")
    add = parser.add_argument
    add("--all", action="store_true", help=f"list every game, and not just the latest {LISTED}")
    add("--json", action="store_true", help="print it as JSON, with every game")
    add("--save", nargs=2, metavar=("N", "FILE"), help="write game N's save to a new file")
    add("--plain", action="store_true", help="no colour")
    options = parser.parse_args(argv)
    if options.save:
        _write_save(*options.save)
    elif options.json:
        print(json.dumps({"players": list(map(asdict, _profiles(games)))}))
    else:
        screen = screen_for(Prompt(terminal=on_terminal() and not options.plain), {})
        screen.say(*listing(games, every_game=options.all))
    return 0


def listing(
    games: Sequence[type[AnyGame]],
    *,
    every_game: bool,
    at_a_prompt: bool = False,
    opens_games: bool = False,
) -> list[Part | Phrase]:
    """Word the record, and then how to reach its games. `opens_games` is for `record N`."""
    shown, tips = _profiles(games), []
    kept = {each.game for each in shown if any(played.has_save for played in each.history)}
    if any(game.has_replay and game.name in kept for game in games):
        replay = own_command("replay", "--game", "N")
        tips.append(
            Text("To replay and review game N, type: record N")
            if opens_games
            else Text("To replay and review game N, run: {command}", command=replay)
        )
    if kept:
        tips.append(Text("To write its save, run: {command}", command=save_command("N")))
    if not every_game and any(each.games > LISTED for each in shown):
        command = own_command(*games[0].command, "record", "--all")
        tips.append(
            Text("To list every game, type: record all")
            if at_a_prompt
            else Text("To list every game, run: {command}", command=command)
        )
    lines = record_lines(shown, every_game=every_game)
    return [*lines, "", *(tip.line(tone="hint") for tip in tips)] if tips else [*lines]


def _profiles(games: Sequence[type[AnyGame]]) -> list[Profile]:
    return profiles(games[0].name if len(games) == 1 else None)


def save_command(number: str) -> str:
    """Write the command that puts a game's save into a file."""
    return own_command("record", "--save", number, "FILE")


def find_game(number: str, for_an_autosave: Text = NOTHING) -> RecordedGame:
    """Fetch the game that `record` lists under a number, as it was typed.

    `for_an_autosave` says how to do with one what was asked, in case the record has no save.
    """
    games = [(each.game, played) for each in profiles() for played in each.history]
    found = [(game, played) for game, played in games if str(played.number) == number.lstrip("0")]
    if not found:
        last = max((played.number for _, played in games), default=0)
        known = (
            Text("Its latest is number {last}.", last=last) if last else Text("It has none yet.")
        )
        raise InputError(
            sentences(Text("The record has no game {number}.", number=quoted(number)), known)
        )
    game, first = found[0]
    save = saved_game(first.id)
    if save is None:
        cause = Text(
            "Game {number} has no save: the record kept none at that time. It ended on {date}, "
            "and may be among the autosaves. To list them, type saves at the game's prompt.",
            number=first.number,
            date=first.date,
        )
        raise InputError(sentences(cause, for_an_autosave))
    return RecordedGame(game, [played.seat for _, played in found], save)


def _write_save(number: str, name: str) -> None:
    save, path = find_game(number).save, user_path(name)
    if os.path.isfile(path):
        raise InputError("{file} exists already. Name a new file.", file=file_label(path))
    write_text(path, save)
    Screen().say(Text("Game saved to {file}.", file=file_label(path)))
