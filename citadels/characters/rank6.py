"""Rank 6: the Merchant, the Alchemist and the Trader."""

from citadels.characters.income import Earner
from citadels.engine.abilities import CharacterAbility, character
from citadels.engine.cards import Color
from citadels.engine.state import State
from citadels.engine.transfers import gain_gold


@character("Merchant")
class Merchant(Earner):
    """Gains 1 extra gold."""

    rank = 6
    summary = "Gain 1 extra gold; green districts pay gold"
    text = "Gain 1 extra gold. Your green (trade) districts pay 1 gold each."
    income_color = Color.GREEN

    def bonus(self, state: State, seat: int) -> int:
        return 1


@character("Alchemist")
class Alchemist(CharacterAbility):
    """Gets back the gold paid for builds."""

    rank = 6
    summary = "Get back the gold that you pay to build"
    text = "When your turn ends, you get back all the gold that you paid to build districts."

    def after_turn(self, state: State, seat: int) -> None:
        gain_gold(state, seat, state.spent, self.name)


@character("Trader")
class Trader(Earner):
    """Builds green districts without limit."""

    rank = 6
    summary = "Build green without limit; green pays gold"
    text = (
        "Your green (trade) districts pay 1 gold each. Green districts do not count against your "
        "building limit."
    )
    income_color = Color.GREEN
    unlimited_color = Color.GREEN
