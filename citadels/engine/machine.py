"""Running a state: on to a pause or a question, and carrying out an answer."""

from typing import Final

from mypy_extensions import mypyc_attr

from citadels.common.text import quoted
from citadels.common.wording import Text
from citadels.engine.moves import DONE, Actor, IllegalMoveError, Menu, Move, match_option
from citadels.engine.state import State
from citadels.engine.steps import Step
from citadels.engine.transfers import add_to_hand, put_under_deck


@mypyc_attr(native_class=False)
class _Skip(Actor):
    """Skips a question that has no answer, which only an edited save can hold."""

    def __init__(self, step: Step) -> None:
        self.step = step

    def act(self, state: State, seat: int, chosen: Move) -> None:
        question = self.step.kind.question
        if question is not None and not question.lends_cards:
            put_under_deck(state, self.step.cards)


NO_QUESTION: Final = Text("No one is being asked for a move.")


def open_menu(state: State, explaining: bool = False) -> Menu | None:
    """List the answers to the open question, if there is one. This changes nothing."""
    if not state.steps:
        return None
    step = state.steps[-1]
    question = step.kind.question
    if question is None:
        return None
    menu = Menu(step, explaining)
    question.offer(state, step, menu)
    return menu if menu.offers else _with_skip(menu)


def settle(state: State) -> None:
    """Run the steps that wait for nothing, up to a pause, a question or the end."""
    steps = state.steps
    while steps and not (steps[-1].kind.asks or steps[-1].kind.pauses):
        step = steps.pop()
        step.kind.run(state, step)


def pass_pause(state: State) -> None:
    """Run the step that the game is paused at, if it is, and settle."""
    if state.steps and not state.steps[-1].kind.asks:
        step = state.steps.pop()
        step.kind.run(state, step)
        settle(state)


def advance(state: State) -> Menu | None:
    """Run on through any pauses to the next question. None means that the game is over."""
    steps = state.steps
    while steps:
        step = steps[-1]
        kind = step.kind
        question = kind.question
        if question is not None:
            menu = Menu(step, False)
            question.offer(state, step, menu)
            return menu if menu.offers else _with_skip(menu)
        steps.pop()
        kind.run(state, step)
    return None


def apply(state: State, menu: Menu, chosen: Move) -> None:
    """Carry out one of the open menu's moves. `settle` or `advance` must follow."""
    try:
        actor = menu.offers[chosen.listed]
    except KeyError:
        raise IllegalMoveError(refusal(state, chosen)) from None
    step = menu.step
    question = step.kind.question
    assert question is not None
    state.moves_made[step.seat] += 1
    if not question.lasting:
        state.steps.pop()
        if question.lends_cards:
            add_to_hand(state, step.seat, step.cards)
    if actor is None:
        question.answer(state, step, chosen)
    else:
        actor.act(state, step.seat, chosen)


def refusal(state: State, chosen: object) -> Text:
    """Say why a move or a text is not on offer, in the words of the rule that withheld it."""
    menu = open_menu(state, explaining=True)
    if menu is None:
        return NO_QUESTION
    refused = [option for option in menu.refusals if option not in menu.offers]
    verb = chosen.verb if isinstance(chosen, Move) else "".join(str(chosen).split()[:1])
    known = match_option(chosen, refused) or match_option(verb, list(menu.refusals))
    if known is None or known in menu.offers:
        return Text("{move} is not among the moves on offer.", move=quoted(str(chosen)))
    return menu.refusals[known.listed].reason


def _with_skip(menu: Menu) -> Menu:
    menu.offers[DONE] = _Skip(menu.step)
    return menu
