"""Steps: what is pending, as a stack of small records that a save can hold."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final, Literal

from mypy_extensions import mypyc_attr

from citadels.common.read_only import make_constant, skip_checks_in_init
from citadels.common.wording import Text
from citadels.engine.cards import Card
from citadels.engine.labels import Label
from citadels.engine.moves import MAX_SEATS, NOBODY, Menu, Move, shared_text

if TYPE_CHECKING:
    from citadels.engine.abilities import Ability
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
    """One pending thing. It never changes. Its kind says what `number` and `flag` mean."""

    kind: StepKind
    seat: int  # Who is asked, or acts.
    other: int  # The other seat that it concerns.
    cards: tuple[Card, ...]  # Cards that are here and nowhere else, until it is done.
    number: int
    flag: bool

    def __init__(
        self,
        kind: StepKind,
        seat: int = NOBODY,
        other: int = NOBODY,
        cards: tuple[Card, ...] = (),
        number: int = 0,
        flag: bool = False,
    ) -> None:
        self.kind = kind
        self.seat = seat
        self.other = other
        self.cards = cards
        self.number = number
        self.flag = flag

    def with_cards(self, cards: tuple[Card, ...]) -> Step:
        """Make the same step with other cards."""
        return Step(self.kind, self.seat, self.other, cards, self.number, self.flag)

    def __reduce__(self) -> tuple[object, ...]:
        return Step, (self.kind, self.seat, self.other, self.cards, self.number, self.flag)


@mypyc_attr(allow_interpreted_subclasses=True)
class StepKind:
    """Something that happens by itself. Each kind is one stateless object, saved by its name."""

    def __init__(
        self,
        name: str,
        placement: Placement,
        *,
        pauses: bool = False,
        secret: bool = False,
        any_order: bool = False,
    ) -> None:
        self.name = name
        self.placement = placement
        self.pauses = pauses  # A table stops before it, for people to read on.
        self.question: Question | None = self if isinstance(self, Question) else None
        self.asks = self.question is not None
        self.secret = secret  # Only the step's own seat may see its cards.
        # It fits whatever happens first, and however many like it are pending.
        self.any_order = any_order
        STEP_KINDS[name] = self

    def run(self, state: State, step: Step) -> None:
        """Carry out the step, which has just left the stack."""
        raise NotImplementedError

    def fits(self, state: State, step: Step) -> bool:
        """Tell whether a step read from a file makes sense. Its seats are known to exist."""
        return not step.cards

    def may_wait_for(self, above: StepKind) -> bool:
        """Tell whether this step will still fit once a step of another kind is done."""
        return False

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _kind_named, (self.name,)


def _kind_named(name: str) -> StepKind:
    return STEP_KINDS[name]


@mypyc_attr(allow_interpreted_subclasses=True)
class Question(StepKind):
    """A step that waits for its seat to choose a move.

    A question with fixed `answers` needs no class of its own. As an attribute of a card's class,
    it hands each answer to that card's `on_answer`.
    """

    def __init__(
        self,
        name: str,
        wording: str = "",
        placement: Placement = "in_turn",
        *,
        answers: tuple[Move, ...] = (),
        labels: dict[str, Label] | None = None,
        usual: Move | None = None,
        queues: bool = False,
        secret: bool = False,
        follow_up: bool = False,
        lasting: bool = False,
        lends_cards: bool = False,
        any_order: bool = False,
    ) -> None:
        super().__init__(name, placement, secret=secret, any_order=any_order)
        self.wording = wording  # {other} and {cards} stand for those of the step.
        self.answers = answers
        self._labels = labels or {}  # By verb.
        self.usual = usual  # What a bot answers, if it has no opinion of its own.
        self.queues = queues  # Several may be pending at once, such as one for each opponent.
        self.follow_up = follow_up  # It goes on with the seat's last move.
        self.lasting = lasting  # It stays on the stack after an answer.
        self.lends_cards = lends_cards  # Its cards go back to the hand before the answer acts.
        self._asker: Ability | None = None

    def set_asker(self, asker: Ability) -> None:
        """Let a card take the answers."""
        self._asker = asker

    def text(self, state: State, step: Step) -> Text:
        """Word the question. The front end fills in {other} and {cards}, so they stay open here."""
        return shared_text(self.wording)

    def prompt(self, state: State, step: Step) -> Text:
        """Word it for a page, whose buttons show the answers, unless `text` will do there."""
        return shared_text("")

    def label(self, state: State, step: Step, option: Move) -> Label | None:
        """Say what an answer does, unless that is for the card that declares its verb."""
        return self._labels.get(option.verb)

    def subject(self, state: State, step: Step) -> tuple[Card, ...]:
        """Give the cards that the question is about."""
        return step.cards

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        """Put the legal answers on the menu, and change nothing."""
        for answer in self.answers:
            menu.add(answer)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        """Carry out one of this kind's own answers."""
        assert self._asker is not None
        self._asker.on_answer(state, step, chosen)

    def fits(self, state: State, step: Step) -> bool:
        return self._asker is not None and self._asker.may_ask(state, step)

    def may_wait_for(self, above: StepKind) -> bool:
        return self.queues and above is self


def steps_by_seat(kind: StepKind) -> tuple[Step, ...]:
    """Make a kind's step for each seat, to be looked up by seat."""
    return tuple([Step(kind, seat) for seat in range(MAX_SEATS)])


def involves_another(step: Step) -> bool:
    """Tell whether the step's `other` is a second seat."""
    return step.other != NOBODY and step.other != step.seat


def in_own_turn(state: State, step: Step, cards: int = 0) -> bool:
    """Tell whether a step is for the seat whose turn it is, and holds just so many cards."""
    return step.seat == state.turn_seat and len(step.cards) == cards


make_constant(Step, StepKind)
skip_checks_in_init(Step)
