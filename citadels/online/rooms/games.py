"""What a server needs of each game: dealing, loading, and making its bots."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any, ClassVar, Final, TypeAlias

from msgspec import Struct

from citadels.catalog import new_game
from citadels.catalog.card_tables.reader import CardTable as CardTable
from citadels.catalog.card_tables.reader import read_table as read_card_table
from citadels.catan import game as catan
from citadels.catan.engine.pieces import TABLE_SIZES
from citadels.catan.storage.codec import CatanCodec
from citadels.catan.storage.saves import HUMAN
from citadels.catan.table.adapter import CatanTable
from citadels.catan.table.hosting import read_levels, read_table
from citadels.common.chance import fresh_secret
from citadels.common.errors import InputError
from citadels.common.files.documents import parse_document
from citadels.common.lines import Line
from citadels.common.setup import Setup
from citadels.common.table import Table
from citadels.common.text import quoted
from citadels.engine.rounds import deal
from citadels.game import Game
from citadels.online.limits import Limits
from citadels.online.protocol import GameName
from citadels.online.rooms.codecs import Codec
from citadels.online.rooms.faults import FaultError
from citadels.players.roster import bot_name, make_bot, seat_rivals
from citadels.players.user_bots import is_user_bot, load_user_bot
from citadels.plugin.loader import load_plugins
from citadels.presenting.reports import share_line
from citadels.presenting.rivals import RIVALS
from citadels.presenting.words import Words
from citadels.storage.codec import CitadelsCodec
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.daily import daily_game, day_of
from citadels.table.hosting import check_dealable

AnyTable: TypeAlias = Table[Any, Any, Any, Any]
Wording: TypeAlias = tuple[Words, Iterator[tuple[Line, ...]]]  # The words, and then their events.

ONLY_A_PLAIN_DAILY: Final = "The daily game is one of Citadels, and takes no save."


class ServerFiles(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The files that the server's own command line names, as seen from `folder`."""

    folder: str = ""
    plugins: tuple[str, ...] = ()
    cards: str | None = None
    bots: tuple[str, ...] = ()

    def load_plugins(self) -> None:
        """Bring its cards into this process."""
        load_plugins(map(self.path, self.plugins))

    def path(self, name: str) -> str:
        """Find one of its files."""
        return os.path.join(self.folder, os.path.expanduser(name))


class Dealer(ABC):
    """One game, as a server handles it. Its tables have no bots: a room plays those."""

    sizes: ClassVar[Sequence[int]]

    def __init__(self, files: ServerFiles) -> None:
        self.files = files

    def load(self, text: str, source: str = "the table's save") -> AnyTable:
        """Open the text of a save or a scenario."""
        return self._table_of(parse_document(text, source), source)

    @abstractmethod
    def deal(self, setup: Setup, players: int, like: AnyTable | None = None) -> AnyTable:
        """Deal as a set-up asks, or by the rules of another table. Without a seed, it is keyed."""

    @abstractmethod
    def codec(self, table: Any) -> Codec:
        """Give the means to store a table's game."""

    def read_files(self) -> None:  # noqa: B027
        """Read what dealing takes, so that a file may be moved afterwards."""

    def set_limits(self, table: Any, limits: Limits) -> None:  # noqa: B027
        """Bound whatever a game's own rules leave unbounded."""

    @abstractmethod
    def bot_name(self, typed: str) -> str:
        """Give a bot's name in its one spelling, or raise `InputError`."""

    def line_up(self, bots: Sequence[str], setup: Setup) -> list[str]:
        """Settle any name that stands for a choice of bots."""
        return list(bots)

    @abstractmethod
    def bot(self, name: str, table: Any) -> Any:
        """Make a bot for the awaited seat."""

    def is_slow(self, bot: str) -> bool:
        """Tell whether a bot could hold other tables up."""
        return False

    def info(self, table: Any) -> object:
        """Tell what never changes in a game."""
        return None

    def daily(self, day: date) -> AnyTable:
        """Deal a day's game."""
        raise InputError(ONLY_A_PLAIN_DAILY)

    def words(self, table: Any, update: Any, *, first_game: bool) -> Wording | None:
        """Word an update, if the game has a page."""
        return None

    @abstractmethod
    def _table_of(self, document: dict[str, Any], source: str) -> AnyTable:
        """Make a document's table."""


