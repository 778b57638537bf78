"""`hint`: the coach's advice on the open decision."""

from __future__ import annotations

from typing import Final

from citadels.common.errors import InputError
from citadels.console.match import Match
from citadels.console.offers import Offers
from citadels.console.screen import Screen
from citadels.engine.moves import Move
from citadels.engine.view import View
from citadels.players.coach.advice import advise, further_cards, within_noise
from citadels.players.coach.reasons import reason

_SHOWN: Final = 3


def whole_command(offers: Offers, move: Move, further: list[Move] | None = None) -> str:
    """Write a move's line with its `further` cards: by default, those that the coach would add."""
    if further is None:
        further = further_cards(View(offers.state, offers.seat), move)
    return ", ".join([offers.short_command(move), *map(offers.arguments, further)])


def show_hint(match: Match, screen: Screen) -> None:
    """Show the best few moves, each with its chance to win and a reason."""
    view, offers = match.game.view(match.your_seat()), match.offers()
    if offers is None:
        raise InputError(
            "The game is over: type review to go over it."
            if match.game.over
            else "You have nothing to decide yet: type next, and then hint."
        )
    best, *others = advise(view, tuple(offers.menu.offers))[:_SHOWN]
    screen.say("The coach suggests, with your estimated chance to win the game:")
    for place, (move, chance, _error) in enumerate((best, *others), 1):
        screen.say(f"{place}. {whole_command(offers, move)}: {chance:.1%}")
        screen.say(f"   {reason(view, move, match.names.__getitem__)}", hang=3)
    if others and within_noise(best.chance - others[0].chance, others[0].error):
        screen.say("The gap between the first two is within the noise: either will do.", hang=0)
