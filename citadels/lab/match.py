"""One game of a tournament, in whichever process it is played."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Final

from citadels import __version__
from citadels.catalog.plugins import left_out, load_plugins, unload_plugins
from citadels.catalog.setup import Setup
from citadels.common.errors import InputError
from citadels.common.tournament import FailedGameError, Outcome
from citadels.engine.cards import Card
from citadels.engine.playout import play_out
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.engine.view import Player
from citadels.lab.attachments import Attachment
from citadels.lab.stats import tally_game
from citadels.players.roster import make_bot
from citadels.players.user_bots import BotError, BotMaker, describe_fault

_DEALS_COMPARED: Final = 20


@dataclass(frozen=True)
class Match:
    """Plays a tournament's games. It holds options and texts, so any worker can be sent it."""

    edition: str | None = None
    cast: str = ""
    uniques: str = ""
    cards: Attachment | None = None
    plugins: tuple[Attachment, ...] = ()
    user_bots: tuple[tuple[str, Attachment | None], ...] = ()  # Each name, and its file.
    folder: Path = field(default_factory=Path.cwd)  # Where a bot's module may lie.
    tallies: bool = False
    version: str = __version__

    def __call__(self, number: int, seed: int, seating: tuple[str, ...]) -> Outcome:
        if not (self.user_bots or self.plugins):
            return _load(self).play(seed, seating)
        with redirect_stdout(sys.stderr):  # What they print must not spoil the result.
            return _load(self).play(seed, seating)

    def check(self, seating: tuple[str, ...]) -> tuple[list[Card], list[str]]:
        """Load everything, or raise `InputError`.

        Give the districts that the games have, but for those drawn at random, and any warnings.
        """
        with redirect_stdout(sys.stderr):
            _load.cache_clear()
            setup = _load(self).setup
        deals = [setup.rules(len(seating), seed) for seed in range(_DEALS_COMPARED)]
        decks = [set(rules.deck) for rules in deals]
        usual = [card for card in dict.fromkeys(deals[0].deck) if all(card in d for d in decks)]
        return usual, [*setup.warnings, *left_out(deals[0])]


class _Table:
    """What a `Match` names, loaded into this process."""

    def __init__(self, match: Match) -> None:
        if match.version != __version__:
            raise InputError(f"it has citadels {__version__}, and needs {match.version}.")
        unload_plugins()  # Those of an earlier tournament.
        load_plugins([plugin.on_this_machine() for plugin in match.plugins])
        cards = match.cards.on_this_machine() if match.cards else None
        self.setup = Setup(match.edition, match.cast, match.uniques, cards)
        self._match = match
        self._makers = {
            name: BotMaker(name, match.folder, file.on_this_machine() if file else None)
            for name, file in match.user_bots
        }

    def deal(self, seed: int, seating: tuple[str, ...]) -> State:
        return deal(self.setup.rules(len(seating), seed), seed)

    def seat(self, seating: tuple[str, ...]) -> list[Player]:
        """Make new bots, so that no game depends on those that its process played before."""
        makers = self._makers
        return [makers[name].make() if name in makers else make_bot(name) for name in seating]

    def play(self, seed: int, seating: tuple[str, ...]) -> Outcome:
        state = self.deal(seed, seating)
        players = self.seat(seating)
        first_crown = state.crown
        if self._match.tallies:
            state.log = []
        try:
            decisions = play_out(state, players)
            ending = result(state)
        except Exception as error:
            raise self._failure(error, seed, seating, players) from None
        scores = tuple([score.total for score in ending.scores])
        tallies = tally_game(state, first_crown, ending.winner) if self._match.tallies else None
        return Outcome(ending.winner, scores, decisions, tallies)

    def _failure(
        self, error: Exception, seed: int, seating: tuple[str, ...], players: Sequence[Player]
    ) -> FailedGameError:
        from citadels.lab.reproducing import reproduce

        dealt = self.deal(seed, seating)
        save, remark = reproduce(dealt, seating, players, lambda: self.seat(seating))
        options = [word for plugin in self._match.plugins for word in ("--plugin", plugin.name)]
        if self._makers:
            options += ["--bots", ",".join(seating)]
        return FailedGameError(_explain(error) + remark, save, tuple(options))


def _explain(error: Exception) -> str:
    if isinstance(error, BotError | InputError):
        return str(error)
    return f"A card or a bot raised {describe_fault(error)}"


_load: Final = lru_cache(maxsize=1)(_Table)
