"""Running a state."""

from citadels import Game
from citadels.engine.machine import NO_QUESTION, advance, apply, open_menu, refusal
from citadels.engine.moves import DONE, GOLD
from citadels.engine.steps import STEP_KINDS, Step


def test_a_question_without_an_answer_can_be_passed():
    """A debt in cards with an empty hand offers `done`, and the step's card is not lost."""
    state = Game.new(4, 1).state
    card, *rest = state.hands[0]
    state.hands[0] = ()
    state.deck.extend(rest)
    state.steps.append(Step(STEP_KINDS["repay"], 0, 1, (card,), number=1))
    menu = advance(state)
    assert list(menu.offers) == list(open_menu(state).offers) == [DONE]
    apply(state, menu, DONE)
    assert state.deck[-1] is card
    assert refusal(state, GOLD) == NO_QUESTION
