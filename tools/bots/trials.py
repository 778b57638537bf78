"""One bot against a table of another: how often it wins, and how long it thinks."""

from __future__ import annotations

import time
from collections.abc import Sequence

from citadels.catalog.new_game import Setup
from citadels.common.chance import derive_seed
from citadels.common.tournament.standings import wilson_interval
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move
from citadels.engine.rounds import deal, ending_of
from citadels.engine.scoring import result
from citadels.players import Player
from citadels.players.playout import play_out


class Timed:
    """Plays as another bot, and notes the CPU seconds of each decision."""

    def __init__(self, bot: Player) -> None:
        self._bot = bot
        self.seconds: list[float] = []

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Ask the other bot."""
        start = time.process_time()
        chosen = self._bot.choose(view, options)
        self.seconds.append(time.process_time() - start)
        return chosen

    def __str__(self) -> str:
        mean = sum(self.seconds) / len(self.seconds)
        return f"{1000 * mean:.2f} ms a decision, at most {1000 * max(self.seconds):.0f}"


def rate(count: int, total: int) -> str:
    """Word a share with its 95% interval: `25.0% (21.0-29.5)`."""
    low, high = wilson_interval(count, total)
    return f"{count / total:.1%} ({100 * low:.1f}-{100 * high:.1f})"


def trial(bot: Player, rival: Player, players: int, games: int, seed: int, cast: str = "") -> str:
    """Play each game on a deal of its own, with `bot` in each seat in turn, and word the result."""
    setup, timed = Setup(cast=cast), Timed(bot)
    wins = incomplete = 0
    for number in range(games):
        game_seed, seat = derive_seed(seed, "trial", players, cast, number), number % players
        state = deal(setup.rules(players, game_seed), game_seed)
        play_out(state, [timed if other == seat else rival for other in range(players)])
        wins += result(state).winner == seat
        incomplete += ending_of(state) != "complete"
    return f"{rate(wins, games)} of {games}; {incomplete} without a complete city; {timed}"