class _Citadels(Dealer):
    sizes = range(new_game.MIN_PLAYERS, new_game.MAX_PLAYERS + 1)

    def deal(self, setup: Setup, players: int, like: AnyTable | None = None) -> AnyTable:
        if setup.simple or not setup.offers:
            raise InputError("simple and offers are for Catan.")
        seed = fresh_secret() if setup.seed is None else setup.seed
        if isinstance(like, CitadelsTable):
            check_dealable(rules := like.seated().game.state.rules)
        else:
            made = new_game.RulesBuilder(setup.edition, setup.cast, setup.uniques, self._cards)
            rules = made.rules(players, seed)
        game = Game(deal(rules, seed, keyed=setup.seed is None))
        return CitadelsTable(SeatedGame(game, [None] * players), {})

    def codec(self, table: CitadelsTable) -> Codec:
        return CitadelsCodec(table.game.state.rules)

    def read_files(self) -> None:
        _ = self._cards

    @cached_property
    def _cards(self) -> CardTable | None:
        try:
            return read_card_table(self.files.path(self.files.cards)) if self.files.cards else None
        except InputError as error:
            raise FaultError(str(error)) from None

    def bot_name(self, typed: str) -> str:
        if not is_user_bot(typed):
            return bot_name(typed)
        if typed not in self.files.bots:
            raise InputError(f"The server was not started with the bot {quoted(typed, 300)}.")
        return typed

    def line_up(self, bots: Sequence[str], setup: Setup) -> list[str]:
        return seat_rivals(bots, fresh_secret() if setup.seed is None else setup.seed)

    def bot(self, name: str, table: Any) -> Any:
        return load_user_bot(self.bot_name(name)) if is_user_bot(name) else make_bot(name)

    def is_slow(self, bot: str) -> bool:
        return bot not in ("random", "easy", "normal", *RIVALS)

    def info(self, table: CitadelsTable) -> object:
        return table.info()

    def daily(self, day: date) -> AnyTable:
        return CitadelsTable(daily_game(day), {})

    def words(self, table: CitadelsTable, update: Any, *, first_game: bool) -> Wording:
        words, events = table.words_in_parts(update)
        day = day_of(table.seated()) if first_game and update.over and update.seat == 0 else None
        return replace(words, share=share_line(day, update.position)) if day else words, events

    def _table_of(self, document: dict[str, Any], source: str) -> AnyTable:
        seated = read_seated(document, source)
        seated.debug = False
        return CitadelsTable(seated, {})


class _Catan(Dealer):
    sizes = TABLE_SIZES

    def deal(self, setup: Setup, players: int, like: AnyTable | None = None) -> AnyTable:
        if setup.edition or setup.cast or setup.uniques:
            raise InputError("edition, cast and uniques are for Citadels.")
        simple, offers = setup.simple, setup.offers
        if isinstance(like, CatanTable):
            state = like.seated().game.state
            simple, offers = state.simple, state.offers_allowed
        seed = fresh_secret() if setup.seed is None else setup.seed
        state = catan.lay_out(players, seed, keyed=setup.seed is None, simple=simple, offers=offers)
        game = catan.Game(state, seed)
        return CatanTable(game, [HUMAN] * players, levels=())

    def codec(self, table: CatanTable) -> Codec:
        return CatanCodec(table.game.seed)

    def set_limits(self, table: CatanTable, limits: Limits) -> None:
        table.most_offers = limits.offers_a_turn

    def bot_name(self, typed: str) -> str:
        return read_levels([typed])[0]

    def bot(self, name: str, table: CatanTable) -> Any:
        return table.make_bot(name, table.awaited() or 0)

    def _table_of(self, document: dict[str, Any], source: str) -> AnyTable:
        return read_table(document, source, levels=())


def dealer_of(game: GameName, files: ServerFiles) -> Dealer:
    """Give a game's dealer."""
    return _Catan(files) if game == "catan" else _Citadels(files)
