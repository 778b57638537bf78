"""Moves as they are typed: writing them, and reading a line. The engine says what is legal."""

import re
from collections.abc import Callable, Sequence
from typing import Final

from citadels.catan.engine import moves
from citadels.catan.engine.moves import Accept, Decline, EndTurn, Move, Roll
from citadels.catan.engine.names import ResourceName
from citadels.catan.engine.pieces import CARDS, CARDS_PER_RESOURCE, RESOURCES, Bundle, Resource
from citadels.catan.engine.view import View
from citadels.catan.presenting.manual import usage
from citadels.common.errors import InputError
from citadels.common.text import match_name, matching_names

LABEL_INK: Final = "label"

_PLACES: Final[dict[str, tuple[str, Callable[[int], Move]]]] = {
    "road": ("r", moves.BuildRoad),
    "settlement": ("s", moves.BuildSettlement),
    "city": ("c", moves.BuildCity),
    "robber": ("t", moves.MoveRobber),
    "steal": ("p", moves.Steal),
}
LABELLED: Final = {letter: command for command, (letter, _) in _PLACES.items()}
_BARE: Final = {"roll": Roll(), "end": EndTurn(), "yes": Accept(), "no": Decline()}
VERBS: Final[dict[object, str]] = {
    **{kind: verb for verb, (_, kind) in _PLACES.items()},
    **{type(move): verb for verb, move in _BARE.items()},
    **dict.fromkeys(moves.PlayCard.__subclasses__(), "play"),
    moves.BuyCard: "buy",
    moves.Discard: "discard",
    moves.BankTrade: "trade",
    moves.Offer: "offer",
    moves.CounterOffer: "counter",
}
_RESOURCE_NAMES: Final = {str(kind): kind for kind in RESOURCES}
_OTHER_NAMES: Final = dict(
    zip(("lumber", "clay", "wool", "grain", "ore"), RESOURCES, strict=True),
)
_LONG_CARD_NAME: Final = re.compile(r"year of plenty|road building|victory point")


def place_of(move: Move) -> int | None:
    """Give the edge, corner or tile of a move that has one."""
    match move:
        case moves.BuildRoad(at) | moves.BuildSettlement(at) | moves.BuildCity(at):
            return at
    return move.tile if isinstance(move, moves.MoveRobber) else None


def label(verb: str, place: int) -> str:
    """Give a place's label on the board, which is also a way to type the move."""
    return f"{_PLACES[verb][0]}{place + 1}"


def as_typed(move: Move) -> str:
    """Write a move as a command."""
    verb = VERBS[type(move)]
    match move:
        case moves.Steal(victim):
            return f"steal {victim + 1}"
        case moves.Discard(resource):
            return f"discard {resource}"
        case moves.BankTrade(give, get):
            return f"trade {give} for {get}"
        case moves.Offer(give, get, int(to)):
            return f"offer {typed_cards(give)} for {typed_cards(get)} to {to + 1}"
        case moves.Offer(give, get) | moves.CounterOffer(give, get):
            return f"{verb} {typed_cards(give)} for {typed_cards(get)}"
        case moves.PlayMonopoly(resource):
            return f"play monopoly {resource}"
        case moves.PlayYearOfPlenty(first, second):
            return f"play year of plenty {first} {second}"
        case moves.PlayCard():
            return f"play {move.card}"
    return verb if (place := place_of(move)) is None else f"{verb} {label(verb, place)}"


def typed_cards(counts: Sequence[int]) -> str:
    """Write a bundle for a command."""
    return ", ".join(f"{counts[kind]} {kind}" for kind in RESOURCES if counts[kind])


def split_words(line: str) -> list[str]:
    """Split a line into words and numbers: `2wood,s7` gives `2 wood s 7`."""
    return re.findall(r"-?[0-9]+|[^\s,0-9]+", line.lower())


def is_number(word: str) -> bool:
    """Say whether a word is a whole number."""
    return re.fullmatch(r"-?[0-9]+", word) is not None


def names_a_resource(word: str) -> bool:
    """Say whether a word is a resource's whole name."""
    return word.removesuffix("s") in _RESOURCE_NAMES | _OTHER_NAMES


def parse_moves(command: str, words: list[str], view: View) -> list[Move]:
    """Turn a command and the words after it into moves, or raise `InputError`."""
    if command in _PLACES:
        return _places(command, words)
    if command == "buy" and set(words) <= {"a", "development", "dev", "card"}:
        return [moves.BuyCard()]
    if command in _BARE and words in ([], ["turn"], ["dice"]):
        return [_BARE[command]]
    parser = {
        "discard": _discard,
        "play": _play,
        "trade": _trade,
        "offer": _offer,
        "counter": _counter,
    }.get(command)
    if parser is None or not words:
        raise usage(command)
    return parser(words, view)


