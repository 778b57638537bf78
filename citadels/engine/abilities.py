"""The hooks through which characters and districts change the game.

An ability is one stateless object. It overrides only the hooks that it needs, and keeps
whatever it must remember in the state. `seat` is always the player whose ability it is.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, Final, Literal

from citadels.common.read_only import make_read_only
from citadels.engine.cards import Card, City, Color, District
from citadels.engine.menu import Actor, Menu
from citadels.engine.moves import Move, move

if TYPE_CHECKING:
    from citadels.engine.building import Order
    from citadels.engine.scoring import Tally
    from citadels.engine.state import Mark, State

_BUILDING_HOOKS: Final = ("build_cost", "allows_duplicate", "forbids_building")


class Ability(Actor):
    """What a district does. A character has these hooks too, during its turn."""

    places: ClassVar[int] = 1  # How many places the district fills towards completion.
    outside_limit: ClassVar[bool] = False  # Building the district uses none of the turn's builds.
    pays_for: ClassVar[Literal["", "itself", "others"]] = ""  # See `offer_payment`.
    gifts: ClassVar[tuple[str, ...]] = ()  # Verbs whose moves are pure gain, and lost if not made.
    sacrifice: ClassVar[str] = ""  # What striking at a district costs besides gold.

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.hooks = _overridden_hooks(type(self))  # The engine need not call the others.
        self.bends_building = bool(
            self.pays_for or self.outside_limit or self.hooks.intersection(_BUILDING_HOOKS)
        )

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __deepcopy__(self, memo: object) -> Ability:
        return self

    # Offering an action

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        """Put moves on the menu of `seat`'s turn. `act` carries out the one chosen."""

    def unused(self, state: State, menu: Menu, verb: str) -> bool:
        """Tell whether `verb` is still to be used this turn; if not, say so on the menu."""
        if verb not in state.used:
            return True
        if menu.explaining:
            menu.withhold(
                move(verb), f"You have already used that ability of the {self.name} this turn."
            )
        return False

    def offer_payment(self, state: State, seat: int, order: Order) -> list[Move]:
        """List moves that pay for a build other than in gold, if `pays_for` is set."""
        return []

    def pay(self, state: State, seat: int, order: Order, chosen: Move) -> None:
        """Carry out one of `offer_payment`'s moves."""
        raise NotImplementedError

    # Changing a number

    def build_cost(self, card: Card, cost: int) -> int:
        """Change what the owner pays to build `card`."""
        return cost

    def allows_duplicate(self, city: City) -> bool:
        """Let the owner build a name that the city already has."""
        return False

    def forbids_building(self, city: City) -> str:
        """Give the reason, if there is one, why this district cannot be built in `city`."""
        return ""

    def gather_gold(self, amount: int) -> int:
        """Change how much gold the owner gathers."""
        return amount

    def gather_draw(self, count: int) -> int:
        """Change how many cards the owner draws when gathering."""
        return count

    def gather_keep(self, count: int, drawn: int) -> int:
        """Change how many of the drawn cards the owner keeps."""
        return count

    def extra_income(self, color: Color) -> int:
        """Add to the owner's income from districts of `color`."""
        return 0

    def resists_attack(self) -> bool:
        """Keep this district safe from characters that destroy or take districts."""
        return False

    def attack_surcharge(self, target: District) -> int:
        """Add to what such a character pays for `target`, in the owner's city."""
        return 0

    def completion_goal(self, district: District, goal: int) -> int:
        """Change how many districts complete any city."""
        return goal

    # Reacting

    def on_built(self, state: State, seat: int) -> None:
        """This district has just been built, and stands last in its city."""

    def on_draft_end(self, state: State, seat: int) -> None:
        """The last character has been picked."""

    def on_turn_lost(self, state: State, seat: int) -> None:
        """The owner has been revealed as the killed character."""

    def on_turn_end(self, state: State, seat: int) -> None:
        """The owner's turn is ending."""

    def on_crown_moved(self, state: State, seat: int) -> None:
        """The crown has gone to a different player."""

    def salvages(self, state: State, seat: int, attacker: int, card: Card) -> bool:
        """A character has destroyed `card`. Return True to take charge of where it goes."""
        return False

    # Scoring

    def points(self, tally: Tally, district: District) -> int:
        """Score points beyond the district's cost."""
        return 0

    def points_in_hand(self) -> int:
        """Score points while the card is still in hand."""
        return 0

    def takes_any_color(self, state: State, district: District) -> bool:
        """Let the district stand for whichever colour scores best."""
        return False


class Character(Ability):
    """A character. `seat` is whoever plays its turn, who need not be its holder."""

    rank: ClassVar[int] = 0
    text: ClassVar[str] = ""  # What it does, for a player to read.
    min_players: ClassVar[int] = 2
    build_limit: ClassVar[int] = 1
    income_color: ClassVar[Color | None] = None
    unlimited_color: ClassVar[Color | None] = None  # Builds of this colour are outside the limit.
    protects_city: ClassVar[bool] = False  # From characters that destroy or take districts.
    mark: ClassVar[str] = ""  # What its marks say of another character, as in "robbed".
    hides_real_mark: ClassVar[bool] = False  # Only their owner knows which mark is real.

    def replaces_turn(self, state: State, seat: int) -> bool:
        """The holder has been revealed. Return True to run something else than a usual turn."""
        return False

    def on_turn_start(self, state: State, seat: int) -> None:
        """The turn has begun."""

    def on_gathered(self, state: State, seat: int) -> None:
        """The gathering is over."""

    def forbids_ending(self, state: State, seat: int) -> str:
        """Give the reason, if there is one, why the turn cannot end yet."""
        return ""

    def after_turn(self, state: State, seat: int) -> None:
        """The turn has ended, and the districts have had their say."""

    def on_marked_reveal(self, state: State, mark: Mark, holder: int) -> bool:
        """A character that bears this one's mark is revealed. Return True to take its turn over."""
        return False

    def on_marked_build(self, state: State, mark: Mark, builder: int, order: Order) -> bool:
        """Such a character has paid for a build. Return True to take charge of the card."""
        return False

    def on_any_build(self, state: State, builder: int) -> None:
        """Someone has built, whether or not anyone holds this character."""

    def on_round_end(self, state: State) -> None:
        """The last rank has been called, whether or not anyone holds this character."""


def _overridden_hooks(cls: type[Ability]) -> frozenset[str]:
    own = [base for base in cls.__mro__ if base not in Character.__mro__]
    return frozenset([name for base in own for name in vars(base)])


make_read_only(Ability)
