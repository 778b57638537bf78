"""What must hold of any position, and a way to compare two."""

from dataclasses import fields
from operator import attrgetter

from citadels.engine.state import State
from citadels.game import Game

_SAMPLE = Game.new(4, 0).state
_PARTS = [part.name for part in fields(_SAMPLE) if part.name not in ("rules", "log", "chance")]
_LISTS = [name for name in _PARTS if isinstance(getattr(_SAMPLE, name), list)]
_lists = attrgetter(*_LISTS)
_others = attrgetter("chance.seed", "chance.counter", *[n for n in _PARTS if n not in _LISTS])


Snapshot = tuple[object, ...]


class NonconformanceError(AssertionError):
    """A game has broken an invariant that every card must keep."""


def expect(holds: object, fault: str) -> None:
    """Raise `NonconformanceError` unless something holds."""
    if not holds:
        raise NonconformanceError(fault)


def snapshot(state: State) -> Snapshot:
    """Capture a position in a form that later moves cannot change, without using `copy`."""
    return _others(state), *map(tuple, _lists(state))


def check_cards_and_gold(state: State, card_ids: list[int]) -> None:
    """Every card is in exactly one place, and no gold is negative."""
    cards = list(state.deck)
    for pile in (*state.hands, *state.stashes):
        cards += pile
    for pile in (*[city.cards for city in state.cities], *[step.cards for step in state.steps]):
        cards += pile
    expect(sorted(map(id, cards)) == card_ids, "A card is lost, or is in two places.")
    expect(min(state.pot, *state.gold) >= 0, "Gold is negative.")
