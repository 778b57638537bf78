"""The commands, and what `help` says of them."""

from __future__ import annotations

from typing import Final, NamedTuple

from citadels.catan.pieces import CARD_COST, CITY_COST, ROAD_COST, SETTLEMENT_COST, in_words
from citadels.common.errors import InputError


class Entry(NamedTuple):
    """A command: an example, what it does in a few words, and the rule behind it."""

    example: str
    does: str
    more: str = ""


MOVES: Final = {
    "roll": Entry("roll", "throw the dice; Enter does too"),
    "road": Entry(
        "road r30",
        "build a road; the label alone will do: r30",
        f"A road costs {in_words(ROAD_COST)}. It starts at one of your roads or buildings.\n"
        "The longest road, of 5 or more, is worth 2 points.",
    ),
    "settlement": Entry(
        "settlement s12",
        "build a settlement, or just: s12",
        f"A settlement costs {in_words(SETTLEMENT_COST)}, and is worth 1 point.\n"
        "It stands on one of your roads, at least two edges from every building.",
    ),
    "city": Entry(
        "city c12",
        "make a settlement a city, or just: c12",
        f"A city costs {in_words(CITY_COST)}, is worth 2 points, and earns two cards a tile.",
    ),
    "buy": Entry(
        "buy",
        "buy a development card",
        f"A card costs {in_words(CARD_COST)}. You may play it from your next turn on.",
    ),
    "play": Entry(
        "play knight",
        "play a development card: see 'help play'",
        "One card a turn, before or after the roll:\n"
        "  play knight                     move the robber; the most knights, from 3, score 2\n"
        "  play road building              build two roads for nothing\n"
        "  play year of plenty wood wheat  take two resources from the bank\n"
        "  play monopoly stone             take all of one resource from the other players\n"
        "A victory point card counts at once, and stays hidden.",
    ),
    "trade": Entry(
        "trade wood for brick",
        "trade with the bank",
        "The bank takes 4 cards for 1; 3 at a 3:1 harbour, and 2 at that resource's harbour.",
    ),
    "offer": Entry(
        "offer 2 wood for 1 brick",
        "ask the other players; add 'to 3' to ask one",
        "The players are asked in turn, and the first to accept makes the trade.",
    ),
    "yes": Entry("yes", "accept an offer"),
    "no": Entry("no", "decline an offer"),
    "discard": Entry(
        "discard 2 wood 1 sheep",
        "give up cards after a 7",
        "On a 7, everyone with more than 7 cards discards half, rounded down.",
    ),
    "robber": Entry(
        "robber t7",
        "move the robber, or just: t7",
        "The robber's tile pays nothing. You take a card from a player who has built there.",
    ),
    "steal": Entry("steal 2", "choose the player to rob"),
    "end": Entry("end", "end your turn"),
}
OTHERS: Final = {
    "board": Entry("board", "draw the board, with every place open to you"),
    "hand": Entry("hand", "show your cards and your rates with the bank"),
    "all": Entry("all", "show every player's standing, and the bank"),
    "costs": Entry("costs", "show what things cost"),
    "hint": Entry("hint", "show what the normal bot would do"),
    "auto": Entry("auto", "make that move; a watcher plays to the end"),
    "save": Entry("save [--force] FILE", "save the game; --force replaces any file"),
    "load": Entry("load FILE", "open a save, or a number from 'saves'"),
    "saves": Entry("saves", "list the autosaved games"),
    "help": Entry("help [COMMAND]", "list the commands, or explain one"),
    "quit": Entry("quit", "leave; --continue resumes the game"),
}
COMMANDS: Final = MOVES | OTHERS
ALIASES: Final = {
    "y": "yes",
    "accept": "yes",
    "n": "no",
    "decline": "no",
    "r": "roll",
    "e": "end",
    "pass": "end",
    "done": "end",
    "settle": "settlement",
    "town": "settlement",
    "rob": "steal",
    "bank": "trade",
    "map": "board",
    "cards": "hand",
    "score": "all",
    "info": "help",
    "h": "help",
    "?": "help",
    "exit": "quit",
}
COSTS: Final = [
    f"  {thing:<18}{in_words(cost)}"
    for thing, cost in (
        ("road", ROAD_COST),
        ("settlement", SETTLEMENT_COST),
        ("city", CITY_COST),
        ("development card", CARD_COST),
    )
]


def help_lines(command: str | None = None) -> list[str]:
    """List all commands, or explain one."""
    if command is not None:
        entry = COMMANDS[command]
        return [f"{entry.example}: {entry.does}", *entry.more.splitlines()]
    rows = [f"  {entry.example:<26}{entry.does}" for entry in COMMANDS.values()]
    return ["The first to 10 points wins. Available commands:", *rows]


def usage(command: str) -> InputError:
    """Make the refusal of a command that was typed wrongly."""
    entry = COMMANDS[command]
    if command == "play":
        return InputError(entry.more)
    return InputError(f"Type it like this: {entry.example}")
