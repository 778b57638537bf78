"""Citadels, as the prompt, a server and its clients are handed it."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from citadels.catalog.card_tables.reader import CardTable, read_table
from citadels.catalog.new_game import MAX_PLAYERS, MIN_PLAYERS, RulesBuilder
from citadels.common.definition import GameDefinition, WireTypes
from citadels.common.errors import FaultError, InputError
from citadels.common.page import GamePage
from citadels.common.seeds import Seed
from citadels.common.setup import Setup, is_user_bot
from citadels.common.table import Names, Occupant
from citadels.common.text import quoted
from citadels.common.wording import Text
from citadels.engine.rounds import deal
from citadels.engine.setup import STARTING_CARDS, Rules
from citadels.engine.state import State
from citadels.game import Game
from citadels.players import Player
from citadels.players.roster import bot_name, make_bot, seat_rivals
from citadels.players.user_bots import load_user_bot
from citadels.plugin.loader import load_plugins
from citadels.presenting.personas import page_names
from citadels.presenting.reports import share_line
from citadels.presenting.rivals import RIVALS
from citadels.presenting.updates import GameInfo, Hint, Pick, Review, Update
from citadels.storage.codec import CitadelsCodec
from citadels.storage.records import SeatedGame
from citadels.storage.saves import describe, read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.daily import daily_game, day_of


class Citadels(GameDefinition[CitadelsTable]):
    """Its files are plugins, a card table and users' bots."""

    name, title, command = "citadels", "Citadels", ()
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    rule_options = ("edition", "cast", "uniques")
    wire_types = WireTypes(Update, Hint, GameInfo, tuple[Pick, ...], Review)
    has_replay = has_scenarios = True
    describe = staticmethod(describe)

    def load_plugins(self) -> None:
        load_plugins(map(self.files.path, self.files.plugins))

    def read_files(self) -> None:
        _ = self._cards

    def check(self, setup: Setup) -> Sequence[Text]:
        self.load_plugins()
        for name in self.files.bots:
            load_user_bot(name)
        return self.rules_builder(setup).warnings

    def rules_builder(self, setup: Setup) -> RulesBuilder:
        """Read a set-up's edition, cast and deck."""
        return RulesBuilder(setup.edition, setup.cast, setup.uniques, self._cards)

    @cached_property
    def _cards(self) -> CardTable | None:
        try:
            name = self.files.cards
            return None if name is None else read_table(self.files.path(name))
        except InputError as error:
            raise FaultError(error.text) from None

    def deal(self, setup: Setup, players: int, seed: Seed) -> CitadelsTable:
        return _table_of(deal(self.rules_builder(setup).rules(players, seed.value), *seed))

    def redeal(self, like: CitadelsTable, seed: Seed) -> CitadelsTable:
        rules: Rules = like.game.state.rules
        if len(rules.deck) < rules.seats * STARTING_CARDS:  # As a scenario's may be.
            raise InputError("This game's deck has too few cards for a new deal.")
        return _table_of(deal(rules, *seed))

    def seed(self, table: CitadelsTable) -> Seed:
        chance = table.game.history.start.chance
        return Seed(chance.seed, chance.keyed)

    def restart(self, table: CitadelsTable) -> CitadelsTable:
        return _table_of(table.game.history.start.copy())

    def daily(self, day: date, name: str = "") -> CitadelsTable:
        seated = daily_game(day)
        seated.names = ["" if bot else name for bot in seated.bots]
        return CitadelsTable(seated, {})

    def open(self, document: dict[str, Any], source: str) -> CitadelsTable:
        return CitadelsTable(read_seated(document, source), {})

    def codec(self, table: CitadelsTable) -> CitadelsCodec:
        return CitadelsCodec(table.game.state.rules)

    def page(self) -> GamePage:
        from citadels.table.page import PAGE

        return PAGE

    def page_names(self, seats: Sequence[Occupant]) -> Names:
        return page_names(seats)

    def words(self, table: CitadelsTable, update: Update, *, first_game: bool) -> Iterator[object]:
        day = first_game and update.over and update.seat == 0 and day_of(table.seated())
        return table.words(update, share_line(day, update.position) if day else "")

    def bot_name(self, typed: str) -> str:
        if not is_user_bot(typed):
            return bot_name(typed)
        if typed not in self.files.bots:
            raise InputError(
                "The server was not started with the bot {bot}.", bot=quoted(typed, 300)
            )
        return typed

    def make_bot(self, name: str, table: CitadelsTable, seat: int) -> Player:
        if not is_user_bot(name):
            return make_bot(name)
        if name not in self.files.bots:
            raise InputError(
                "it needs the bot {bot}, and a save never loads code. Add --bots to the command "
                "line, naming that bot or another.",
                bot=quoted(name, 300),
            )
        return load_user_bot(name)

    def is_slow(self, bot: str) -> bool:
        return bot not in ("random", "easy", "normal", *RIVALS)

    def line_up(self, bots: Sequence[str], seed: int) -> list[str]:
        return seat_rivals(bots, seed)


def _table_of(start: State) -> CitadelsTable:
    return CitadelsTable(SeatedGame(Game(start), [None] * start.rules.seats), {})
