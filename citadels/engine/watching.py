"""Notifying the cards that react to any player's builds, destructions and reveals."""

from citadels.engine.abilities import Ability, WatchedEvent
from citadels.engine.state import State


def notify_watchers(state: State, event: WatchedEvent) -> None:
    """Tell each watching card, clockwise from the doer."""
    for seat, card in _watchers(state, event.seat):
        card.on_watched_event(state, seat, event)


def _watchers(state: State, first: int) -> list[tuple[int, Ability]]:
    """A character watches only once it has played, as it would otherwise give its holder away."""
    found: list[tuple[int, Ability]] = []
    for seat in state.rules.clockwise[first]:
        played = [each for each in state.rules.characters if state.actors[each.rank] == seat]
        found += [(seat, card) for card in (*played, *state.cities[seat].powers) if card.watches]
    return found
