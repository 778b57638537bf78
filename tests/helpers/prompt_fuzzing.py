"""Typing anything at the prompt, and checking what must hold: for the tests and the fuzzer."""

from functools import cache

from citadels.common.chance import Chance
from citadels.common.errors import InputError
from citadels.common.terminal.prompt import Prompt
from citadels.common.terminal.screen import Screen
from citadels.console.commands import ALIASES, COMMANDS, show_manual, split_command
from citadels.console.game_console import GameConsole
from citadels.game import Game
from citadels.players.easy import EasyBot
from citadels.players.normal import NormalBot
from citadels.storage.records import SeatedGame
from citadels.storage.validation import check_sense
from citadels.table.adapter import CitadelsTable

STARTS = 32
# The coach is slow, and files are the loader's business.
_LEFT_OUT = ("hint", "review", "save", "load", "saves", "quit")
_ARGUMENTS = """0 1 2 3 4 5 9 -1 1,2 1,1 99999999999 ² ٣ , ' player the cards card collect yes no
none done swap redraw destroy income draw warrant threaten real spy look take give foresee crown
tithe borrow gain study seize exchange for beautify smithy laboratory museum armory framework den
necropolis theater red purple king m tax thieves' keep temple manor castle market"""
WORDS = [
    *(name for name in (*COMMANDS, *ALIASES) if name not in _LEFT_OUT),
    *["action", "use", "build"] * 4,
    *_ARGUMENTS.split(),
]


class _CheckedScreen(Screen):
    def __init__(self):
        self.said = 0

    def say(self, *lines):
        self.said += len(self.rendered(lines))


@cache
def _game_under_way(start):
    options = {"cast": "random", "uniques": "random"} if start % 4 else {}
    game = Game.new(2 + start % 7, start, **options)
    while (decision := game.advance()) and max(map(len, game.state.cities)) < 3 + start % 4:
        game.apply(NormalBot().choose(game.view(decision.seat), decision.options))
    return game


def type_anything(start, lines):
    """Type lines into a game under way; an empty one stands for a legal move. Count them."""
    game = _game_under_way(start).copy()
    seats = game.state.rules.seats
    people = seats if start % 3 else 1
    seated = SeatedGame(game, [None] * people + ["easy"] * (seats - people), auto=True)
    table = CitadelsTable(seated, dict.fromkeys(range(people, seats), EasyBot()))
    screen, chance = _CheckedScreen(), Chance(start)
    console = GameConsole(table, Prompt(), screen)
    typed = 0
    for line in lines:
        console.catch_up()
        console.ask()
        offers = console.scene().offers
        if not line and offers is not None:
            line = offers.command(chance.choice(offers.options))
        console.status()
        command, argument = split_command(line)
        if command not in _LEFT_OUT:
            console.completions(line)
            _type_one(console, screen, line, command, argument)
        typed += 1
    check_sense(game.state)
    return typed


def _type_one(console, screen, line, command, argument):
    game = console.table.game
    before, said = game.state.copy(), screen.said
    refusal = None
    try:
        if not show_manual(command, argument, console.info.edition, screen):
            console.obey(line)
    except InputError as error:
        refusal = str(error)
    if refusal is not None:
        assert refusal.strip()
        assert game.state == before
    elif line.strip():
        assert screen.said > said or game.state != before
