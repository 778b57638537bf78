"""Gathering: gold, or a choice among drawn cards."""

from __future__ import annotations

from typing import Final

from citadels.engine.cards import Card
from citadels.engine.hands import lift_from_deck, without
from citadels.engine.menu import Menu
from citadels.engine.moves import CARDS, GOLD, Move, card_of
from citadels.engine.state import State
from citadels.engine.steps import Question, Step

GATHER_QUESTION: Final = "Collect 2 gold or draw two cards and pick one [gold/cards]:"


def offer_gathering(state: State, menu: Menu) -> None:
    """Offer gold, and cards if the deck has any."""
    menu.offers[GOLD] = None
    if state.deck:
        menu.offers[CARDS] = None
    else:
        menu.withhold(CARDS, "The deck is empty.")


def gather(state: State, seat: int, chosen: Move) -> None:
    """Carry out `GOLD` or `CARDS`."""
    state.gathered = True
    powers = state.cities[seat].powers
    if chosen.verb == "gold":
        amount = 2
        for power in powers:
            amount = power.gather_gold(amount)
        state.gold[seat] += amount
        if state.log is not None:
            state.tell("gather_gold", seat, number=amount)
        _finish(state, seat)
        return
    count, keep = 2, 1
    for power in powers:
        count = power.gather_draw(count)
    drawn = lift_from_deck(state, count)
    for power in powers:
        keep = power.gather_keep(keep, len(drawn))
    if state.log is not None:
        state.tell("gather_cards", seat, number=len(drawn), cards=drawn, insiders=(seat,))
    if keep < len(drawn):
        state.steps.append(Step(KEEP, seat, -1, keep, drawn))
    else:
        _keep(state, seat, drawn)
        _finish(state, seat)


def gather_only(state: State, seat: int, rank: int) -> None:
    """Let `seat`, revealed as `rank`, gather and do nothing else."""
    state.turn_seat = seat
    state.tell("turn", seat, rank=rank)
    state.steps.append(Step(GATHER, seat))


def _keep(state: State, seat: int, cards: tuple[Card, ...]) -> None:
    state.hands[seat] += cards
    if state.log is not None:
        state.tell("keep", seat, number=len(cards), cards=cards, insiders=(seat,))


def _finish(state: State, seat: int) -> None:
    state.rules.cast[state.turn_rank].on_gathered(state, seat)


class _Gather(Question):
    def text(self, state: State, step: Step) -> str:
        return GATHER_QUESTION

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        offer_gathering(state, menu)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        gather(state, step.seat, chosen)

    def fits(self, state: State, step: Step) -> bool:
        return not step.cards and step.seat == state.turn_seat and not state.gathered


class _Keep(Question):
    """Keep `number` of `cards`, one at a time."""

    def text(self, state: State, step: Step) -> str:
        return "Pick one of the following cards: 'collect card <option>'."

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for card in step.cards:
            menu.offers[card.keep] = None

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat = step.seat
        card = card_of(chosen)
        rest = without(step.cards, card, chosen.slot)
        _keep(state, seat, (card,))
        if step.number > 1:
            state.steps.append(Step(self, seat, -1, step.number - 1, rest))
        else:
            state.deck.extend(rest)
            if state.log is not None:
                state.tell("put_back", seat, number=len(rest), cards=rest, insiders=(seat,))
            _finish(state, seat)

    def fits(self, state: State, step: Step) -> bool:
        return 0 < step.number < len(step.cards) and step.seat == state.turn_seat and state.gathered


GATHER: Final = _Gather("gather", "before_turn")
KEEP: Final = _Keep("keep", "after_call", secret=True)
