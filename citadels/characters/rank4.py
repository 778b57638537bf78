"""Rank 4: the King, the Emperor and the Patrician."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from citadels.characters.earner import Earner
from citadels.engine.cards import Color
from citadels.engine.hands import take_random_card
from citadels.engine.menu import Menu
from citadels.engine.moves import Move, move
from citadels.engine.purse import move_crown, transfer_gold
from citadels.engine.registry import character
from citadels.engine.state import State
from citadels.engine.steps import Question, Step
from citadels.engine.turns import reveal

_CROWN: Final = move("crown")


@mypyc_attr(native_class=False)
class _Ruler(Earner):
    """A character that decides where the crown goes, even when killed."""

    rank = 4
    income_color = Color.YELLOW

    def bequeath(self, state: State, holder: int) -> None:
        """Settle the crown, at the end of a round in which this character was killed."""
        move_crown(state, holder)

    def on_round_end(self, state: State) -> None:
        if state.killed == self.rank and state.holders[self.rank] >= 0:
            if not state.revealed >> self.rank & 1:
                reveal(state, self.rank)
            self.bequeath(state, state.holders[self.rank])


@character("King")
class King(_Ruler):
    """Takes the crown."""

    text = (
        "Take the crown, and so pick first next round; if killed, you take it when the round ends. "
        "Your yellow (noble) districts pay 1 gold each."
    )

    def on_turn_start(self, state: State, seat: int) -> None:
        # The crown is the holder's, even when another player has taken the turn over.
        holder = state.holders[self.rank]
        if state.rules.edition.automatic_income or seat != holder:
            move_crown(state, holder)
        super().on_turn_start(state, seat)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        if state.crown != state.holders[self.rank]:
            menu.add(_CROWN)
        else:
            menu.withhold(_CROWN, "The crown is already where it belongs.")

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb == "crown":
            move_crown(state, state.holders[self.rank])
        else:
            super().act(state, seat, chosen)

    def on_turn_end(self, state: State, seat: int) -> None:
        move_crown(state, state.holders[self.rank])
        super().on_turn_end(state, seat)


@character("Patrician")
class Patrician(King):
    """A King who is paid in cards."""

    text = (
        "Take the crown, and so pick first next round; if killed, you take it when the round ends. "
        "Your yellow (noble) districts pay 1 card each."
    )
    paid_in_cards = True
    gifts = ("income",)


@character("Emperor")
class Emperor(_Ruler):
    """Sells the crown."""

    text = (
        "You must give the crown to another player who does not have it, and take 1 gold or a "
        "random card from them. Your yellow (noble) districts pay 1 gold each."
    )
    min_players = 3

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        super().offer(state, seat, menu)
        if self.unused(state, menu, "crown"):
            _offer_heirs(state, seat, menu, ("gold", "card"))

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb != "crown":
            super().act(state, seat, chosen)
            return
        state.use("crown")
        move_crown(state, chosen.seat)
        if chosen.word == "gold":
            transfer_gold(state, chosen.seat, seat, 1, self.name)
        else:
            take_random_card(state, seat, chosen.seat, self.name)

    def forbids_ending(self, state: State, seat: int) -> str:
        if "crown" in state.used:
            return ""
        return "The Emperor must first give the crown away: action crown <player> gold|card"

    def bequeath(self, state: State, holder: int) -> None:
        state.steps.append(Step(_BEQUEATH, holder))


def _offer_heirs(state: State, seat: int, menu: Menu, fees: tuple[str, ...]) -> None:
    for other in state.opponents(seat):
        if other != state.crown:
            for fee in fees:
                menu.add(move("crown", other, word=fee))
    menu.withhold(_CROWN, "The crown must go to a player who is neither you nor its holder.")


class _Bequeath(Question):
    def text(self, state: State, step: Step) -> str:
        return "You were killed, but must still give the crown away. Who gets it?"

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        _offer_heirs(state, step.seat, menu, ("",))

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        move_crown(state, chosen.seat)

    def fits(self, state: State, step: Step) -> bool:
        return (
            not step.cards
            and isinstance(state.rules.cast[Emperor.rank], Emperor)
            and state.killed == Emperor.rank
            and state.holders[Emperor.rank] == step.seat
        )


_BEQUEATH: Final = _Bequeath("bequeath", "after_round")
