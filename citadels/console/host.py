"""Setting up matches as the command line asks: new ones, and those from files."""

from __future__ import annotations

import argparse
from contextlib import suppress
from pathlib import Path

from citadels.catalog.casts import MAX_PLAYERS, MIN_PLAYERS
from citadels.catalog.plugins import load_plugins
from citadels.catalog.setup import Setup
from citadels.common.chance import fresh_seed
from citadels.common.documents import read_document
from citadels.common.errors import InputError
from citadels.common.invocation import option
from citadels.common.options import spread_bots
from citadels.common.reading import file_label, user_path
from citadels.common.text import plural, quoted
from citadels.console.match import Match
from citadels.engine.rounds import deal
from citadels.engine.view import Player
from citadels.game import Game
from citadels.players.roster import DEFAULT_LEVEL, bot_name, make_bot
from citadels.players.user_bots import is_user_bot, load_user_bot
from citadels.storage.saves import read_sitting
from citadels.storage.sitting import Sitting


class Host:
    """Holds the options. Making one loads the plugins and the card table, and checks the bots."""

    def __init__(self, options: argparse.Namespace) -> None:
        self._options = options
        load_plugins(options.plugin)
        self._setup = Setup(
            options.edition, options.cast or (), options.uniques or (), options.cards
        )
        self.warnings = self._setup.warnings
        self.edition = self._setup.edition
        named = [] if options.bots is None else [name.strip() for name in options.bots.split(",")]
        self._bots = [name if is_user_bot(name) else bot_name(name) for name in named]
        for name in dict.fromkeys(self._bots):
            if is_user_bot(name):
                load_user_bot(name)

    def check_any_size(self) -> None:
        """Refuse options that no number of players would suit, before that is asked."""
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            with suppress(InputError):
                self._new_sitting(players)
                return
        self._new_sitting(MAX_PLAYERS)

    def new_match(self, players: int) -> Match:
        """Deal a game."""
        return self._match(self._new_sitting(players))

    def load_match(self, name: str | Path, *, overriding: bool) -> Match:
        """Open a file. The options replace what a save says only if `overriding`."""
        path = user_path(name)
        document = read_document(path)
        sitting = read_sitting(document, str(path))
        if overriding or "scenario" in document:
            self._seat(sitting)
        try:
            return self._match(sitting)
        except InputError as error:
            raise InputError(f"Cannot load {file_label(path)}: {error}") from None

    def options_for(self, sitting: Sitting) -> list[str]:
        """Give the options that bring in the code which a game needs, as no save does."""
        needs = [word for plugin in self._options.plugin for word in option("--plugin", plugin)]
        bots = [name for name in sitting.bots if name is not None]
        if any(map(is_user_bot, bots)):
            needs += option("--bots", bots[0] if len(set(bots)) == 1 else ",".join(bots))
        return needs

    def _new_sitting(self, players: int) -> Sitting:
        options = self._options
        seed = fresh_seed() if options.seed is None else options.seed
        rules = self._setup.rules(players, seed)
        people = max(len(options.names), 1) if options.humans is None else options.humans
        if not 0 <= people <= players:
            raise InputError(
                f"A table of {players} has room for 0 to {players} people, not {people}."
            )
        bots: list[str | None] = [
            None if seat < people else DEFAULT_LEVEL for seat in range(players)
        ]
        sitting = Sitting(Game(deal(rules, seed)), bots)
        self._seat(sitting)
        return sitting

    def _seat(self, sitting: Sitting) -> None:
        """Apply the options that suit any game: bots, names, `debug` and `auto`."""
        names, seats = self._options.names, range(len(sitting.bots))
        people = [seat for seat in seats if sitting.bots[seat] is None]
        if len(names) > len(people):
            count = plural(len(people), "person", "people")
            raise InputError(f"--names has {plural(len(names), 'name')}, but the game has {count}.")
        if self._bots:
            bots = iter(spread_bots(self._bots, len(seats) - len(people)))
            sitting.bots = [None if seat in people else next(bots) for seat in seats]
        if names:
            by_seat = dict(zip(people, names, strict=False))
            sitting.names = [by_seat.get(seat, "") for seat in seats]
        sitting.debug |= self._options.debug
        sitting.auto |= self._options.auto

    def _match(self, sitting: Sitting) -> Match:
        seats = enumerate(sitting.bots)
        return Match(sitting, {seat: self._bot(name) for seat, name in seats if name is not None})

    def _bot(self, name: str) -> Player:
        if not is_user_bot(name):
            return make_bot(name)
        if name not in self._bots:
            raise InputError(
                f"it needs the bot {quoted(name, 300)}, and a save never loads code. Add "
                "--bots to the command line, naming that bot or another."
            )
        return load_user_bot(name)
