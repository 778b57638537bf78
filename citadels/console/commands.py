"""The commands: their names, the help on them, and what Tab offers."""

from typing import Final

from citadels.catalog.rulebook import look_up, topics
from citadels.common.terminal.completion import fitting_lines
from citadels.common.terminal.screen import Screen
from citadels.common.text import match_name
from citadels.common.wording import Text
from citadels.console.reports.scene import Scene

# Each command's line in `help`, and what `help COMMAND` adds.
COMMANDS: Final = {
    "info": (
        "info : show information about a character or building",
        "Give a name or its start (info warlord, info lib), a rank, or a card's position in your "
        "hand. Alone, it describes the characters and your purple cards.",
    ),
    "t": (
        "t : processes turns",
        "It shows the next thing that happens: a pick, or a character's call and turn. In a "
        "terminal, Enter alone does the same. See also next and auto.",
    ),
    "all": (
        "all : shows all current game info",
        "One line a player: cards in hand, gold and city. The command table shows more.",
    ),
    "city": (
        "citadel/list/city : shows districts built by a player",
        "Alone, it shows your city. Add a player's number for theirs: city 2.",
    ),
    "hand": (
        "hand : shows cards in hand",
        "Your gold, and your cards by position. A terminal marks what you can build.",
    ),
    "gold": (
        "gold [p] : shows gold of a player",
        "Alone, it shows yours. When you are asked to gather, gold takes 2 gold, and cards draws "
        "two cards to keep one. Add a player's number for theirs: gold 2.",
    ),
    "build": (
        "build : Builds a building into your city",
        "After gathering, name a card of your hand by position or name: build 2, build docks.",
    ),
    "action": (
        "action : Gives info about your special action and how to perform it",
        "Alone, it lists each ability on offer as a command to type, with its price, and what is "
        "out of reach. For example: action swap 3, action redraw 1,3, action destroy 3 docks.",
    ),
    "use": (
        "use DISTRICT : uses a purple district of your city",
        "For example: use smithy, use laboratory 2, use museum temple, use armory 3 docks. Type "
        "action to see what is on offer.",
    ),
    "end": (
        "end : Ends your turn",
        "You must have gathered. A terminal asks first if you would give up something free.",
    ),
    "undo": (
        "undo : takes back your last move",
        "It works again and again, until it meets a move that showed you something new, such as "
        "drawing cards, or another player's move.",
    ),
    "next": ("next (n) : runs on to your next decision", "It is t, as often as it takes."),
    "auto": (
        "auto : runs on by itself from now on, or stops doing so",
        "You then type only your decisions. A terminal goes at a pace that you can read, and any "
        "key skips ahead. The option --auto starts a game this way.",
    ),
    "table": (
        "table : shows every seat and the round at a glance",
        "Gold, hands, cities, points, the crown, the characters revealed so far, and those that "
        "are removed, killed or marked.",
    ),
    "score": (
        "score : shows the points as they stand",
        "Each source of points, as if the game ended now, but for cards hidden in others' hands.",
    ),
    "who": (
        "who : shows which characters each player may hold",
        "It lists just the characters that agree with all that you have seen this round. Players "
        "who have not picked yet are left out.",
    ),
    "log": (
        "log [N] : repeats what you were told, or the last N lines",
        "It reaches back to the start of the game, also after a load.",
    ),
    "hint": (
        "hint : suggests moves, with their chances to win",
        "The coach sees only what you see, and moves nothing. A game with a hint is not rated.",
    ),
    "review": (
        "review : goes over a finished game",
        "The hidden picks, a chart of your chances, and the decisions that cost you most. Add a "
        "player's number to go over their game: review 2.",
    ),
    "rules": (
        "rules [topic] : explains the rules",
        "Give a topic (rules score), a card (rules great wall) or a ruling's number (rules R24).",
    ),
    "save": (
        "save FILE : saves the game",
        "It works at every prompt. It replaces an earlier save; to replace any other file, type "
        "save --force FILE. The game is also autosaved all the time.",
    ),
    "load": (
        "load FILE : opens a save or a scenario",
        "Give a file, or an autosave's number from saves. The game that you leave stays autosaved.",
    ),
    "saves": ("saves : lists the autosaves", "Open one with load NUMBER."),
    "debug": (
        "debug : shows the computer's hands, or hides them again",
        "Each is shown on that player's turn, and hand 2 shows one at any time.",
    ),
    "help": ("help [command] : shows this list, or explains one", "For example: help build."),
    "quit": ("quit : leaves the game", "The option --continue resumes it later."),
}
ALIASES: Final = {"citadel": "city", "list": "city", "n": "next", "exit": "quit", "?": "help"}
# Moves that people ask for help on, and the command whose help covers them.
_COVERED_BY: Final = dict.fromkeys(("swap", "redraw", "destroy", "income", "draw"), "action") | {
    "cards": "gold"
}


