"""One game of a tournament, in whichever process it is played."""

from __future__ import annotations

import random
import sys
import threading
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Final

from citadels.catalog.setup import Setup
from citadels.common.errors import InputError
from citadels.common.tournament import FailedGameError, Outcome
from citadels.engine.playout import play_out
from citadels.engine.rounds import deal
from citadels.engine.scoring import result
from citadels.engine.state import State
from citadels.engine.view import Player
from citadels.game import Game
from citadels.lab.attachments import Attachment
from citadels.lab.stats import tally_game
from citadels.players.roster import make_bot
from citadels.players.user_bots import BotError, BotMaker, UserBot, describe_fault

# A Dask worker plays in several threads, but users' code shares `random` and standard output.
_one_game_at_a_time: Final = threading.Lock()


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

    def __call__(self, number: int, seed: int, seating: tuple[str, ...]) -> Outcome:
        with _one_game_at_a_time:
            if not (self.user_bots or self.plugins):
                return _load(self).play(seed, seating)
            with redirect_stdout(sys.stderr):  # What they print must not spoil the result.
                return _load(self).play(seed, seating)

    def check(self, seating: tuple[str, ...]) -> tuple[str, ...]:
        """Load everything, or raise `InputError`. Give the card table's warnings."""
        with redirect_stdout(sys.stderr):
            table = _load(self)
            table.deal(0, seating)
            table.seat(0, seating)
        return table.setup.warnings


class _Table:
    """What a `Match` names, loaded into this process."""

    def __init__(self, match: Match) -> None:
        if match.plugins:
            from citadels.catalog.plugins import load_plugins

            load_plugins([plugin.on_this_machine() for plugin in match.plugins])
        cards = match.cards.on_this_machine() if match.cards else None
        self.setup = Setup(match.edition, match.cast, match.uniques, cards)
        self._tallies = match.tallies
        self._makers = {
            name: BotMaker(name, match.folder, file.on_this_machine() if file else None)
            for name, file in match.user_bots
        }

    def deal(self, seed: int, seating: tuple[str, ...]) -> State:
        return deal(self.setup.rules(len(seating), seed), seed)

    def seat(self, seed: int, seating: tuple[str, ...]) -> list[Player]:
        """Make new bots, so that no game depends on those that its process played before."""
        makers = self._makers
        if makers:
            random.seed(seed)
        return [makers[name].make() if name in makers else make_bot(name) for name in seating]

    def play(self, seed: int, seating: tuple[str, ...]) -> Outcome:
        state = self.deal(seed, seating)
        players = self.seat(seed, seating)
        first_crown = state.crown
        if self._tallies:
            state.log = []
        try:
            decisions = play_out(state, players)
            ending = result(state)
        except Exception as error:
            raise FailedGameError(
                _explain(error), self._save_at_fault(seed, seating, players)
            ) from None
        scores = tuple([score.total for score in ending.scores])
        tallies = tally_game(state, first_crown, ending.winner) if self._tallies else None
        return Outcome(ending.winner, scores, decisions, tallies)

    def _save_at_fault(self, seed: int, seating: tuple[str, ...], players: Sequence[Player]) -> str:
        """Play a failed game again, now with a history, and save it just before the fault.

        Users' bots are not asked again, since they may not answer the same: their moves are known.
        """
        from citadels.storage.saves import save_text
        from citadels.storage.sitting import Sitting

        known = {n: iter(bot.moves) for n, bot in enumerate(players) if isinstance(bot, UserBot)}
        levels = {n: make_bot(name) for n, name in enumerate(seating) if n not in known}
        game = Game(self.deal(seed, seating))
        sound = game.copy()
        with suppress(Exception):
            while not game.over:
                sound = game.copy()
                decision = game.decision
                if decision is None:
                    game.step()
                elif len(decision.options) == 1:
                    game.apply(decision.options[0])
                elif decision.seat in known:
                    game.apply(next(known[decision.seat]))
                else:
                    view = game.view(decision.seat)
                    game.apply(levels[decision.seat].choose(view, decision.options))
        return save_text(Sitting(sound, list(seating)))


def _explain(error: Exception) -> str:
    if isinstance(error, BotError | InputError):
        return str(error)
    return f"A card or a bot raised {describe_fault(error)}"


_load: Final = lru_cache(maxsize=1)(_Table)
