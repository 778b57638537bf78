"""Districts that bring in more gold or cards by themselves."""

from citadels.engine.abilities import Ability, ability
from citadels.engine.cards import Color
from citadels.engine.state import State
from citadels.engine.transfers import draw_cards, gain_gold
from citadels.engine.turns import gather_only


@ability("Gold Mine")
class GoldMine(Ability):
    """Makes gathering gold give 1 more."""

    def gather_gold(self, amount: int) -> int:
        return amount + 1


@ability("Observatory")
class Observatory(Ability):
    """Makes gathering cards draw 1 more."""

    def gather_draw(self, count: int) -> int:
        return count + 1


@ability("Library", "classic")
class Library(Ability):
    """Lets its owner keep 1 more of the gathered cards."""

    def gather_keep(self, count: int, drawn: int) -> int:
        return count + 1


@ability("Library", "2016")
class Library2016(Ability):
    """Lets its owner keep all the gathered cards."""

    def gather_keep(self, count: int, drawn: int) -> int:
        return drawn


@ability("School of Magic")
class SchoolOfMagic(Ability):
    """Pays income as any colour."""

    def extra_income(self, color: Color) -> int:
        return 1


@ability("Poor House")
class PoorHouse(Ability):
    """Gives 1 gold to an owner who ends a turn with none."""

    def on_turn_end(self, state: State, seat: int) -> None:
        if not state.gold[seat]:
            gain_gold(state, seat, 1, self.name)


@ability("Park")
class Park(Ability):
    """Gives 2 cards to an owner who ends a turn with none."""

    def on_turn_end(self, state: State, seat: int) -> None:
        if not state.hands[seat]:
            draw_cards(state, seat, 2, self.name)


@ability("Throne Room")
class ThroneRoom(Ability):
    """Gives 1 gold whenever the crown changes hands."""

    def on_crown_moved(self, state: State, seat: int) -> None:
        gain_gold(state, seat, 1, self.name)


@ability("Hospital")
class Hospital(Ability):
    """Lets a killed owner gather all the same."""

    def on_turn_lost(self, state: State, seat: int) -> None:
        state.note("The Hospital lets {seat} gather anyway.", seat, cause=self.name)
        gather_only(state, seat, state.called)