def _places(command: str, words: list[str]) -> list[Move]:
    letter, make = _PLACES[command]
    # A city stands where the settlement's label was.
    fillers = {letter, "at", "on", "to", "from", "player", "s" if command == "city" else letter}
    numbers = [word for word in words if word not in fillers]
    several = command == "road" and words.count(letter) == len(numbers)
    if not numbers or not all(map(is_number, numbers)) or (len(numbers) > 1 and not several):
        raise usage(command)
    return [make(int(number) - 1) for number in numbers]


def _resources(words: list[str], command: str) -> list[Resource]:
    """Read `2 wood brick` as a card each: wood, wood, brick."""
    cards: list[Resource] = []
    count = None
    for word in words:
        if is_number(word):
            if count is not None:
                raise usage(command)
            count = int(word)
            if not 1 <= count <= CARDS_PER_RESOURCE:
                raise InputError(
                    "A number of cards goes from 1 to {most}.", most=CARDS_PER_RESOURCE
                )
        elif word != "and":
            cards += [_resource(word)] * (count or 1)
            count = None
    if count is not None or not cards:
        raise usage(command)
    return cards


def _resource(word: str) -> Resource:
    if word in _OTHER_NAMES:
        return _OTHER_NAMES[word]
    singular = word[:-1] if word.endswith("s") and word[:-1] in _RESOURCE_NAMES else word
    return _RESOURCE_NAMES[match_name(singular, _RESOURCE_NAMES, "resource")]


def _discard(words: list[str], view: View) -> list[Move]:
    cards, table = _resources(words, "discard"), view.table()
    if table.ask == "discard" and len(cards) > table.repeats:
        raise InputError(
            "You must discard {count} card, not {named}.",
            "You must discard {count} cards, not {named}.",
            count=table.repeats,
            named=len(cards),
        )
    return [moves.Discard(card) for card in cards]


def _play(words: list[str], view: View) -> list[Move]:
    line = " ".join(words)
    full = _LONG_CARD_NAME.match(line)
    typed, rest = (full[0], line[full.end() :].split()) if full else (words[0], words[1:])
    name = {"plenty": "year", "roads": "road"}.get(typed, typed)
    match match_name(name, map(str, CARDS), "card"):
        case "knight":
            return [moves.PlayKnight(), *(_places("robber", rest) if rest else [])]
        case "road building":
            roads = _places("road", rest) if rest else []
            if len(roads) <= 2:
                return [moves.PlayRoadBuilding(), *roads]
        case "monopoly":
            if len(cards := _resources(rest, "play")) == 1:
                return [moves.PlayMonopoly(*cards)]
        case "year of plenty":
            if len(cards := _resources(rest, "play")) == 2:
                return [moves.PlayYearOfPlenty(*cards)]
        case _:
            raise InputError("A victory point card is never played: it counts in your hand.")
    raise usage("play")


def _sides(words: list[str], command: str) -> tuple[list[Resource], list[Resource]]:
    """Split at `for`, which may be left out between just two resources."""
    names = [index for index, word in enumerate(words) if not is_number(word)]
    if "for" in words:
        give, get = words[: words.index("for")], words[words.index("for") + 1 :]
    elif len(names) == 2:
        give, get = words[: names[0] + 1], words[names[0] + 1 :]
    else:
        raise usage(command)
    return _resources(give, command), _resources(get, command)


def _trade(words: list[str], view: View) -> list[Move]:
    if "with" in words:
        words, whom = words[: words.index("with")], words[words.index("with") + 1 :]
        if whom[-1:] != ["bank"]:
            return _offer([*words, "to", *whom], view)
    give, get = _sides(words, "trade")
    if len(set(give)) > 1:
        raise InputError("The bank takes one kind of resource at a time.")
    rate = view.players()[view.seat].rates[give[0]]
    if (len(give) > 1 or is_number(words[0])) and len(give) != rate * len(get):
        raise InputError(
            "The bank takes {cards} for each card. To ask the other players, use 'offer'.",
            cards=ResourceName(give[0], rate),
        )
    return [moves.BankTrade(give[0], card) for card in get]


def _offer(words: list[str], view: View) -> list[Move]:
    to = None
    if "to" in words:
        words, whom = words[: words.index("to")], words[words.index("to") + 1 :]
        if len(whom) == 2 and matching_names(whom[0], ["player"]):
            del whom[0]
        if len(whom) != 1 or not is_number(whom[0]):
            raise usage("offer")
        to = int(whom[0]) - 1
    give, get = _sides(words, "offer")
    return [moves.Offer(_counted(give), _counted(get), to)]


def _counter(words: list[str], view: View) -> list[Move]:
    if "to" in words:
        raise InputError("A counter-offer goes to the player on turn, so leave out 'to'.")
    give, get = _sides(words[1:] if words[0] in ("offer", "with") else words, "counter")
    return [moves.CounterOffer(_counted(give), _counted(get))]


def _counted(cards: list[Resource]) -> Bundle:
    return tuple(map(cards.count, RESOURCES))
