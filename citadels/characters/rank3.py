"""Rank 3: the Magician, the Wizard and the Seer."""

from __future__ import annotations

from typing import Final

from citadels.engine.abilities import Character
from citadels.engine.building import offer_build
from citadels.engine.cards import City
from citadels.engine.hands import (
    draw_cards,
    give_card,
    look_at_hand,
    slip_from_hand,
    swap_hands,
    take_card,
    take_random_card,
)
from citadels.engine.menu import Menu
from citadels.engine.moves import DONE, NO, Move, card_of, move, moves_by_seat
from citadels.engine.registry import character
from citadels.engine.state import State
from citadels.engine.steps import Question, Step, involves_another

_MAGIC: Final = (move("swap"), move("redraw"))
_SWAPS: Final = moves_by_seat("swap")


def _acting_name(state: State) -> str:
    return state.rules.cast[state.turn_rank].name


@character("Magician")
class Magician(Character):
    """Trades a hand with a player or with the deck."""

    rank = 3
    text = (
        "Once in your turn, either swap your whole hand with another player's, or put any of your "
        "cards under the deck and draw as many."
    )

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if "magic" in state.used:
            for option in _MAGIC:
                menu.withhold(option, "The Magician swaps or redraws only once a turn.")
            return
        for other in state.rules.opponents[seat]:
            menu.add(_SWAPS[other])
        for card in state.hands[seat]:
            menu.add(card.redraw)
        if menu.explaining:
            menu.withhold(move("swap", seat), "You cannot swap hands with yourself.")
            menu.withhold(move("redraw"), "You can redraw only cards that are in your hand.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("magic")
        if chosen.verb == "swap":
            swap_hands(state, seat, chosen.seat, self.name)
        else:
            _REDRAW.answer(state, Step(_REDRAW, seat), chosen)


class _Redraw(Question):
    """`number` cards have gone under the deck so far."""

    def text(self, state: State, step: Step) -> str:
        return f"You have put {step.number} under the deck. Redraw another, or are you done?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for card in state.hands[step.seat]:
            menu.add(card.redraw)
        menu.add(DONE)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        seat, count = step.seat, step.number
        if chosen.card is not None:
            slip_from_hand(state, seat, chosen.card, chosen.slot)
            state.deck.append(chosen.card)
            state.steps.append(Step(self, seat, -1, count + 1))
            return
        name, cards = _acting_name(state), tuple(state.deck[-count:])
        state.tell("discard", seat, number=count, cards=cards, cause=name, insiders=(seat,))
        draw_cards(state, seat, count, name)

    def fits(self, state: State, step: Step) -> bool:
        return (
            not step.cards and step.seat == state.turn_seat and 0 < step.number <= len(state.deck)
        )


@character("Wizard")
class Wizard(Character):
    """Takes the card of his choice from a hand."""

    rank = 3
    text = (
        "See a player's hand and take one card. You may build it at once, outside your limit. "
        "All turn, you may build districts that your city already has."
    )
    gifts = ("look",)

    def allows_duplicate(self, city: City) -> bool:
        return True

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, "look"):
            for other in state.opponents(seat):
                menu.add(move("look", other))

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("look")
        look_at_hand(state, seat, chosen.seat, self.name)
        if state.hands[chosen.seat]:
            state.steps.append(Step(_TAKE, seat, chosen.seat))


class _Take(Question):
    """`seat` has seen `other`'s hand."""

    def text(self, state: State, step: Step) -> str:
        return "Which card do you take from {other}?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for card in state.hands[step.other]:
            menu.add(card.move("take"))

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        card = card_of(chosen)
        take_card(state, step.seat, step.other, card, _acting_name(state))
        slip_from_hand(state, step.seat, card, len(state.hands[step.seat]) - 1, step.other)
        # Asked even if it cannot be built, or the silence would say something of the card.
        state.steps.append(Step(_BUILD_NOW, step.seat, cards=(card,)))

    def fits(self, state: State, step: Step) -> bool:
        if step.cards or not involves_another(step) or step.seat != state.turn_seat:
            return False
        seen = [s for s in state.sightings if (s.observer, s.owner) == (step.seat, step.other)]
        return 0 < len(seen) == len(state.hands[step.other])


class _BuildNow(Question):
    """`cards` has just been taken."""

    def text(self, state: State, step: Step) -> str:
        return f"Build the {step.cards[0]} now, outside your limit?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        offer_build(state, step.seat, menu, step.cards[0], False, len(state.hands[step.seat]))
        menu.add(NO)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        """The card has gone back to the hand, which is all that declining does."""

    def fits(self, state: State, step: Step) -> bool:
        return len(step.cards) == 1 and step.seat == state.turn_seat


@character("Seer")
class Seer(Character):
    """Sifts a card from every hand."""

    rank = 3
    text = (
        "Take a random card from each other player, then give each of them any card of yours. "
        "You may build 2 districts."
    )
    build_limit = 2
    gifts = ("foresee",)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if not self.unused(state, menu, "foresee"):
            return
        if any(state.hands[other] for other in state.opponents(seat)):
            menu.add(move("foresee"))
        else:
            menu.withhold(move("foresee"), "No other player has a card.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("foresee")
        victims = [other for other in state.opponents(seat) if state.hands[other]]
        for other in victims:
            take_random_card(state, seat, other, self.name)
        state.steps.extend([Step(_GIVE_BACK, seat, other) for other in reversed(victims)])


class _GiveBack(Question):
    """`seat` owes `other` a card."""

    def text(self, state: State, step: Step) -> str:
        return "Which card do you give to {other}?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for card in state.hands[step.seat]:
            menu.add(card.move("give"))

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        give_card(state, step.seat, step.other, card_of(chosen), chosen.slot, _acting_name(state))

    def fits(self, state: State, step: Step) -> bool:
        owed = sum([pending.kind is self for pending in state.steps])
        return (
            not step.cards
            and involves_another(step)
            and step.seat == state.turn_seat
            and owed <= len(state.hands[step.seat])
        )


_REDRAW: Final = _Redraw("redraw", follow_up=True)
_TAKE: Final = _Take("take")
_BUILD_NOW: Final = _BuildNow("build now", secret=True, follow_up=True, lends_cards=True)
_GIVE_BACK: Final = _GiveBack("give back")
