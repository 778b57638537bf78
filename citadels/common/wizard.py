"""A guided set-up as data: what is asked, and what each answer means on the command line."""

from collections.abc import Callable, Mapping, Sequence
from typing import Final, NamedTuple

from citadels.common.errors import InputError


class WizardAnswer(NamedTuple):
    """One way to answer."""

    value: str
    note: str = ""
    options: tuple[str, ...] = ()


class WizardStep(NamedTuple):
    """One question. Without `answers` it takes any text, which goes after `option`."""

    name: str
    question: str
    answers: tuple[WizardAnswer, ...] = ()
    usual: str = ""
    option: str = ""
    check: Callable[[str], object] = str  # Raises `InputError` for a text that will not do.

    def offered(self, chosen: Mapping[str, str]) -> str:
        """Give the answer to start from: an earlier one, if it still fits."""
        earlier = chosen.get(self.name, self.usual)
        fits = not self.answers or earlier in [answer.value for answer in self.answers]
        return earlier if fits else self.usual


_PLACE: Final = WizardStep(
    "place",
    "Where do you play?",
    (
        WizardAnswer("here", "at this keyboard"),
        WizardAnswer("host", "at a table that friends join from their own screens", ("host",)),
        WizardAnswer("join", "at a friend's table", ("join",)),
    ),
    "here",
)
_LINK: Final = WizardStep("link", "What is the table's link?")
_NAME: Final = WizardStep("names", "What is your name?", option="--name=")

# Gives the steps, of which the later ones may depend on what was chosen for the earlier.
Wizard = Callable[[Mapping[str, str]], Sequence[WizardStep]]


def with_places(wizard: Wizard) -> Wizard:
    """Put a game's questions after the one of where it is played, which may spare some."""

    def steps(chosen: Mapping[str, str]) -> list[WizardStep]:
        place = _PLACE.offered(chosen)
        if place == "here":
            return [_PLACE, *wizard(chosen)]
        settled_by_guests = ("people", "names", "pace")
        own = [step for step in wizard(chosen) if step.name not in settled_by_guests]
        return [_PLACE, *(own if place == "host" else [_LINK]), _NAME]

    return steps


def options_chosen(wizard: Wizard, chosen: Mapping[str, str]) -> list[str]:
    """Write a set-up as a command line."""
    options: list[str] = []
    for step in wizard(chosen):
        value = step.offered(chosen)
        options += [f"{step.option}{value}"] if not step.answers and value else []
        options += [word for each in step.answers if each.value == value for word in each.options]
    return options


def ask_through(
    wizard: Wizard,
    chosen: dict[str, str],
    choose: Callable[[WizardStep, str], str | None],
    refuse: Callable[[str], None],
) -> list[str] | None:
    """Put each question, noting the answers in `chosen`, and give the options that they mean.

    `choose` gives None to go back, and going back from the first question gives up.
    """
    at = 0
    while 0 <= at < len(steps := wizard(chosen)):
        answer = choose(steps[at], steps[at].offered(chosen))
        if answer is None:
            at -= 1
            continue
        try:
            steps[at].check(answer)
        except InputError as error:
            refuse(str(error))
        else:
            chosen[steps[at].name] = answer
            at += 1
    return None if at < 0 else options_chosen(wizard, chosen)
