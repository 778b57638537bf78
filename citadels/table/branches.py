"""Who sits where, when a game is taken up again from an earlier point."""

from collections.abc import Container
from dataclasses import replace

from citadels.common.setup import USUAL_BOT, is_user_bot
from citadels.game import Game
from citadels.storage.records import SeatedGame


def alone(past: SeatedGame, seat: int) -> SeatedGame:
    """Put a person in one seat, and bots in those of the other people."""
    bots = [None if at == seat else bot or USUAL_BOT for at, bot in enumerate(past.bots)]
    return replace(past, bots=bots)


def branched(past: SeatedGame, seat: int, game: Game, user_bots: Container[str] = ()) -> SeatedGame:
    """Seat a person at an earlier point. Of users' bots, only `user_bots` stay."""
    known = [
        None if bot and is_user_bot(bot) and bot not in user_bots else bot for bot in past.bots
    ]
    stays = past.bots[seat] is None
    bots = [
        None if at == seat or (stays and past.bots[at] is None) else bot or USUAL_BOT
        for at, bot in enumerate(known)
    ]
    heard = [len(game.events)] * len(bots)
    return SeatedGame(game, bots, past.names if stays else (), heard=heard, auto=past.auto)
