"""Setting tables of Catan up as the command line asks, and what `new` asks in its place."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from citadels.catan.engine.pieces import TABLE_SIZES
from citadels.catan.game import Game, lay_out
from citadels.catan.players.bots import LEVELS
from citadels.catan.storage.log import from_log
from citadels.catan.storage.saves import HUMAN, from_document
from citadels.catan.table.adapter import CatanTable
from citadels.common.chance import fresh_secret
from citadels.common.errors import InputError
from citadels.common.files.documents import read_document
from citadels.common.record.summaries import CHOSEN_DEAL
from citadels.common.seeds import rematch_seed
from citadels.common.table import Deal
from citadels.common.text import did_you_mean, listed, quoted
from citadels.common.wizard import WizardAnswer, WizardStep


def read_levels(names: Sequence[str]) -> tuple[str, ...]:
    """Read the names of `--bots`."""
    levels = tuple(name.strip().lower() for name in names)
    for level in levels:
        if level not in LEVELS:
            hint = did_you_mean(level, LEVELS) or f" Choose {listed(LEVELS, 'or')}."
            raise InputError(f"--bots: Catan has no bot {quoted(level)}.{hint}")
    return levels


def read_table(document: Mapping[str, Any], source: str, levels: Sequence[str]) -> CatanTable:
    """Make the table of a save, with its log. `levels`, if there are any, replace its bots."""
    game, played_by = from_document(document, source)
    return CatanTable(game, played_by, levels, from_log(document.get("log", ())))


class Host:
    """Holds the options."""

    def __init__(self, options: Namespace) -> None:
        self.options = options
        self.needs: list[str] = []
        self._levels = () if options.bots is None else read_levels(options.bots.split(","))

    def new_table(self, players: int) -> CatanTable:
        """Lay out a game, with people in the first seats. Without `--seed` it is keyed."""
        options = self.options
        people = 1 if options.humans is None else options.humans
        if not 0 <= people <= players:
            raise InputError(f"--humans must be from 0 to {players}, the number of players.")
        seed = fresh_secret() if options.seed is None else options.seed
        keyed, offers = options.seed is None, not options.no_offers
        game = Game(lay_out(players, seed, keyed=keyed, simple=options.simple, offers=offers), seed)
        table = CatanTable(game, [HUMAN] * people + ["normal"] * (players - people), self._levels)
        table.unrate("" if options.seed is None else CHOSEN_DEAL)
        return table

    def load_table(self, name: str | Path, *, overriding: bool) -> CatanTable:
        """Open a save with its log. `--bots` replaces the bots of one that the options name."""
        named = overriding and (self.options.resume or self.options.load is not None)
        return read_table(read_document(name), str(name), self._levels if named else ())

    def rematch(self, table: CatanTable, how: Deal) -> CatanTable:
        """Seat the same players again, under the same rules."""
        past, played_by = table.seated()
        seed, keyed = rematch_seed(past.seed, past.state.chance.keyed, how)
        simple, offers = past.state.simple, past.state.offers_allowed
        state = lay_out(len(played_by), seed, keyed=keyed, simple=simple, offers=offers)
        again = CatanTable(Game(state, seed), played_by, levels=())
        again.unrate("" if how == "fresh" else CHOSEN_DEAL)
        return again


def topics(chosen: Mapping[str, str]) -> list[WizardStep]:
    """List what `new` asks."""
    sizes = tuple(WizardAnswer(str(count), "", (f"--players={count}",)) for count in TABLE_SIZES)
    players = WizardStep("players", "How many players, people and computer together?", sizes, "4")
    people = tuple(
        WizardAnswer(str(count), "", (f"--humans={count}",))
        for count in range(1, int(players.offered(chosen)) + 1)
    )
    levels = (
        WizardAnswer("random", "makes any legal move", ("--bots=random",)),
        WizardAnswer("normal", "saves up, and bargains", ("--bots=normal",)),
    )
    rules = (
        WizardAnswer("full", "the whole game"),
        WizardAnswer("simple", "no development cards, and no harbours", ("--simple",)),
        WizardAnswer("no offers", "no trade between players", ("--no-offers",)),
    )
    paces = (
        WizardAnswer("steps", "you throw your own dice"),
        WizardAnswer("auto", "your dice are thrown for you", ("--auto",)),
    )
    return [
        players,
        WizardStep("people", "How many people are at this keyboard?", people, "1"),
        WizardStep("opponents", "How strong is the computer?", levels, "normal"),
        WizardStep("rules", "Which rules?", rules, "full"),
        WizardStep("pace", "At what pace?", paces, "steps"),
    ]
