"""`citadels check`: the test that every card must pass, for the cards of a plugin."""

import argparse
from typing import Final

from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS
from citadels.common.command_line import Parser, option, own_command
from citadels.common.errors import InputError
from citadels.common.files.autosave import keep_failed_game
from citadels.common.text import safe
from citadels.common.tournament.cli import count_up_to
from citadels.common.tournament.standings import games_counted
from citadels.engine.cards import BuiltDistrict
from citadels.engine.cities import add_district
from citadels.engine.transfers import without
from citadels.game import Game
from citadels.lab.conformance.checks import Inspector
from citadels.lab.conformance.positions import NonconformanceError
from citadels.plugin.adapters import PLUGIN_CARDS, PluginCard, PluginCharacter
from citadels.plugin.loader import load_plugins
from citadels.storage.records import SeatedGame
from citadels.storage.saves import save_text

_GAMES: Final = 14
_SHARE_FOR_SECRETS: Final = 0.03
_SHARE_FOR_SAVES: Final = 0.005
_FIRSTS: Final = 3


def main(argv: list[str]) -> int:
    """Check each card of some plugins, and give the exit status: 1 if any has a fault."""
    options = _parser().parse_args(argv)
    load_plugins(options.files)
    cards = [card for card in PLUGIN_CARDS if card.from_file]
    passed = [_check(card, options.games, options.files) for card in cards]
    return 0 if all(passed) else 1


def _parser() -> argparse.ArgumentParser:
    parser = Parser(
        "citadels check",
        description="Play random games with each card of a plugin. After every move, check that "
        "no card is lost and that a copy goes on alike, and often that a save does too, and that "
        "no seat is shown a secret.",
    )
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE.py", help="the plugins")
    add("--games", type=count_up_to(10**6), default=_GAMES, metavar="N", help="for each card (14)")
    return parser


def game_with(card: PluginCard, number: int) -> Game:
    """Deal a game that has a card. Each 14 numbers cover both editions and every table size."""
    players = MIN_PLAYERS + number % (MAX_PLAYERS - MIN_PLAYERS + 1)
    cast = ["random"] if number % 2 else []
    if isinstance(card, PluginCharacter):
        players = max(players, card.min_players, 3 if card.rank == 9 else 2)
        return Game.new(players, number, cast=[*cast, card.name])
    state = Game.new(players, number, cast=cast, uniques=[f"+{card.name}"]).state.copy()
    # Random moves would seldom build it, so in most games a seat starts with it.
    own = next(each for each in state.rules.deck if each.ability is card)
    if own in state.deck:
        state.deck = list(without(tuple(state.deck), own))
        if number % 3:
            add_district(state, 0, BuiltDistrict(own))
        else:
            state.hands[0] += (own,)
    return Game(state)


def _check(card: PluginCard, games: int, files: list[str]) -> bool:
    inspector = Inspector(_SHARE_FOR_SECRETS, _SHARE_FOR_SAVES, _FIRSTS)
    acted = 0
    for number in range(games):
        game = game_with(card, number)
        try:
            inspector.play(game, number)
        except (NonconformanceError, InputError) as fault:
            print(safe(f"{card.name}: fails in game {number + 1}, round {game.state.round}."))
            print(*[f"  {safe(text)}" for text in str(fault).splitlines()], sep="\n")
            _save_failure(game, card.use_verb, files)
            return False
        acted += sum(event.cause == card.name for event in game.events)
    played = f"{games_counted(games)} of {inspector.counts['moves']:,} moves"
    events = "1 event" if acted == 1 else f"{acted} events"
    print(safe(f"{card.name}: passes {played}, with {events} of its own."))
    if "use" in card.overridden and card.use_verb not in inspector.verbs:
        print("  Its `use` never came up. Look at its `choices`, or try more --games.")
    return True


def _save_failure(game: Game, verb: str, files: list[str]) -> None:
    """Save the position at the fault, with a person in every seat."""
    text = save_text(SeatedGame(game, [None] * game.state.rules.seats))
    path = keep_failed_game(text, f"failed-{verb}")
    plugins = [word for file in files for word in option("--plugin", file)]
    print(f"  To see that position: {own_command('--load', str(path), *plugins)}")
