"""Steps: what is pending, as a stack of small records that a save can hold."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, Literal

from mypy_extensions import mypyc_attr

from citadels.common.read_only import make_read_only
from citadels.engine.cards import Card
from citadels.engine.menu import Menu
from citadels.engine.moves import MAX_SEATS, NO, YES, Move

if TYPE_CHECKING:
    from citadels.engine.state import State

# Where in the stack a kind of step may stand. The bottom step is always a "flow" step.
Placement = Literal[
    "flow",
    "draft",  # During the selection.
    "after_draft",  # Between the last pick and the first call.
    "before_turn",  # After a call, with no turn open beneath it.
    "turn",  # The open turn itself.
    "in_turn",  # Above the open turn.
    "after_call",  # After a call, with or without an open turn.
    "after_round",
]

STEP_KINDS: Final[dict[str, StepKind]] = {}


@dataclass(slots=True, init=False)
class Step:
    """One pending thing. It never changes; what its fields mean is up to its kind."""

    kind: StepKind
    seat: int  # Who is asked, or acts.
    other: int
    number: int
    cards: tuple[Card, ...]  # Cards that are here and nowhere else, until it is done.
    flag: bool

    # Written out, since a generated one would not be compiled.
    def __init__(
        self,
        kind: StepKind,
        seat: int = -1,
        other: int = -1,
        number: int = 0,
        cards: tuple[Card, ...] = (),
        flag: bool = False,
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.other = other
        self.number = number
        self.cards = cards
        self.flag = flag

    def __reduce__(self) -> tuple[object, ...]:
        return Step, (self.kind, self.seat, self.other, self.number, self.cards, self.flag)


@mypyc_attr(allow_interpreted_subclasses=True)
class StepKind:
    """Something that happens by itself. Each kind is one stateless object, saved by its name."""

    def __init__(
        self, name: str, placement: Placement, *, pauses: bool = False, secret: bool = False
    ) -> None:
        self.name = name
        self.placement = placement
        self.pauses = pauses  # The console waits for `t` before it.
        self.question: Question | None = self if isinstance(self, Question) else None
        self.asks = self.question is not None
        self.secret = secret  # Only the step's own seat may see its cards.
        STEP_KINDS[name] = self

    def run(self, state: State, step: Step) -> None:
        """Carry out the step, which has just left the stack."""
        raise NotImplementedError

    def fits(self, state: State, step: Step) -> bool:
        """Tell whether a step read from a file makes sense. Its seats are known to exist."""
        return not step.cards

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __deepcopy__(self, memo: object) -> StepKind:
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _kind_named, (self.name,)


def _kind_named(name: str) -> StepKind:
    return STEP_KINDS[name]


@mypyc_attr(allow_interpreted_subclasses=True)
class Question(StepKind):
    """A step that waits for its seat to choose a move."""

    def __init__(
        self,
        name: str,
        placement: Placement = "in_turn",
        *,
        secret: bool = False,
        follow_up: bool = False,
        lasting: bool = False,
        lends_cards: bool = False,
    ) -> None:
        super().__init__(name, placement, secret=secret)
        self.follow_up = follow_up  # It goes on with the seat's last move: one line may hold both.
        self.lasting = lasting  # It stays on the stack after an answer.
        self.lends_cards = lends_cards  # Its cards go back to the hand before the answer acts.

    def text(self, state: State, step: Step) -> str:
        """Word the question. {other} stands for that player's name."""
        raise NotImplementedError

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        """Put the legal answers on the menu, and change nothing."""
        raise NotImplementedError

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        """Carry out one of this kind's own answers."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class YesOrNo(Question):
    """A question whose answers are `YES` and `NO`."""

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        menu.add(YES)
        menu.add(NO)


def steps_by_seat(kind: StepKind) -> tuple[Step, ...]:
    """Make a kind's step for each seat, to be looked up by seat."""
    return tuple([Step(kind, seat) for seat in range(MAX_SEATS)])


def involves_another(step: Step) -> bool:
    """Tell whether the step's `other` is a second seat."""
    return step.other >= 0 and step.other != step.seat


make_read_only(Step, StepKind)
