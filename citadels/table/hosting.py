"""Setting tables up as the command line asks: new ones, those from files, and lessons."""

import argparse
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any
from weakref import WeakSet

from citadels.catalog.new_game import RulesBuilder
from citadels.common.chance import fresh_secret
from citadels.common.command_line import option, spread_bots
from citadels.common.errors import InputError
from citadels.common.files.documents import read_document
from citadels.common.files.reading import file_label, user_path
from citadels.common.record.summaries import CHOSEN_DEAL, RETRY
from citadels.common.seeds import rematch_seed
from citadels.common.table import Deal
from citadels.common.text import plural, quoted
from citadels.engine.rounds import deal
from citadels.engine.setup import STARTING_CARDS, Rules
from citadels.game import Game
from citadels.players import Player
from citadels.players.roster import DEFAULT_LEVEL, bot_name, make_bot, seat_rivals
from citadels.players.user_bots import is_user_bot, load_user_bot
from citadels.plugin.loader import left_out, load_plugins
from citadels.storage.records import SeatedGame
from citadels.storage.saves import read_seated
from citadels.table.adapter import CitadelsTable
from citadels.table.daily import daily_game, day_of


class Host:
    """Holds the options. Making one loads the plugins and the card table, and checks the bots."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        load_plugins(options.plugin)
        self._setup = RulesBuilder(
            options.edition, options.cast or (), options.uniques or (), options.cards
        )
        self.warnings = self._setup.warnings
        self.edition = self._setup.edition.name
        self.needs: list[str] = []  # The options that it takes to load the latest table again.
        self.left_out: list[str] = []  # How to bring in the plugins' cards that it lacks.
        self._dealt: WeakSet[CitadelsTable] = WeakSet()  # The tables that follow the options.
        self._repeats: WeakSet[CitadelsTable] = WeakSet()  # Those that follow another table.
        named = [] if options.bots is None else [name.strip() for name in options.bots.split(",")]
        self._bots = [name if is_user_bot(name) else bot_name(name) for name in named]
        for name in dict.fromkeys(self._bots):
            if is_user_bot(name):
                load_user_bot(name)

    def load_table(self, name: str | Path, *, overriding: bool) -> CitadelsTable:
        """Open a file. The options replace what a save says only if `overriding`."""
        path = user_path(name)
        document = read_document(path)
        seated = read_seated(document, str(path))
        if overriding or "scenario" in document:
            self._seat(seated)
        try:
            return self._table(seated)
        except InputError as error:
            raise InputError(f"Cannot load {file_label(path)}: {error}") from None

    def new_table(self, players: int) -> CitadelsTable:
        """Deal a game. Without `--seed` it is keyed, as it may come to be hosted."""
        options = self.options
        seed = fresh_secret() if options.seed is None else options.seed
        rules = self._setup.rules(players, seed)
        people = max(len(options.names), 1) if options.humans is None else options.humans
        if not 0 <= people <= players:
            raise InputError(
                f"A table of {players} has room for 0 to {players} people, not {people}."
            )
        bots = [None if seat < people else DEFAULT_LEVEL for seat in range(players)]
        seated = SeatedGame(Game(deal(rules, seed, keyed=options.seed is None)), bots)
        self._seat(seated)
        self.left_out = left_out(rules)
        table = self._table(seated, "" if options.seed is None else CHOSEN_DEAL)
        self._dealt.add(table)
        return table

    def rematch(self, table: CitadelsTable, how: Deal) -> CitadelsTable:
        """Seat the same players again. What the options left to chance is drawn afresh."""
        past = table.seated()
        start = past.game.history.start.copy()
        if how != "same":
            seed, keyed = rematch_seed(start.chance.seed, start.chance.keyed, how)
            rules = start.rules
            rules = self._setup.rules(rules.seats, seed) if table in self._dealt else rules
            check_dealable(rules)
            start = deal(rules, seed, keyed)
        seated = replace(past, game=Game(start), heard=(), debug=self.options.debug)
        again = self._table(seated, "" if how == "fresh" else CHOSEN_DEAL)
        if table in self._dealt:
            self._dealt.add(again)
        self._repeats.add(again)
        return again

    def retry(self, table: CitadelsTable, number: int) -> CitadelsTable:
        """Go back to a costly decision of the latest review."""
        return self.branch(table.seated(), *table.costly_moment(number))

    def retry_alone(self, document: dict[str, Any], seat: int, number: int) -> CitadelsTable:
        """Go back to a costly decision of a hosted game, with bots in the other people's seats."""
        past = finished_table(document).seated()
        past.bots = [
            None if at == seat else bot or DEFAULT_LEVEL for at, bot in enumerate(past.bots)
        ]
        past.auto = True
        return self.retry(CitadelsTable(past, {}), number)

    def branch(self, past: SeatedGame, seat: int, game: Game) -> CitadelsTable:
        """Seat a person at an earlier point of a game. If it was a bot's, bots play the rest."""
        missing = {bot for bot in past.bots if bot and is_user_bot(bot)} - set(self._bots)
        known = [None if bot in missing else bot for bot in past.bots]
        stays = past.bots[seat] is None
        bots = [
            None if at == seat or (stays and past.bots[at] is None) else bot or DEFAULT_LEVEL
            for at, bot in enumerate(known)
        ]
        heard = [len(game.events)] * len(bots)
        seated = SeatedGame(game, bots, past.names if stays else (), heard=heard, auto=past.auto)
        self._repeats.add(table := self._table(seated, RETRY))
        return table

    def daily_table(self, day: date, *, auto: bool) -> CitadelsTable:
        """Deal a day's game. No option but a name bears on it."""
        seated = daily_game(day)
        seated.names = [*self.options.names[:1], *[""] * len(seated.bots)][: len(seated.bots)]
        seated.auto = auto or self.options.auto
        return self._table(seated, CHOSEN_DEAL)

    def day_of(self, table: CitadelsTable) -> date | None:
        """Tell which day's game a table plays, unless it is a second go at that."""
        return None if table in self._repeats else day_of(table.seated())

    def _seat(self, seated: SeatedGame) -> None:
        """Apply the options that suit any game: bots, names, `debug` and `auto`."""
        names, seats = self.options.names, range(len(seated.bots))
        people = [seat for seat in seats if seated.bots[seat] is None]
        if len(names) > len(people):
            count = plural(len(people), "person", "people")
            raise InputError(f"--names has {plural(len(names), 'name')}, but the game has {count}.")
        if self._bots:
            named = spread_bots(self._bots, len(seats) - len(people))
            bots = iter(seat_rivals(named, seated.game.state.chance.seed))
            seated.bots = [None if seat in people else next(bots) for seat in seats]
        if names:
            by_seat = dict(zip(people, names, strict=False))
            seated.names = [by_seat.get(seat, "") for seat in seats]
        seated.debug |= self.options.debug
        seated.auto |= self.options.auto

    def _table(self, seated: SeatedGame, unrated: str = "") -> CitadelsTable:
        names = {seat: name for seat, name in enumerate(seated.bots) if name is not None}
        table = CitadelsTable(seated, {seat: self._bot(name) for seat, name in names.items()})
        table.unrate(unrated)
        self.needs = [word for file in self.options.plugin for word in option("--plugin", file)]
        if any(map(is_user_bot, bots := list(names.values()))):
            self.needs += option("--bots", bots[0] if len(set(bots)) == 1 else ",".join(bots))
        return table

    def _bot(self, name: str) -> Player:
        if not is_user_bot(name):
            return make_bot(name)
        if name not in self._bots:
            raise InputError(
                f"it needs the bot {quoted(name, 300)}, and a save never loads code. Add "
                "--bots to the command line, naming that bot or another."
            )
        return load_user_bot(name)


def finished_table(document: dict[str, Any]) -> CitadelsTable:
    """Open the save of a hosted game, to go over it. Its bots are not needed for that."""
    return CitadelsTable(read_seated(document, "the table's save"), {})


def check_dealable(rules: Rules) -> None:
    """Refuse a new deal by the rules of a scenario whose deck is too small."""
    if len(rules.deck) < rules.seats * STARTING_CARDS:
        raise InputError("This game's deck has too few cards for a new deal.")
