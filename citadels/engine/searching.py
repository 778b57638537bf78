"""Looking through cards of the deck to keep one."""

from __future__ import annotations

from typing import Final

from citadels.engine.hands import lift_from_deck, without
from citadels.engine.menu import Menu
from citadels.engine.moves import NONE, Move
from citadels.engine.state import State
from citadels.engine.steps import Question, Step


def search_deck(state: State, seat: int, count: int, cause: str, optional: bool = False) -> None:
    """Let `seat` keep one of the top `count` cards; then the deck is shuffled."""
    cards = tuple(sorted(lift_from_deck(state, count), key=lambda card: card.name.casefold()))
    if cards:
        state.tell("look", seat, number=len(cards), cause=cause, insiders=(seat,))
        state.steps.append(Step(_SEARCH, seat, cards=cards, flag=optional))


class _Search(Question):
    """Keep one of `cards`, or with `flag` perhaps none."""

    def text(self, state: State, step: Step) -> str:
        return "Pick one of the following cards: 'collect card <option>'."

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for card in step.cards:
            menu.add(card.keep)
        if step.flag:
            menu.add(NONE)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat, rest = step.seat, step.cards
        if chosen.card is not None:
            rest = without(rest, chosen.card)
            state.hands[seat] += (chosen.card,)
            state.tell("keep", seat, number=1, cards=(chosen.card,), insiders=(seat,))
        state.deck.extend(rest)
        state.chance.shuffle(state.deck)
        state.tell("note", text="The deck was shuffled.")

    def fits(self, state: State, step: Step) -> bool:
        return bool(step.cards)


_SEARCH: Final = _Search("search", "in_turn", secret=True)
