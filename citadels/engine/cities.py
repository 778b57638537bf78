"""The only ways in which districts enter, leave and complete cities."""

from typing import Final

from citadels.common.wording import Text
from citadels.engine.abilities import Ability, WatchedEvent
from citadels.engine.cards import BuiltDistrict, Card, City, Color
from citadels.engine.moves import NOBODY, shared_text
from citadels.engine.state import State, defer, notify_watchers
from citadels.engine.steps import Step, StepKind
from citadels.engine.transfers import put_under_deck, spend_gold

COMPLETE_CITY: Final = Text("A complete city is safe.")


def add_district(state: State, seat: int, district: BuiltDistrict) -> None:
    """Put a district at the end of a city. `check_completion` must follow."""
    city = state.cities[seat]
    state.cities[seat] = City((*city.districts, district), city)


def change_district(state: State, seat: int, place: int, district: BuiltDistrict) -> None:
    """Replace a district by a changed one."""
    districts = state.cities[seat].districts
    state.cities[seat] = City((*districts[:place], district, *districts[place + 1 :]))
    check_completion(state, seat)


def tuck_card(state: State, seat: int, place: int, card: Card) -> None:
    """Put a card that is in no other place face down under a district."""
    district = state.cities[seat].districts[place]
    state.stashes[seat] += (card,)
    change_district(state, seat, place, district._replace(tucked=district.tucked + 1))


def destroy_district(
    state: State,
    seat: int,
    owner: int,
    place: int,
    cause: str,
    price: int = 0,
    *,
    attack: bool = False,
    later: bool = False,
) -> None:
    """Have `seat` pay `price` and send a district, and all tucked under it, under the deck.

    After a character's `attack`, another district may salvage the card. With `later`, that waits
    until the move in progress is over.
    """
    spend_gold(state, seat, price)
    district, tucked = _remove(state, owner, place)
    card = district.card
    state.tell("destroy", seat, owner, number=price, cards=(card,), cause=cause)
    if tucked:
        put_under_deck(state, tucked)
        text = "The cards that lay under it ({number}) went under the deck."
        state.note(text, number=len(tucked))
    if card.ability is not None:
        check_completion(state, seat)
    if state.rules.watched:
        notify_watchers(state, WatchedEvent("destroy", seat, card, owner))
    if later or state.rules.watched:
        defer(state, Step(DESTROYED_CARD, seat, cards=(card,), flag=attack))
    else:
        _salvage_or_discard(state, seat, card, attack)


def _salvage_or_discard(state: State, seat: int, card: Card, attack: bool) -> None:
    for claimant in state.rules.clockwise[seat] if attack else ():
        for power in state.cities[claimant].powers:
            if power.salvages(state, claimant, seat, card):
                return
    put_under_deck(state, (card,))


class _DestroyedCard(StepKind):
    """The card that `seat` has destroyed. With `flag`, a district may salvage it."""

    def run(self, state: State, step: Step) -> None:
        _salvage_or_discard(state, step.seat, step.cards[0], step.flag)

    def fits(self, state: State, step: Step) -> bool:
        in_a_turn = state.turn_rank > 0 or not step.flag
        return len(step.cards) == 1 and step.seat != NOBODY and in_a_turn


DESTROYED_CARD: Final = _DestroyedCard("rubble", "after_call", any_order=True)


def move_district(state: State, owner: int, place: int, receiver: int, cause: str) -> None:
    """Move a district with all that lies on and under it. `check_completion` must follow."""
    district, tucked = _remove(state, owner, place)
    add_district(state, receiver, district)
    state.stashes[receiver] += tucked
    state.tell("move_district", receiver, owner, cards=(district.card,), cause=cause)


def completion_goal(state: State) -> int:
    """Work out how many districts complete a city."""
    goal = state.rules.goal
    for city in state.cities:
        if Ability.completion_goal in city.hooks:
            for district in city.districts:
                if district.card.ability is not None:
                    goal = district.card.ability.completion_goal(district, goal)
    return goal


def check_completion(state: State, first: int) -> None:
    """Bring the goal up to date, and complete each city that meets it, clockwise from `first`."""
    goal = completion_goal(state)
    if goal != state.goal:
        state.goal = goal
        state.tell("goal", number=goal)
    for seat in state.rules.clockwise[first]:
        if state.cities[seat].size >= goal and seat not in state.completed:
            state.completed += (seat,)
            state.tell("complete", seat, number=len(state.completed))


def income_of(city: City, color: Color) -> int:
    """Count the districts that pay income for `color`."""
    count = city.colors[color]
    for power in city.powers:
        count += power.extra_income(color)
    return count


def city_defence(state: State, owner: int) -> Text | None:
    """Give the reason, if there is one, why no character may attack a city."""
    return COMPLETE_CITY if owner in state.completed else city_protection(state, owner)


def city_protection(state: State, owner: int) -> Text | None:
    """Say which character, if any, protects a city this round."""
    for character in state.rules.protectors:
        if state.actors[character.rank] == owner:
            name = character.name
            return shared_text("The {character} protects that city this round.", character=name)
    return None


def district_defence(card: Card) -> Text | None:
    """Give the reason, if there is one, why no character may attack a district."""
    if card.ability is None or not card.ability.resists_attack():
        return None
    return shared_text(
        "The {district} cannot be destroyed, taken or exchanged by a character.", district=card.name
    )


def attack_surcharge(city: City, place: int) -> int:
    """Add up what a city's districts put on the price of attacking one of them."""
    surcharge = 0
    if Ability.attack_surcharge in city.hooks:
        for power in city.powers:
            surcharge += power.attack_surcharge(city.districts[place])
    return surcharge


def _remove(state: State, owner: int, place: int) -> tuple[BuiltDistrict, tuple[Card, ...]]:
    districts = state.cities[owner].districts
    district = districts[place]
    state.cities[owner] = City(districts[:place] + districts[place + 1 :])
    stash = state.stashes[owner]
    state.stashes[owner] = stash[district.tucked :]
    return district, stash[: district.tucked]
