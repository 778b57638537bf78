"""One game of a Catan tournament."""

from dataclasses import dataclass

from citadels.catan.game import Game
from citadels.catan.players.bots import make_bot
from citadels.common.tournament.runner import GameOutcome, Play


@dataclass(frozen=True)
class PlayCatan(Play):
    """Plays a tournament's games under these rules."""

    simple: bool = False
    offers: bool = True

    def __call__(self, number: int, seed: int, seating: tuple[str, ...]) -> GameOutcome:
        game = Game.new(len(seating), seed, simple=self.simple, offers=self.offers)
        decisions = game.play_counting([make_bot(bot, seed, n) for n, bot in enumerate(seating)])
        return GameOutcome(game.winner, game.scores(), decisions)
