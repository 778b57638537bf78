"""The commands, and what `help` and `rules` say."""

from typing import Final, NamedTuple

from citadels.catan.engine.pieces import CARD_COST, CITY_COST, ROAD_COST, SETTLEMENT_COST, in_words
from citadels.common.errors import InputError
from citadels.common.lines import Part, line
from citadels.common.text import match_name, matching_names


class HelpEntry(NamedTuple):
    """A command: an example, what it does in a few words, and the rule behind it."""

    example: str
    does: str
    more: str = ""


MOVES: Final = {
    "roll": HelpEntry("roll", "throw the dice; Enter does too"),
    "road": HelpEntry(
        "road r30",
        "build a road, or just: r30",
        f"A road costs {in_words(ROAD_COST)}. It starts at one of your roads or buildings.\n"
        "The longest road, of 5 or more, is worth 2 points.",
    ),
    "settlement": HelpEntry(
        "settlement s12",
        "build a settlement, or just: s12",
        f"A settlement costs {in_words(SETTLEMENT_COST)}, and is worth 1 point.\n"
        "It stands on one of your roads, at least two edges from every building.",
    ),
    "city": HelpEntry(
        "city c12",
        "make a city, or just: c12",
        f"A city costs {in_words(CITY_COST)}, is worth 2 points, and earns two cards a tile.",
    ),
    "buy": HelpEntry(
        "buy",
        "buy a development card",
        f"A card costs {in_words(CARD_COST)}. You may play it from your next turn on.",
    ),
    "play": HelpEntry(
        "play knight",
        "play a card: see 'help play'",
        "One card a turn, before or after the roll:\n"
        "  play knight           move the robber; the most knights, from 3, score 2\n"
        "  play road building    build two roads for nothing\n"
        "  play plenty wood ore  year of plenty: take two resources from the bank\n"
        "  play monopoly stone   take all of one resource from the other players\n"
        "A victory point card counts at once, and stays hidden.",
    ),
    "trade": HelpEntry(
        "trade wood for brick",
        "trade with the bank",
        "The bank takes 4 cards for 1; 3 at a 3:1 harbour, and 2 at that resource's harbour.",
    ),
    "offer": HelpEntry(
        "offer 2 wood for 1 brick",
        "trade with the other players",
        "The players are asked in turn, and the first to accept makes the trade.\n"
        "Add 'to 3' to ask only Player 3.",
    ),
    "yes": HelpEntry("yes", "accept an offer"),
    "no": HelpEntry("no", "decline an offer"),
    "counter": HelpEntry(
        "counter 2 wood for brick",
        "answer an offer with your own terms",
        "Name what you would give, and then what you would get.\n"
        "The player on turn says yes or no. After a no, the offer goes on round the table.",
    ),
    "discard": HelpEntry(
        "discard 2 wood 1 sheep",
        "give up cards after a 7",
        "A 7 costs each hand of 8 or more half its cards, rounded down.",
    ),
    "robber": HelpEntry(
        "robber t7",
        "move the robber, or just: t7",
        "The robber's tile pays nothing. You take a card from a player who has built there.",
    ),
    "steal": HelpEntry("steal 2", "choose the player to rob"),
    "end": HelpEntry("end", "end your turn"),
}
OTHERS: Final = {
    "board": HelpEntry("board", "draw the board, with every place open to you"),
    "hand": HelpEntry("hand", "show your cards, what you lack, and your rates with the bank"),
    "table": HelpEntry("table", "show every player's standing, and the bank"),
    "score": HelpEntry("score", "show where the points come from"),
    "costs": HelpEntry("costs", "show what things cost"),
    "log": HelpEntry("log 40", "tell the latest lines again: 20, or as many as you say"),
    "hint": HelpEntry("hint", "show what the normal bot would do"),
    "undo": HelpEntry("undo", "take back a move that showed you nothing new"),
    "t": HelpEntry("t", "take one step: a turn that you watch, or your roll; Enter does too"),
    "next": HelpEntry("next", "run ahead to your next decision; for a watcher, to the end"),
    "auto": HelpEntry(
        "auto [on|off]",
        "always run ahead, or stop doing so",
        "Your dice are then thrown for you, unless you could play a card first.",
    ),
    "save": HelpEntry("save [--force] FILE", "save the game; --force replaces any file"),
    "load": HelpEntry("load FILE", "open a save, or a number from 'saves'"),
    "saves": HelpEntry("saves", "list the autosaved games"),
    "rules": HelpEntry("rules [TOPIC]", "tell the rules in short, or one of them"),
    "help": HelpEntry("help [COMMAND]", "list the commands, or explain one"),
    "quit": HelpEntry("quit", "leave; --continue resumes the game"),
}
COMMANDS: Final = MOVES | OTHERS
ALIASES: Final = {
    "y": "yes",
    "accept": "yes",
    "decline": "no",
    "counter-offer": "counter",
    "co": "costs",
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
    "all": "table",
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


HELP: Final[list[Part]] = [
    "Available commands:",
    *(line(f"  {entry.example:<26}{entry.does}", hang=28) for entry in MOVES.values()),
    "Look: board, hand, table, score, costs, log",
    "Pace: undo, t, next, auto    Files: save, load, saves, quit",
    "Learn: hint, rules [TOPIC], help [COMMAND]",
]
RULES: Final = [
    "The first to 10 points wins. A settlement is worth 1, a city 2, and the longest road and the "
    "largest army 2 each.",
    "Each turn begins with two dice. The tiles with that number pay a card to each settlement at "
    "their corners, and two to each city. 6 and 8 come most often, and 2 and 12 least. A 7 moves "
    "the robber, and halves every hand of 8 or more.",
    "Then you may trade and build, as long as you can pay:",
    *COSTS,
    "The game starts with two free settlements and roads each. The second settlement earns a card "
    "from each of its tiles.",
    "More: rules road, settlement, city, cards, robber, trade",
]
_RULE_NAMES: Final = {
    **dict.fromkeys(("cards", "development cards", "knight", "largest army", "army"), "play"),
    **dict.fromkeys(("monopoly", "road building", "year of plenty", "victory point"), "play"),
    **dict.fromkeys(("harbours", "harbors", "ports"), "trade"),
    **dict.fromkeys(("longest road", "build"), "road"),
    **dict.fromkeys(("7", "seven"), "discard"),
}
TOPICS: Final = {**{name: name for name in COMMANDS}, **_RULE_NAMES}


def explain(topic: str) -> list[Part]:
    """Explain a command, or the one that a rule belongs to."""
    names = ALIASES | TOPICS
    meant = {names[name] for name in matching_names(topic, names)}
    name = meant.pop() if len(meant) == 1 else names[match_name(topic, names, "command or rule")]
    entry = COMMANDS[name]
    more = [line(text, hang=24 if text[0] == " " else None) for text in entry.more.splitlines()]
    return [f"{entry.example}: {entry.does}", *more]


def usage(command: str) -> InputError:
    """Make the refusal of a command that was typed wrongly."""
    entry = COMMANDS[command]
    if command == "play":
        return InputError(entry.more)
    return InputError("\n".join([f"Type it like this: {entry.example}", *entry.more.splitlines()]))
