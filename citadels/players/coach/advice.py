"""The best moves at a decision."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from citadels.common.chance import Chance, derive_seed
from citadels.engine import machine
from citadels.engine.menu import Menu
from citadels.engine.moves import Move
from citadels.engine.steps import Question
from citadels.engine.view import View
from citadels.players.normal import NormalBot
from citadels.players.search.appraisal import Appraisal, appraise

_EFFORT: Final = 3.0
_STANDARD_ERRORS: Final = 2.0
_SMALLEST_DIFFERENCE: Final = 0.005  # The estimates are no finer, however many worlds agree.


def coach_dice(view: View, purpose: str) -> Chance:
    """Make chance for the coach: the same at the same decision, and apart from the game's."""
    return Chance(derive_seed(view.dice.seed, purpose, view.dice.counter))


def advise(view: View, options: Sequence[Move], including: Move | None = None) -> list[Appraisal]:
    """Rate the promising moves, and `including` among them, the best first."""
    return appraise(view, options, coach_dice(view, "hint"), _EFFORT, including)


def within_noise(difference: float, error: float) -> bool:
    """Tell whether a difference between two chances may well be the luck of the imagined games."""
    return difference <= max(_STANDARD_ERRORS * error, _SMALLEST_DIFFERENCE)


def takes_more_cards(menu: Menu, first: Move) -> bool:
    """Tell whether a question only goes on with `first`, a move that takes any number of cards."""
    kind = menu.step.kind
    follow_up = isinstance(kind, Question) and kind.follow_up
    verbs = [option.verb for option in menu.offers]
    return follow_up and first.card is not None and first.verb in verbs


def further_cards(view: View, move: Move) -> list[Move]:
    """List how a move that takes any number of cards goes on, as it did in the imagined games."""
    world = view.sampler().sample(coach_dice(view, "hint"))
    moves: list[Move] = []
    menu = machine.open_menu(world)
    while menu is not None:
        machine.apply(world, menu, moves[-1] if moves else move)
        machine.settle(world)
        menu = machine.open_menu(world)
        if menu is None or not takes_more_cards(menu, move):
            break
        following = NormalBot().choose(View(world, view.seat), tuple(menu.offers))
        if following.verb != move.verb:
            break
        moves.append(following)
    return moves
