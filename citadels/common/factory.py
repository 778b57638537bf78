"""Tables that are played in this process, set up as a command line asks."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Generic
from weakref import WeakSet

from msgspec.structs import replace

from citadels.common.command_line import option
from citadels.common.definition import GameDefinition, T
from citadels.common.errors import InputError
from citadels.common.exits import complain
from citadels.common.files.documents import read_document
from citadels.common.files.field_errors import cannot_load
from citadels.common.files.reading import user_path
from citadels.common.record.summaries import CHOSEN_DEAL
from citadels.common.seeds import Deal, following_seed, seed_for
from citadels.common.setup import files_of, is_user_bot, setup_of
from citadels.common.table import Occupant
from citadels.common.wording import Text


class TableFactory(Generic[T]):
    """Making one loads the files that the options name, and checks their bots."""

    def __init__(self, game: type[GameDefinition[T]], options: Namespace) -> None:
        self.game, self.options = game(files_of(options)), options
        setup = setup_of(options)
        self.setup = replace(setup, bots=tuple(map(self.game.bot_name, setup.bots)))
        for warning in self.game.check(self.setup):
            complain(Text("Warning: {warning}", warning=warning))
        self.needs: list[str] = []  # The options that it takes to load the latest table again.
        self._names: Sequence[str] = vars(options).get("names", ())
        self._dealt: WeakSet[T] = WeakSet()  # The tables whose rules follow the options.

    def new_table(self, players: int) -> T:
        """Deal a game."""
        setup, seed = self.setup, seed_for(self.setup.seed)
        table = self.game.deal(setup, players, seed)
        people = max(len(self._names), 1) if setup.humans is None else setup.humans
        bots = self.game.new_players(setup.bots, people, players, seed.value)
        self.seat(table, self._named(list(map(Occupant, bots))))
        self._apply_switches(table)
        table.unrate("" if seed.keyed else CHOSEN_DEAL)
        self._dealt.add(table)
        return table

    def load_table(self, name: str | Path, *, overriding: bool) -> T:
        """Open a file. The options replace what a save says only if `overriding`."""
        path = user_path(name)
        document = read_document(path)
        table = self.game.open(document, str(path))
        seats: Sequence[Occupant] = table.seats()
        if overriding or "scenario" in document:  # A scenario leaves its players open.
            seed = self.game.seed(table).value
            bots = self.game.with_bots([s.bot for s in seats], self.setup.bots, seed)
            seats = self._named([Occupant(bot, s.name) for bot, s in zip(bots, seats, strict=True)])
            self._apply_switches(table)
        try:
            return self.seat(table, seats)
        except InputError as error:
            raise InputError(cannot_load(str(path), error.text)) from None

    def rematch(self, table: T, how: Deal) -> T:
        """Seat the same players again. What the options left to chance is drawn afresh."""
        seed = seed_for(None) if how == "fresh" else following_seed(self.game.seed(table))
        if how == "same":
            again = self.game.restart(table)
        elif table in self._dealt:
            again = self.game.deal(self.setup, len(table.seats()), seed)
        else:
            again = self.game.redeal(table, seed)
        if table in self._dealt:
            self._dealt.add(again)
        self._apply_switches(again)
        again.auto = table.auto
        again.unrate("" if how == "fresh" else CHOSEN_DEAL)
        return self.seat(again, table.seats())

    def seat(self, table: T, seats: Sequence[Occupant]) -> T:
        """Make the seats' bots, and put everyone at a table."""
        names = {number: seat.bot for number, seat in enumerate(seats) if seat.bot}
        table.set_players(
            seats, {at: self.game.make_bot(name, table, at) for at, name in names.items()}
        )
        plugins = vars(self.options).get("plugin", ())
        self.needs = [word for file in plugins for word in option("--plugin", file)]
        if any(map(is_user_bot, bots := list(names.values()))):
            self.needs += option("--bots", bots[0] if len(set(bots)) == 1 else ",".join(bots))
        return table

    def _named(self, seats: Sequence[Occupant]) -> Sequence[Occupant]:
        people = [number for number, seat in enumerate(seats) if seat.bot is None]
        if len(self._names) > len(people):
            raise InputError(
                "--names has too many names: the game has {count} person.",
                "--names has too many names: the game has {count} people.",
                count=len(people),
            )
        names = dict(zip(people, self._names, strict=False))
        if not names:
            return seats
        return [Occupant(seat.bot, names.get(at, "")) for at, seat in enumerate(seats)]

    def _apply_switches(self, table: T) -> None:
        table.auto |= self.options.auto
