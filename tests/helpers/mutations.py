"""Changing a valid document in one field, as an edit or an accident might."""

from functools import cache, reduce
from operator import getitem

from citadels.common.errors import InputError
from citadels.common.text import safe
from citadels.engine.steps import STEP_KINDS
from tests.helpers.saved_games import check_usable, loaded

WRONG_TYPES = (None, True, -1, 2.5, "", "x\x1b[2J", [], [[]], {}, {"x": 1})

_NUMBERS = (0, 1, 2, 3, 4, 5, 7, 8, 9, 100, 10**6)
_MARK = {"character": "@rank", "source": "@rank", "seat": 1, "real": True}
# What may be added to the object or the list at a key, since a save leaves out what is empty.
_ADDITIONS = {
    "state": {"pot": 3, "completed": [1], "turn": {"seat": 1}, "calls": {}, "selection": {}},
    "players": {"characters": ["@rank"], "dice": 1, "human": True, "character": "@rank"},
    "city": {"coins": 1, "tucked": 1, "active": True, "round": 1},
    "selection": {"swaps": [{"seat": 1, "other": 2, "given": "@rank", "taken": "@rank"}]},
    "calls": {"called": "@rank", "killed": "@rank", "marks": [_MARK], "revealed": ["@rank"]},
    "marks": {"real": True, "spent": True, "shown": True},
    "turn": {"character": "@rank", "gathered": True, "builds": 1, "spent": 1, "used": ["crown"]},
    "pending": {"seat": 1, "other": 2, "number": 1, "flag": True},
    "cards": {"ability": "@card"},
    "moves": {"other": 1, "card": "@card", "place": 1, "character": "@rank", "slot": 2},
}


def paths(value, path=()):
    """List the path of every field, however deep."""
    inner = value.items() if isinstance(value, dict) else ()
    for key, item in enumerate(value) if isinstance(value, list) else inner:
        yield (*path, key)
        yield from paths(item, (*path, key))


def at(document, path):
    """Give the value at a path."""
    return reduce(getitem, path, document)


def replaced(document, path, value):
    """Give a document with another value at a path. The old one is unchanged."""
    if not path:
        return value
    twin = document.copy()
    twin[path[0]] = replaced(document[path[0]] if path[1:] else None, path[1:], value)
    return twin


def mutated(document, below):
    """Change one field to something plausible. `below(n)` draws a number less than n."""

    def pick(items):
        return items[below(len(items))]

    every = list(paths(document))
    if not every:
        return document
    # Long lists would take nearly all the draws, so a kind of field is drawn first.
    kind = pick(list(dict.fromkeys(map(_kind, every))))
    path = pick([each for each in every if _kind(each) == kind])
    texts = [at(document, each) for each in every if _kind(each)[-1:] == kind[-1:]]
    names = {
        "@rank": [at(document, each) for each in every if each[0] == "cast"][1:] or ["King"],
        "@card": [at(document, each) for each in every if each[-1] == "name"] or ["Keep"],
    }

    def filled(value):
        if isinstance(value, dict):
            return {key: filled(item) for key, item in value.items()}
        if isinstance(value, list):
            return [filled(item) for item in value]
        if type(value) is int:
            return 1 + below(4)
        return pick(names[value]) if value in names else value

    value, parent = at(document, path), at(document, path[:-1])
    way = below(10)
    if way == 0:
        return replaced(document, path, pick(WRONG_TYPES))
    if way <= 2:
        rest = parent.copy()
        del rest[path[-1]]
        document = replaced(document, path[:-1], rest)
        piles = [each for each in paths(document) if each[-1] in ("deck", "hand", "cards", "stash")]
        if way == 2 and piles and isinstance(cards := at(document, pile := pick(piles)), list):
            return replaced(document, pile, [*cards, value])
        return document
    if isinstance(value, bool):
        new = not value
    elif isinstance(value, int):
        new = pick((*_NUMBERS, value + 1, value - 1))
    elif isinstance(value, dict):
        key, extra = pick(list(_ADDITIONS.get(kind[-1], {"x": 1}).items()))
        new = {**value, key: filled(extra)}
    elif isinstance(value, list):
        step = {
            "step": pick(list(STEP_KINDS)),
            **filled(pick(({"seat": 1}, _ADDITIONS["pending"]))),
        }
        cut = below(len(value) + 1)
        extra = step if kind[-1] == "pending" else pick(value or [0])
        new = pick((value[::-1], value[:cut], value[cut:], [*value[:cut], extra, *value[cut:]]))
    else:
        new = pick(list(STEP_KINDS) if kind[-1] == "step" else pick((texts, *names.values())))
    return replaced(document, path, new)


@cache
def _kind(path):
    return tuple(step for step in path if isinstance(step, str))


def check_loads_or_is_refused(document, careful_prompts, most_prompts=None):
    """Assert that a document gives a harmless refusal or a usable game. Tell if it loaded."""
    try:
        game = loaded(document)
    except InputError as error:
        refusal = str(error)
    else:
        check_usable(game, careful_prompts, most_prompts)
        return True
    assert refusal.startswith("Cannot load 'f': ")
    assert safe(refusal) == refusal
    return False
