"""A hand of cards, and in a terminal what can be built from it."""

from __future__ import annotations

from citadels.console.match import Match
from citadels.console.offers import Offers
from citadels.console.questions import printed_cost
from citadels.console.screen import Screen, padded
from citadels.engine.building import TOO_DEAR, Payment, city_refusal, price_of
from citadels.engine.cards import Card
from citadels.engine.state import State


def show_hand(match: Match, seat: int, screen: Screen) -> None:
    """Show a hand. A terminal marks what you can build now, and why not the rest."""
    state, hand = match.state, match.state.hands[seat]
    owner = "You have" if seat == match.you else f"{match.names[seat]} has"
    screen.say(f"{owner} {state.gold[seat]} gold. Cards in hand:")
    lines = [f"{n}. {c.name} ({c.color!s}), cost: {printed_cost(c)}" for n, c in enumerate(hand, 1)]
    if not screen.width or seat != match.you or match.game.over:
        screen.say_all(lines)
        return
    offers = match.offers()
    for line, card in zip(padded(lines), hand, strict=True):
        if offers is not None and offers.is_turn and state.gathered:
            mark = _mark_when_building(offers, card)
        else:
            mark = _mark_beforehand(state, seat, card)
        screen.say(f"{line}  {mark}", hang=5)


def _mark_when_building(offers: Offers, card: Card) -> str:
    menu = offers.menu
    if card.build in menu.offers:
        price = menu.prices.get(card.build, 0)
        return "+ can build" + ("" if price == card.cost else f" for {price} gold")
    for option, actor in menu.offers.items():
        if isinstance(actor, Payment) and actor.order.card is card:
            return f"+ can build by '{offers.verb_command(option)}'"
    refusal = menu.refusal(card.build)
    return _shortfall(offers.state, offers.seat, card) if refusal == TOO_DEAR else f"- {refusal}"


def _mark_beforehand(state: State, seat: int, card: Card) -> str:
    own_turn = state.turn_seat == seat
    character = state.rules.cast[state.turn_rank if own_turn else 0]
    if refusal := city_refusal(state.cities[seat], card, character):
        return f"- {refusal}"
    when = "not your turn" if not own_turn else "answer first" if state.gathered else "gather first"
    return _shortfall(state, seat, card) or f"- affordable; {when}"


def _shortfall(state: State, seat: int, card: Card) -> str:
    lacking = price_of(state.cities[seat], card) - state.gold[seat]
    return f"- needs {lacking} more gold" if lacking > 0 else ""
