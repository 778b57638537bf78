"""Try to change all that a bot can reach by public attributes, and print what gave way."""

import enum

from citadels import Game, make_bot
from citadels.common.chance import Chance
from citadels.plugin.loader import load_plugins

PLAIN = (int, float, str, type(None), enum.Enum, Chance)  # A seat's dice are its own.


def meddle(thing, path, seen, faults):
    """Walk on from `thing`, and list each attribute or container that can be written."""
    if isinstance(thing, PLAIN) or id(thing) in seen:
        return
    seen[id(thing)] = thing
    if isinstance(thing, (list, dict, set)):
        faults.add(path)
    elif isinstance(thing, (tuple, frozenset)):
        for item in thing:
            meddle(item, f"{path}[]", seen, faults)
    else:
        for name in [name for name in dir(thing) if name[0] != "_"]:
            value = getattr(thing, name, None)
            for attempt in (lambda: setattr(thing, name, value), lambda: delattr(thing, name)):  # noqa: B023
                try:
                    attempt()
                    faults.add(f"{path}.{name}")
                except AttributeError:
                    pass
            if not callable(value):
                meddle(value, f"{path}.{name}", seen, faults)


def main():
    """Play games with every kind of card, a plugin's too."""
    load_plugins(["cards.py"])
    seen, faults, bot = {}, set(), make_bot("random")
    for seed, cast in enumerate(["random", "random", "Jester"]):
        game = Game.new(5, seed, cast=cast, uniques="random,+Mint")
        while (decision := game.advance()) is not None:
            view = game.view(decision.seat)
            meddle(view, "view", seen, faults)
            meddle(decision.options, "options", seen, faults)
            game.apply(bot.choose(view, decision.options))
    print(len({type(thing) for thing in seen.values()}) > 30, sorted(faults))


main()
