"""Calling a rank, and the turn that follows."""

from __future__ import annotations

from typing import Final

from citadels.engine.building import build_in_gold, offer_builds
from citadels.engine.gathering import GATHER_QUESTION, gather, offer_gathering
from citadels.engine.menu import Menu
from citadels.engine.moves import CARDS, END, GOLD, Move, move
from citadels.engine.state import State
from citadels.engine.steps import Question, Step, StepKind, steps_by_seat


def call_rank(state: State, rank: int) -> None:
    """Call a character, and start whatever its holder has coming."""
    if state.turn_seat >= 0:
        clear_turn(state)
    state.called = rank
    seat = state.holders[rank]
    silent = rank == state.killed and not state.rules.edition.reveals_killed
    if state.log is not None:
        state.tell("call", rank=rank)
        if silent or seat < 0:
            state.tell("silence" if silent else "nobody", rank=rank)
    if silent or seat < 0:
        return
    if rank == state.killed:
        reveal(state, rank)
        state.tell("turn_lost", seat, rank=rank)
        for power in state.cities[seat].powers:
            if state.turn_seat < 0:
                power.on_turn_lost(state, seat)
    else:
        reveal(state, rank)
        cast = state.rules.cast
        for mark in state.marks:
            if mark.rank == rank and cast[mark.source].on_marked_reveal(state, mark, seat):
                return
        if not cast[rank].replaces_turn(state, seat):
            begin_turn(state, seat, rank)


def reveal(state: State, rank: int) -> None:
    """Show who holds a character."""
    state.revealed |= 1 << rank
    if state.log is not None:
        state.tell("reveal", state.holders[rank], rank=rank)


def clear_turn(state: State) -> None:
    """Forget the last turn."""
    if state.turn_seat >= 0:
        state.turn_seat = -1
        state.turn_rank = state.builds = state.spent = 0
        state.gathered = False
        state.used = ()


def begin_turn(state: State, seat: int, rank: int) -> None:
    """Let `seat` play a turn with the powers of `rank`. It gathers unless that has been done."""
    if state.log is not None and state.turn_seat != seat:
        state.tell("turn", seat, rank=rank)
    state.turn_seat = state.actors[rank] = seat
    state.turn_rank = rank
    state.steps.append(_TURN_OF[seat])
    character = state.rules.cast[rank]
    character.on_turn_start(state, seat)
    if state.gathered:
        character.on_gathered(state, seat)


def _end_turn(state: State, seat: int) -> None:
    state.steps.pop()
    character = state.rules.cast[state.turn_rank]
    character.on_turn_end(state, seat)
    city = state.cities[seat]
    if "on_turn_end" in city.hooks:
        for power in city.powers:
            power.on_turn_end(state, seat)
    character.after_turn(state, seat)
    if state.log is not None:
        state.tell("end_turn", seat)
    clear_turn(state)


class _Turn(Question):
    def text(self, state: State, step: Step) -> str:
        return "" if state.gathered else GATHER_QUESTION

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        seat = step.seat
        character = state.rules.cast[state.turn_rank]
        if state.gathered:
            offer_builds(state, seat, menu)
            duty = character.forbids_ending(state, seat)
            if duty:
                menu.withhold(END, duty)
            else:
                menu.offers[END] = None
        else:
            offer_gathering(state, menu)
        if menu.explaining:
            self._explain_order(state, menu)
        menu.source = character
        character.offer(state, seat, menu)
        city = state.cities[seat]
        if "offer" in city.hooks:
            for power in city.powers:
                menu.source = power
                power.offer(state, seat, menu)

    def _explain_order(self, state: State, menu: Menu) -> None:
        if state.gathered:
            for option in (GOLD, CARDS):
                menu.withhold(option, "You have already gathered this turn.")
        else:
            for option in (move("build"), END):
                menu.withhold(option, "You must gather first: type gold or cards.")

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        verb = chosen.verb
        if verb == "end":
            _end_turn(state, step.seat)
        elif verb == "build":
            build_in_gold(state, step.seat, chosen)
        else:
            gather(state, step.seat, chosen)

    def fits(self, state: State, step: Step) -> bool:
        rank = state.turn_rank
        return (
            not step.cards
            and 0 < rank == state.called
            and rank != state.killed
            and state.holders[rank] >= 0
            and step.seat == state.turn_seat == state.actors[rank]
        )


class _Resume(StepKind):
    """`seat` plays the rest of the called character's turn, once the gathering is over."""

    def run(self, state: State, step: Step) -> None:
        state.gathered = True
        begin_turn(state, step.seat, state.called)

    def fits(self, state: State, step: Step) -> bool:
        rank = state.called
        return not step.cards and rank != state.killed and state.holders[rank] >= 0


TURN: Final = _Turn("turn", "turn", lasting=True)
_TURN_OF: Final = steps_by_seat(TURN)
RESUME: Final = _Resume("resume", "before_turn")
