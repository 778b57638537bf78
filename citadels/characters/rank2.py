"""Rank 2: the Thief, the Spy and the Blackmailer."""

from __future__ import annotations

from typing import Final

from citadels.characters.naming import Bluffer, Namer
from citadels.characters.rank1 import Witch
from citadels.engine.abilities import Character
from citadels.engine.cards import COLORS
from citadels.engine.gathering import gather_only
from citadels.engine.hands import draw_cards, look_at_hand
from citadels.engine.marks import change_mark, mark_on
from citadels.engine.menu import Menu
from citadels.engine.moves import Move, move
from citadels.engine.purse import steal_gold, transfer_gold
from citadels.engine.registry import character
from citadels.engine.state import Mark, State
from citadels.engine.steps import Step, YesOrNo, involves_another
from citadels.engine.turns import RESUME

_COLOR_NAMES: Final = tuple([str(color) for color in COLORS])


def _already_struck(state: State, rank: int) -> str:
    if rank == state.killed:
        return "That character has been killed, and is out of your reach."
    if isinstance(state.rules.cast[1], Witch) and mark_on(state, 1, rank):
        return "That character is bewitched, and is out of your reach."
    return ""


@character("Thief")
class Thief(Namer):
    """Takes all of a character's gold."""

    rank = 2
    text = (
        "Name a character to rob, but not one that rank 1 has struck down. When it is revealed, "
        "all its holder's gold becomes yours."
    )
    verb = "rob"
    deed = "steal from"
    mark = "robbed"

    def refusal(self, state: State, rank: int) -> str:
        return _already_struck(state, rank)

    def on_marked_reveal(self, state: State, mark: Mark, holder: int) -> bool:
        steal_gold(state, holder, mark.rank, mark.seat, self.name)
        return False


@character("Spy")
class Spy(Character):
    """Profits from guessing what a hand holds."""

    rank = 2
    text = (
        "Name a player and a colour, and see their hand. For each card of that colour, take 1 of "
        "their gold and draw a card."
    )
    gifts = ("spy",)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, "spy"):
            for other in state.opponents(seat):
                for color in _COLOR_NAMES:
                    menu.add(move("spy", other, word=color))

    def act(self, state: State, seat: int, chosen: Move) -> None:
        state.use("spy")
        color = _COLOR_NAMES.index(chosen.word)
        matches = sum([card.color == color for card in state.hands[chosen.seat]])
        look_at_hand(state, seat, chosen.seat, self.name)
        text = f"{{seat}} named {chosen.word}, and found {{number}} in the hand of {{other}}."
        state.tell("note", seat, chosen.seat, matches, cause=self.name, text=text)
        transfer_gold(state, chosen.seat, seat, matches, self.name)
        draw_cards(state, seat, matches, self.name)


@character("Blackmailer")
class Blackmailer(Bluffer):
    """Makes two characters choose between a bribe and a risk."""

    rank = 2
    text = (
        "Put threats on two characters; only you know the real one. Each holder gathers, then may "
        "buy you off with half their gold, rounded down. If they refuse, you may show the threat: "
        "if it is real, their whole purse is yours."
    )
    verb = "threaten"
    token = "threat"
    mark = "threatened"
    count = 2

    def refusal(self, state: State, rank: int) -> str:
        return _already_struck(state, rank) or super().refusal(state, rank)

    def on_marked_reveal(self, state: State, mark: Mark, holder: int) -> bool:
        change_mark(state, mark, mark._replace(spent=True))
        text = "The {rank} is threatened: {seat} must gather before anything else."
        state.tell("note", holder, rank=mark.rank, cause=self.name, text=text)
        state.steps.append(Step(RESUME, holder))
        if mark.seat != holder:
            state.steps.append(Step(_BRIBE, holder, mark.seat))
        gather_only(state, holder, mark.rank)
        return True


def _is_threatened(state: State, step: Step, blackmailer: int) -> bool:
    threat = mark_on(state, Blackmailer.rank, state.called)
    return (
        not step.cards
        and involves_another(step)
        and threat is not None
        and threat.seat == blackmailer
    )


class _Bribe(YesOrNo):
    """`other` has threatened `seat`."""

    def text(self, state: State, step: Step) -> str:
        gold = state.gold[step.seat]
        return f"Pay {gold // 2} of your {gold} gold to {{other}}, to be rid of the threat?"

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        if chosen.verb == "yes":
            state.tell("note", step.seat, text="{seat} bought the threat off.")
            name = state.rules.cast[Blackmailer.rank].name
            transfer_gold(state, step.seat, step.other, state.gold[step.seat] // 2, name)
        else:
            state.tell("note", step.seat, text="{seat} refused to buy the threat off.")
            state.steps.append(Step(_EXPOSE, step.other, step.seat))

    def fits(self, state: State, step: Step) -> bool:
        return _is_threatened(state, step, step.other)


class _Expose(YesOrNo):
    """`other` has refused to bribe `seat`."""

    def text(self, state: State, step: Step) -> str:
        real = "the real one" if _threat(state).real else "the false one"
        return f"Show your threat against {{other}}? It is {real}."

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        if chosen.verb == "no":
            state.tell("note", step.seat, text="{seat} did not show the threat.")
            return
        threat = _threat(state)
        name = state.rules.cast[threat.source].name
        change_mark(state, threat, threat._replace(shown=True))
        text = f"{{seat}} showed the threat: it is {'real' if threat.real else 'false'}."
        state.tell("note", step.seat, cause=name, text=text)
        if threat.real:
            steal_gold(state, step.other, threat.rank, step.seat, name)

    def fits(self, state: State, step: Step) -> bool:
        return _is_threatened(state, step, step.seat)


def _threat(state: State) -> Mark:
    threat = mark_on(state, Blackmailer.rank, state.called)
    assert threat is not None
    return threat


_BRIBE: Final = _Bribe("bribe", "before_turn")
_EXPOSE: Final = _Expose("expose", "before_turn")
