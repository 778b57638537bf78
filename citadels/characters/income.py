"""What the characters that have an income or a bonus have in common."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from citadels.engine.abilities import CharacterAbility, Verb
from citadels.engine.cities import income_of
from citadels.engine.labels import Label
from citadels.engine.moves import EMPTY_DECK, Menu, Move, move, shared_text
from citadels.engine.state import State
from citadels.engine.transfers import add_gold, draw_cards, gain_gold

INCOME: Final = move("income")
BONUS: Final = move("bonus")
# Unlike gold, cards that are not asked for are lost.
INCOME_IN_CARDS: Final = Verb("income", kind="gift", automatic=True)
COMES_ANYWAY: Final = "Comes anyway as your turn ends"
_COLLECT: Final = "Collect from your {color} districts"
# By whether it pays gold, and whether it pays cards.
_INCOME_LABELS: Final = {
    (False, False): Label(_COLLECT),
    (True, False): Label(
        "Collect {gold} gold from your {color} districts", _COLLECT, note=COMES_ANYWAY
    ),
    (False, True): Label("Collect {card_count} from your {color} districts", _COLLECT),
    (True, True): Label(
        "Collect {gold} gold and {card_count} from your {color} districts", _COLLECT
    ),
}


@mypyc_attr(native_class=False)
class Earner(CharacterAbility):
    """A character with income for a colour, or a bonus in gold, or both.

    Where the edition makes gold automatic, it comes at the start of the turn. Elsewhere the
    player chooses the moment, and gold still unclaimed comes at the end.
    """

    verbs: ClassVar[tuple[Verb, ...]] = (Verb("income", automatic=True), Verb("bonus"))
    paid_in_cards: ClassVar[bool] = False

    def bonus(self, state: State, seat: int) -> int:
        """Give the gold that this character gains besides income."""
        return 0

    def income(self, state: State, seat: int) -> int:
        """Count the districts that would pay now."""
        color = self.income_color
        return 0 if color is None else income_of(state.cities[seat], color)

    def on_turn_start(self, state: State, seat: int) -> None:
        if state.rules.edition.automatic_income:
            self._collect_gold(state, seat)

    def on_turn_end(self, state: State, seat: int) -> None:
        self._collect_gold(state, seat)

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        used = state.used
        if "income" in used and "bonus" in used and not menu.explaining:
            return
        if self.income_color is not None:
            if "income" in used:
                menu.withhold(INCOME, "You have had this turn's income.")
            elif self.paid_in_cards and not state.deck:
                menu.withhold(INCOME, EMPTY_DECK)
            elif self.income(state, seat):
                menu.add(INCOME)
            elif menu.explaining:
                color = str(self.income_color)
                menu.withhold(INCOME, shared_text("You have no {color} district.", color=color))
        if "bonus" not in used and self.bonus(state, seat):
            menu.add(BONUS)

    def earnings(self, state: State, seat: int, option: Move) -> tuple[int, int] | None:
        if option.verb == "bonus":
            return self.bonus(state, seat), 0
        count = self.income(state, seat)
        cards = count if self.paid_in_cards else option.amount
        return (count - cards, cards) if option.verb == "income" else None

    def label(self, state: State, seat: int, option: Move) -> Label:
        earned = self.earnings(state, seat, option)
        if earned is None:
            return super().label(state, seat, option)
        gold, cards = earned[0], min(earned[1], len(state.deck))
        if option.verb == "bonus":
            return Label("Collect the {source}'s {gold} extra gold", gold=gold, note=COMES_ANYWAY)
        label = _INCOME_LABELS[gold > 0, cards > 0]
        return label._replace(gold=gold, card_count=cards, color=str(self.income_color))

    def act(self, state: State, seat: int, chosen: Move) -> None:
        if chosen.verb == "bonus":
            self._take_bonus(state, seat)
        else:
            count = self.income(state, seat)
            self._take_income(state, seat, count, count if self.paid_in_cards else chosen.amount)

    def _collect_gold(self, state: State, seat: int) -> None:
        if "income" not in state.used and not self.paid_in_cards:
            self._take_income(state, seat, self.income(state, seat), 0)
        if "bonus" not in state.used:
            self._take_bonus(state, seat)

    def _take_income(self, state: State, seat: int, count: int, cards: int) -> None:
        state.used += ("income",)
        if count > cards:
            add_gold(state, seat, count - cards)
            if state.log is not None:
                color = str(self.income_color)
                state.tell("income", seat, number=count - cards, cause=self.name, text=color)
        if cards:
            draw_cards(state, seat, cards, self.name)

    def _take_bonus(self, state: State, seat: int) -> None:
        state.used += ("bonus",)
        bonus = self.bonus(state, seat)
        if bonus:
            gain_gold(state, seat, bonus, self.name)
