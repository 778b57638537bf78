"""Making a save from which a failed game fails again."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from citadels.engine.state import State
from citadels.engine.view import Player
from citadels.game import Game
from citadels.players.user_bots import UserBot
from citadels.storage.saves import save_text
from citadels.storage.sitting import Sitting

_FROM_THE_DEAL: Final = "\nIt depends on what the bot remembers, so the save starts at the deal."
_NOT_AGAIN: Final = (
    "\nIt did not happen in a second try, so it depends on something outside the game."
    " The save holds the position."
)


def reproduce(
    dealt: State,
    seating: Sequence[str],
    failed: Sequence[Player],
    new_bots: Callable[[], Sequence[Player]],
) -> tuple[str, str]:
    """Give the text of a save, and a remark on it that may be empty.

    The save stands just before the fault if new bots fail there too, and else at the deal.
    """
    at_fault = _before_fault(Game(dealt.copy()), failed, new_bots())
    game, remark = at_fault, ""
    if not _fails(at_fault.copy(), new_bots(), moves=1):
        game, remark = Game(dealt), _FROM_THE_DEAL
        if not _fails(game.copy(), new_bots(), moves=len(at_fault.history.moves) + 1):
            game, remark = at_fault, _NOT_AGAIN
    return save_text(Sitting(game, list(seating))), remark


def _before_fault(game: Game, failed: Sequence[Player], bots: Sequence[Player]) -> Game:
    """Play the game again. Users' bots may not answer the same, so their moves are reused."""
    made = {n: iter(bot.moves) for n, bot in enumerate(failed) if isinstance(bot, UserBot)}
    sound = game.copy()
    with suppress(Exception):
        while not game.over:
            sound = game.copy()
            decision = game.decision
            if decision and decision.seat in made and len(decision.options) > 1:
                game.apply(next(made[decision.seat]))
            else:
                _go_on(game, bots)
    return sound


def _fails(game: Game, bots: Sequence[Player], moves: int) -> bool:
    last = len(game.history.moves) + moves
    try:
        while not game.over and len(game.history.moves) < last:
            _go_on(game, bots)
        game.result()
    except Exception:
        return True
    return False


def _go_on(game: Game, bots: Sequence[Player]) -> None:
    decision = game.decision
    if decision is None:
        game.step()
    elif len(decision.options) == 1:
        game.apply(decision.options[0])
    else:
        game.apply(bots[decision.seat].choose(game.view(decision.seat), decision.options))
