"""What Tab offers in a game: just what is legal now."""

from __future__ import annotations

from citadels.catalog.rulebook import topics
from citadels.common.completion import complete_file_name, fitting_lines
from citadels.console.commands import COMMANDS, split_command
from citadels.console.match import Match

OPENING_COMMANDS = ("load", "saves", "continue", "tutorial", "rules", "help", "quit")
_NEED_A_SEAT = ("hand", "action", "who", "undo", "hint")


def completions(match: Match | None, typed: str) -> list[str]:
    """List whole lines that `typed` may become. Without a match, the game has not begun."""
    if files := complete_file_name(typed):
        return files
    moves = _moves(match, typed) if match else []
    if " " in typed.lstrip():
        command = split_command(typed)[0]
        first = typed.split()[0]
        return [*moves, *(f"{first} {argument}" for argument in _arguments(match, command))]
    offers = match.offers() if match else None
    bare = offers is not None and not offers.is_turn
    starts = moves if bare else [line.split()[0] for line in moves]
    words = fitting_lines(typed, [*starts, *(_commands(match) if match else OPENING_COMMANDS)])
    if bare and not typed.strip():
        return moves
    return fitting_lines(words[0], moves) or words if len(words) == 1 else words


def _moves(match: Match, typed: str) -> list[str]:
    offers = match.offers()
    if offers is None:
        return []
    lines = [offers.short_command(option) for option in offers.menu.offers]
    if offers.is_turn or fitting_lines(typed, lines):
        return lines
    # A question can be answered without the verb.
    return [offers.arguments(option) or option.verb for option in offers.menu.offers]


def _commands(match: Match) -> list[str]:
    left_out = {"build", "use", "end"}
    if not match.waiting:
        left_out |= {"t", "next"}
    if match.asked is None:
        left_out.add("hint")
    if match.you is None:
        left_out.update(_NEED_A_SEAT)
    moves = match.game.history.moves
    if not moves or moves[-1].seat != match.you:
        left_out.add("undo")
    left_out |= {"undo", "auto"} if match.game.over else {"review"}
    return [name for name in (*COMMANDS, "citadel", "list") if name not in left_out]


def _arguments(match: Match | None, command: str) -> list[str]:
    if command == "help":
        return list(COMMANDS)
    if command == "rules":
        return topics()
    if match is not None and command == "info":
        rules = match.rules
        cards = [card.name for card in dict.fromkeys(rules.deck)]
        return [*(character.name for character in rules.characters), *cards]
    if match is not None and command in ("gold", "city"):
        return [str(seat + 1) for seat in range(match.rules.seats)]
    return []
