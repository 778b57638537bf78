"""Districts that put a question to their owner when their moment comes."""

from typing import Final

from citadels.engine.abilities import Ability, Verb, ability
from citadels.engine.cards import District
from citadels.engine.cities import change_district
from citadels.engine.draft import swap_characters
from citadels.engine.moves import NO, YES_OR_NO, Menu, Move, move
from citadels.engine.state import State
from citadels.engine.steps import Question, Step
from citadels.engine.turns import search_deck

_RUNG_GOAL: Final = 7


@ability("Lighthouse")
class Lighthouse(Ability):
    """Lets its builder search the deck."""

    def on_built(self, state: State, seat: int) -> None:
        search_deck(state, seat, len(state.deck), self.name, optional=True)


@ability("Bell Tower")
class BellTower(Ability):
    """Lets its builder bring the end nearer."""

    ring = Question(
        "ring",
        f"Ring the Bell Tower, so that {_RUNG_GOAL} districts complete a city?",
        answers=YES_OR_NO,
    )

    def on_built(self, state: State, seat: int) -> None:
        if state.goal > _RUNG_GOAL:
            state.steps.append(Step(self.ring, seat))

    def completion_goal(self, district: District, goal: int) -> int:
        return min(goal, _RUNG_GOAL) if district.active else goal

    def on_answer(self, state: State, step: Step, chosen: Move) -> None:
        rings = chosen.verb == "yes"
        text = "{seat} rang the Bell Tower." if rings else "{seat} did not ring the Bell Tower."
        state.note(text, step.seat, cause=self.name)
        if rings:
            districts = state.cities[step.seat].districts
            rung = districts[-1]._replace(active=True)
            change_district(state, step.seat, len(districts) - 1, rung)

    def may_ask(self, state: State, step: Step) -> bool:
        cards = state.cities[step.seat].cards
        return not step.cards and bool(cards) and cards[-1].ability is self


@ability("Theater")
class Theater(Ability):
    """Lets its owner swap characters, blind."""

    verbs = (Verb("theater", "player"),)

    def on_draft_end(self, state: State, seat: int) -> None:
        state.steps.append(Step(_SWAP_CHARACTERS, seat))


class _SwapCharacters(Question):
    def offer(self, state: State, step: Step, menu: Menu) -> None:
        held = state.ranks_of(step.seat)
        for other in state.rules.opponents[step.seat]:
            for rank in held if len(held) > 1 else (0,):
                menu.add(move("theater", other, rank))
        menu.withhold(move("theater"), "Name another player, and a character that you hold.")
        menu.add(NO)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        if chosen.verb == "no":
            state.note("{seat} did not use the Theater.", step.seat)
        else:
            given = chosen.rank or state.ranks_of(step.seat)[0]
            swap_characters(state, step.seat, given, chosen.seat, "Theater")

    def fits(self, state: State, step: Step) -> bool:
        powers = state.cities[step.seat].powers
        return not step.cards and any(isinstance(power, Theater) for power in powers)


_SWAP_CHARACTERS: Final = _SwapCharacters(
    "swap characters",
    "Theater: swap characters with another player, unseen?",
    "after_draft",
    queues=True,
)