def split_command(line: str) -> tuple[str, str]:
    """Split a line into its first word, as a command would be named, and the rest as typed."""
    first, argument = [*line.split(None, 1), "", ""][:2]
    return ALIASES.get(first.casefold(), first.casefold()), argument.strip()


def show_manual(command: str, topic: str, edition: str, screen: Screen) -> bool:
    """Answer `help` or `rules`, and tell whether the command was one of them."""
    if command == "help":
        screen.say(*help_lines(topic))
    elif command == "rules":
        screen.say_paragraphs(text.string(screen.reader) for text in look_up(topic, edition))
    return command in ("help", "rules")


def help_lines(topic: str = "") -> list[Text]:
    """List all the commands, or explain one."""
    if not topic:
        return [Text("Available commands:"), *(Text(row) for row, _ in COMMANDS.values())]
    names = {name: name for name in COMMANDS} | ALIASES
    word = split_command(topic)[0]
    command = COMMANDS[_COVERED_BY.get(word) or names[match_name(word, names, "command")]]
    return list(map(Text, command))


OPENING_COMMANDS: Final = ("load", "saves", "continue", "tutorial", "rules", "help", "quit")
_NEED_A_SEAT: Final = ("hand", "action", "who", "undo", "hint")


def completions(typed: str, scene: Scene | None = None, waiting: bool = False) -> list[str]:
    """List whole lines that `typed` may become. Without a scene, the game has not begun."""
    offers = scene.offers if scene else None
    moves = [offers.short_command(option) for option in offers.options] if offers else []
    bare = offers is not None and not offers.is_turn
    if offers and bare and not fitting_lines(typed, moves):
        # A question can be answered without the verb.
        moves = [offers.arguments(option) or option.verb for option in offers.options]
    if " " in typed.lstrip():
        arguments = _arguments(scene, split_command(typed)[0])
        return [*moves, *(f"{typed.split()[0]} {argument}" for argument in arguments)]
    if bare and not typed.strip():
        return moves
    starts = moves if bare else [line.split()[0] for line in moves]
    words = fitting_lines(
        typed, [*starts, *(_commands(scene, waiting) if scene else OPENING_COMMANDS)]
    )
    return fitting_lines(words[0], moves) or words if len(words) == 1 else words


def _commands(scene: Scene, waiting: bool) -> list[str]:
    left_out = {"build", "use", "end"}
    if not waiting:
        left_out |= {"t", "next"}
    if scene.offers is None:
        left_out.add("hint")
    if scene.you is None:
        left_out.update(_NEED_A_SEAT)
    if scene.update.movers[:1] != (scene.you,):
        left_out.add("undo")
    left_out |= {"undo", "auto"} if scene.update.over else {"review"}
    return [name for name in (*COMMANDS, "citadel", "list") if name not in left_out]


def _arguments(scene: Scene | None, command: str) -> list[str]:
    if command == "help":
        return list(COMMANDS)
    if command == "rules":
        return topics()
    if scene is not None and command == "info":
        return [*(role.name for role in scene.info.cast), *(d.card.name for d in scene.info.deck)]
    if scene is not None and command in ("gold", "city"):
        return [str(seat + 1) for seat in range(scene.names.seats)]
    return []
