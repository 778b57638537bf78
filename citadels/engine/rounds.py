"""The flow of a game: the deal, the phases of each round, and the end.

Exactly one flow step lies at the bottom of the stack. Each puts its successor there.
"""

from typing import Final

from citadels.engine.abilities import Ability
from citadels.engine.building import city_refusal
from citadels.engine.draft import PICK, SET_ASIDE, pass_cards
from citadels.engine.events import Event
from citadels.engine.moves import NOBODY
from citadels.engine.setup import LAST_ROUND, STARTING_CARDS, STARTING_GOLD, Rules
from citadels.engine.state import State
from citadels.engine.steps import Step, StepKind
from citadels.engine.transfers import add_gold, add_to_hand, put_under_deck, take_from_deck
from citadels.engine.turns import call_rank, clear_turn


def deal(rules: Rules, seed: int, keyed: bool = False) -> State:
    """Set up a new game, ready for its first selection."""
    state = State.empty(rules, seed, keyed)
    put_under_deck(state, rules.deck)
    state.chance.shuffle(state.deck)
    state.crown = state.chance.below(rules.seats)
    for seat in range(rules.seats):
        add_gold(state, seat, STARTING_GOLD)
        add_to_hand(state, seat, take_from_deck(state, STARTING_CARDS))
    state.steps.append(NEXT_PICK)
    return state


def opening_event(state: State) -> Event:
    """Announce the phase in which a game that has not begun will start."""
    if state.called or state.steps[0] == NEXT_CALL:
        return Event("turns")
    return Event("round", state.crown, number=state.round)


def ending_of(state: State) -> str:
    """Tell why the game ends with this round, if it does."""
    if state.completed:
        return "complete"
    if state.rules.edition.ends_on_deadlock and not state.deck and not _anyone_can_build(state):
        return "deadlock"
    return "round_limit" if state.round >= LAST_ROUND else ""


def _anyone_can_build(state: State) -> bool:
    return any(
        city_refusal(city, card, character) is None
        for character in state.rules.characters
        for city, hand in zip(state.cities, state.hands, strict=True)
        for card in hand
    )


def _draft_position(state: State) -> int:
    """Count the selection's slots that are filled or being asked for."""
    return len(state.drafted) + sum(step.kind in (PICK, SET_ASIDE) for step in state.steps)


def _draft_is_over(state: State) -> bool:
    return state.first_picker == NOBODY or len(state.drafted) == len(state.rules.draft)


class _NextPick(StepKind):
    def run(self, state: State, step: Step) -> None:
        state.steps.append(NEXT_PICK)
        if pass_cards(state):
            state.steps[0] = _CLOSE_DRAFT

    def fits(self, state: State, step: Step) -> bool:
        plan = state.rules.draft
        slot = _draft_position(state)
        return not state.called and slot < len(plan) and plan[slot].kind != "set_aside"


class _CloseDraft(StepKind):
    def run(self, state: State, step: Step) -> None:
        state.steps.append(_OPEN_TURNS)
        for seat in reversed(state.rules.clockwise[state.crown]):
            city = state.cities[seat]
            if Ability.on_draft_end in city.hooks:
                for power in dict.fromkeys(city.powers):
                    power.on_draft_end(state, seat)

    def fits(self, state: State, step: Step) -> bool:
        return not state.called and _draft_position(state) == len(state.rules.draft)


class _OpenTurns(StepKind):
    def run(self, state: State, step: Step) -> None:
        state.tell("turns")
        NEXT_CALL.kind.run(state, NEXT_CALL)

    def fits(self, state: State, step: Step) -> bool:
        return not state.called and len(state.drafted) == len(state.rules.draft)


class _NextCall(StepKind):
    def run(self, state: State, step: Step) -> None:
        rank = state.called + 1
        state.steps.append(NEXT_CALL if rank < state.rules.top_rank else _END_ROUND)
        call_rank(state, rank)

    def fits(self, state: State, step: Step) -> bool:
        return state.called < state.rules.top_rank and _draft_is_over(state)


class _EndRound(StepKind):
    def run(self, state: State, step: Step) -> None:
        clear_turn(state)
        state.steps.append(_NEXT_ROUND)
        for character in state.rules.watching_rounds:
            character.on_round_end(state)

    def fits(self, state: State, step: Step) -> bool:
        return state.called == state.rules.top_rank and _draft_is_over(state)


class _NextRound(_EndRound):
    def run(self, state: State, step: Step) -> None:
        ending = ending_of(state)
        if ending:
            state.tell("game_over", text=ending)
            return
        state.tell("end_round")
        state.round += 1
        state.holders = [NOBODY] * len(state.holders)
        state.actors = [NOBODY] * len(state.actors)
        state.first_picker = NOBODY
        state.face_up = state.pool = state.called = state.revealed = state.killed = 0
        state.drafted = state.swaps = state.marks = ()
        state.tell("round", state.crown, number=state.round)
        NEXT_PICK.kind.run(state, NEXT_PICK)


NEXT_PICK: Final = Step(_NextPick("next pick", "flow", pauses=True))
_CLOSE_DRAFT: Final = Step(_CloseDraft("close draft", "flow"))
_OPEN_TURNS: Final = Step(_OpenTurns("open turns", "flow"))
NEXT_CALL: Final = Step(_NextCall("next call", "flow", pauses=True))
_END_ROUND: Final = Step(_EndRound("end round", "flow", pauses=True))
_NEXT_ROUND: Final = Step(_NextRound("next round", "flow"))
