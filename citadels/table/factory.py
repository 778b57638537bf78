"""The tables that only Citadels has at the prompt: the daily game, and branches of other games."""

from argparse import Namespace
from datetime import date
from typing import Any
from weakref import WeakSet

from citadels.common.factory import TableFactory
from citadels.common.record.summaries import CHOSEN_DEAL, RETRY
from citadels.common.seeds import Deal
from citadels.game import Game
from citadels.storage.records import SeatedGame
from citadels.table.adapter import CitadelsTable
from citadels.table.branches import alone, branched
from citadels.table.daily import day_of
from citadels.table.definition import Citadels


class CitadelsFactory(TableFactory[CitadelsTable]):
    """Also applies `--debug`."""

    game: Citadels

    def __init__(self, options: Namespace) -> None:
        super().__init__(Citadels, options)
        self._repeats: WeakSet[CitadelsTable] = WeakSet()  # Those that follow another table.

    def edition(self) -> str:
        """Name the edition that the options ask for."""
        return self.game.rules_builder(self.setup).edition.name

    def rematch(self, table: CitadelsTable, how: Deal) -> CitadelsTable:
        self._repeats.add(again := super().rematch(table, how))
        return again

    def retry(self, table: CitadelsTable, number: int) -> CitadelsTable:
        """Go back to a costly decision of the latest review."""
        return self.branch(table.seated(), *table.costly_moment(number))

    def retry_alone(self, document: dict[str, Any], seat: int, number: int) -> CitadelsTable:
        """Go back to a costly decision of a hosted game, with bots in the other people's seats."""
        past = alone(self.game.open(document, "the table's save").seated(), seat)
        past.auto = True
        return self.retry(CitadelsTable(past, {}), number)

    def branch(self, past: SeatedGame, seat: int, game: Game) -> CitadelsTable:
        """Seat a person at an earlier point of a game. If it was a bot's, bots play the rest."""
        table = CitadelsTable(branched(past, seat, game, self.setup.bots), {})
        table.unrate(RETRY)
        self._repeats.add(table)
        return self.seat(table, table.seats())

    def daily_table(self, day: date, *, auto: bool) -> CitadelsTable:
        """Deal a day's game. No option but a name bears on it."""
        table = self.game.daily(day, "".join(self._names[:1]))
        table.auto = auto or self.options.auto
        table.unrate(CHOSEN_DEAL)
        return self.seat(table, table.seats())

    def day_of(self, table: CitadelsTable) -> date | None:
        """Tell which day's game a table plays, unless it is a second go at that."""
        return None if table in self._repeats else day_of(table.seated())

    def _apply_switches(self, table: CitadelsTable) -> None:
        super()._apply_switches(table)
        if self.options.debug:
            table.open_the_bots_hands()
