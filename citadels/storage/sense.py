"""Checking that a state read from a save is one that can be played to the end."""

from __future__ import annotations

from collections import Counter
from itertools import chain

from citadels.common.text import plural, quoted
from citadels.engine.abilities import Ability
from citadels.engine.cards import Card, City, District
from citadels.engine.rules import Rules
from citadels.engine.state import State
from citadels.storage.faults import FaultError, Field, require, within
from citadels.storage.sense_round import check_calls, check_selection
from citadels.storage.sense_steps import check_steps, check_turn


def check_sense(state: State) -> None:
    """Refuse a state whose fields contradict the rules or each other."""
    _check_cards(state)
    for seat in range(state.rules.seats):
        with within("players", seat):
            _check_city(state, seat)
    _check_completed(state)
    _check_sightings(state)
    check_selection(state)
    with within("calls"):
        check_calls(state)
    with within("turn"):
        check_turn(state)
    with within("pending"):
        check_steps(state)


def _piles(state: State) -> list[tuple[tuple[Field, ...], tuple[Card, ...]]]:
    """List every place where cards lie, by its field."""
    piles: list[tuple[tuple[Field, ...], tuple[Card, ...]]] = [(("deck",), tuple(state.deck))]
    for seat, city in enumerate(state.cities):
        own = {"hand": state.hands[seat], "city": city.cards, "stash": state.stashes[seat]}
        piles += [(("players", seat, key), cards) for key, cards in own.items()]
    steps = enumerate(reversed(state.steps))
    return piles + [(("pending", index, "cards"), step.cards) for index, step in steps]


def _check_cards(state: State) -> None:
    piles = _piles(state)
    owned = Counter(state.rules.deck)
    found = Counter(chain.from_iterable(cards for _, cards in piles))
    for card in chain(found - owned, owned - found):
        counts = f"the card table has {owned[card]}, and the position has {found[card]}"
        if found[card] < owned[card]:
            cause = f"a card {quoted(card.name)} is missing from the deck, hands and cities"
            raise FaultError(f"{cause}: {counts}.", "deck")
        places = [path for path, cards in piles if card in cards]
        also = ", ".join(_worded(path) for path in places[:-1][:8])
        cause = f"a card {quoted(card.name)} too many: {counts}"
        raise FaultError(f"{cause} (also in {also})." if also else f"{cause}.", *places[-1])


def _worded(path: tuple[Field, ...]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path)[1:]


def _abilities(rules: Rules) -> list[Ability]:
    districts = [card.ability for card in rules.deck if card.ability is not None]
    return [*rules.characters, *dict.fromkeys(districts)]


def _check_city(state: State, seat: int) -> None:
    city = state.cities[seat]
    for place, district in enumerate(city.districts):
        with within("city", place):
            check_buildable(district.card)
            require(district.round <= state.round, "that round has not been played yet.", "round")
            if district.card.ability is None:
                require(not district.tucked, "a plain district has no cards under it.", "tucked")
                require(not district.active, "a plain district cannot be switched on.", "active")
    if len(set(city.cards)) < len(city):
        allowed = [ability.allows_duplicate(City()) for ability in _abilities(state.rules)]
        require(any(allowed), "holds a duplicate, which no card of this game allows.", "city")
    tucked, stashed = sum([each.tucked for each in city.districts]), len(state.stashes[seat])
    cause = f"has {plural(stashed, 'card')}, but the city has {tucked} tucked under its districts."
    require(tucked == stashed, cause, "stash")


def check_buildable(card: Card) -> None:
    """Refuse a card that no city can hold."""
    if not card.buildable or (card.ability is not None and card.ability.forbids_building(City())):
        raise FaultError(f"{quoted(card.name)} can never be built.")


def _check_completed(state: State) -> None:
    completed = state.completed
    require(len(set(completed)) == len(completed), "names a seat twice.", "completed")
    for seat, city in enumerate(state.cities):
        if seat in completed:
            cause = f"player {seat + 1} has too few districts to have completed a city."
            require(city.size >= _smallest_complete_city(state.rules), cause, "completed")
        else:
            cause = f"must list player {seat + 1}, whose city has {state.goal} districts or more."
            require(city.size < state.goal, cause, "completed")
    cause = "a city is complete, so the game would have ended before this round."
    require(state.called or not completed, cause, "completed")


def _smallest_complete_city(rules: Rules) -> int:
    """A city stays complete when the goal rises again, or it gives up a double district."""
    goal, spare = rules.goal, 0
    for card in rules.deck:
        if card.ability is not None:
            goal = card.ability.completion_goal(District(card, active=True), goal)
            spare += card.ability.places - 1
    return goal - spare


def _check_sightings(state: State) -> None:
    hands = [Counter(hand) for hand in state.hands]
    seen: Counter[object] = Counter()
    for index, sighting in enumerate(state.sightings):
        observer, owner, card = sighting
        require(observer != owner, "the observer cannot be the owner.", "sightings", index)
        seen[sighting] += 1
        if seen[sighting] > hands[owner][card]:
            cause = f"the hand of player {owner + 1} has no such {quoted(card.name)} to be seen."
            raise FaultError(cause, "sightings", index)
