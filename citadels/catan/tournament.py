"""One game of a Catan tournament."""

from dataclasses import dataclass

from citadels.catan.bots import make_bot
from citadels.catan.game import Game
from citadels.common.tournament.runner import Outcome, Play


@dataclass(frozen=True)
class PlayCatan(Play):
    """Plays a tournament's games under these rules."""

    simple: bool = False
    offers: bool = True

    def __call__(self, number: int, seed: int, seating: tuple[str, ...]) -> Outcome:
        game = Game.new(len(seating), seed, simple=self.simple, offers=self.offers)
        decisions = game.play_counting([make_bot(bot, seed, n) for n, bot in enumerate(seating)])
        return Outcome(game.winner, game.scores(), decisions)
