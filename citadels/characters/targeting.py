"""What the characters that name or mark other characters have in common."""

from typing import ClassVar, Final, NamedTuple

from mypy_extensions import mypyc_attr

from citadels.common.wording import Text, series
from citadels.engine.abilities import CharacterAbility
from citadels.engine.labels import Label
from citadels.engine.moves import NONE, Menu, Move, move, moves_by_rank, shared_text
from citadels.engine.state import Mark, State, change_mark, lay_mark, mark_on, marks_of
from citadels.engine.steps import Question, Step, StepKind, in_own_turn
from citadels.engine.turns import GATHER, KEEP


@mypyc_attr(native_class=False)
class Targeter(CharacterAbility):
    """A character that aims at characters of higher rank."""

    def refusal(self, state: State, rank: int) -> Text | None:
        """Give the reason, if there is one, why `rank` cannot be aimed at."""
        return None

    def offer_targets(self, state: State, menu: Menu) -> None:
        """Offer each character that can be aimed at."""
        options = moves_by_rank(self.verb)
        for rank in range(self.rank + 1, state.rules.top_rank + 1):
            refusal = self.refusal(state, rank)
            if refusal is not None:
                menu.withhold(options[rank], refusal)
            else:
                menu.add(options[rank])
        if menu.explaining:
            reason = shared_text(
                "The {character} names a character from {first} to {last}.",
                character=self.name,
                first=self.rank + 1,
                last=state.rules.top_rank,
            )
            menu.withhold(move(self.verb), reason)


@mypyc_attr(native_class=False)
class SingleTargeter(Targeter):
    """A character that is asked to name one other."""

    event_text: ClassVar[str] = ""  # The `text` of its "target" event. Saves hold it.
    question: ClassVar[str] = ""
    prompt: ClassVar[str] = ""  # For a page, if `question` does not say what is at stake.
    declining: ClassVar[str] = ""  # The label of naming no one, if it may.

    def on_turn_start(self, state: State, seat: int) -> None:
        state.steps.append(Step(TARGET, seat))

    def aim(self, state: State, seat: int, rank: int) -> None:
        """Carry out the naming of `rank`."""
        lay_mark(state, Mark(rank, self.rank, seat))


class BluffTemplates(NamedTuple):
    """The sentences about one `BluffMarker`'s marks."""

    which_next: str
    which_real: str
    marked_twice: str
    not_marked: str
    all_laid: str  # A note, with the marked {characters}.
    real_chosen: str  # A secret note.


@mypyc_attr(native_class=False)
class BluffMarker(Targeter):
    """A character that marks several others, and then says in secret which mark is real."""

    hides_real_mark = True
    templates: ClassVar[BluffTemplates]

    def refusal(self, state: State, rank: int) -> Text | None:
        return shared_text(self.templates.marked_twice) if mark_on(state, self.rank, rank) else None

    def offer(self, state: State, seat: int, menu: Menu) -> None:
        if self.unused(state, menu, self.verb):
            self.offer_targets(state, menu)

    def act(self, state: State, seat: int, chosen: Move) -> None:
        lay_mark(state, Mark(chosen.rank, self.rank, seat, real=False))
        marks = marks_of(state, self.rank)
        if len(marks) == 1:
            state.use(self.verb)
        if len(marks) < self.marks_laid:
            state.steps.append(Step(NEXT_MARK, seat))
            return
        if state.log is not None:
            # An event has room for one rank only, so the names are stored in the note's text.
            names = [state.rules.cast[mark.rank].name for mark in marks]
            characters = series([Text("the {character}", character=name) for name in names])
            text = Text(self.templates.all_laid, characters=characters)
            state.note(str(text), seat, cause=self.name)
        state.steps.append(Step(REAL_MARK, seat))


def _single_targeter(state: State) -> SingleTargeter:
    called = state.rules.cast[state.called]
    assert isinstance(called, SingleTargeter)
    return called


def _bluffer(state: State) -> BluffMarker:
    called = state.rules.cast[state.called]
    assert isinstance(called, BluffMarker)
    return called


class _Target(Question):
    def text(self, state: State, step: Step) -> Text:
        return shared_text(_single_targeter(state).question)

    def prompt(self, state: State, step: Step) -> Text:
        return shared_text(_single_targeter(state).prompt)

    def label(self, state: State, step: Step, option: Move) -> Label | None:
        return Label(_single_targeter(state).declining or "Name no one") if option is NONE else None

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        asker = _single_targeter(state)
        asker.offer_targets(state, menu)
        if asker.declining:
            menu.add(NONE)
        elif menu.explaining:
            reason = shared_text("The {character} must name a character.", character=asker.name)
            menu.withhold(NONE, reason)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        asker = _single_targeter(state)
        state.tell("target", step.seat, rank=chosen.rank, cause=asker.name, text=asker.event_text)
        if chosen.rank:
            asker.aim(state, step.seat, chosen.rank)

    def fits(self, state: State, step: Step) -> bool:
        naming = isinstance(state.rules.cast[state.called], SingleTargeter)
        return naming and in_own_turn(state, step) and not marks_of(state, state.called)

    def may_wait_for(self, above: StepKind) -> bool:
        return above in (GATHER, KEEP)


class _NextMark(Question):
    def text(self, state: State, step: Step) -> Text:
        return shared_text(_bluffer(state).templates.which_next)

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        menu.source = _bluffer(state)
        _bluffer(state).offer_targets(state, menu)

    def fits(self, state: State, step: Step) -> bool:
        return _is_bluffing(state, step) and _marks_to_lay(state) > 0


class _RealMark(Question):
    def text(self, state: State, step: Step) -> Text:
        return shared_text(_bluffer(state).templates.which_real)

    def offer(self, state: State, step: Step, menu: Menu) -> None:
        for mark in marks_of(state, state.called):
            menu.add(move("real", rank=mark.rank))
        menu.withhold(move("real"), _bluffer(state).templates.not_marked)

    def answer(self, state: State, step: Step, chosen: Move) -> None:
        mark = mark_on(state, state.called, chosen.rank)
        assert mark is not None
        change_mark(state, mark, mark._replace(real=True))
        text = _bluffer(state).templates.real_chosen
        state.tell("secret_note", step.seat, rank=mark.rank, text=text, insiders=(step.seat,))

    def fits(self, state: State, step: Step) -> bool:
        return _is_bluffing(state, step) and _marks_to_lay(state) == 0


def _is_bluffing(state: State, step: Step) -> bool:
    real = {mark.real for mark in marks_of(state, state.called)}
    bluffs = isinstance(state.rules.cast[state.called], BluffMarker)
    return bluffs and in_own_turn(state, step) and real == {False}


def _marks_to_lay(state: State) -> int:
    return _bluffer(state).marks_laid - len(marks_of(state, state.called))


TARGET: Final = _Target("target", placement="after_call")
NEXT_MARK: Final = _NextMark("next mark", follow_up=True)
REAL_MARK: Final = _RealMark("real mark", follow_up=True)
