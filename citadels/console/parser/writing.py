"""How each move of the open question is typed."""

from collections.abc import Sequence
from typing import Final

from citadels.common.wording import Text, sentences, series
from citadels.presenting.options import Offers
from citadels.presenting.updates import Option

# Verbs that are not typed as they are: a character's name is enough to pick it.
_TYPED_VERBS: Final = {"keep": "collect card", "build": "build", "pick": "", "set aside": ""}


class TypedOptions(Offers):
    """The options, with the lines that make them."""

    def verb_command(self, option: Option) -> str:
        """Write the start of a move's command: `action destroy`, `use smithy`, `build`."""
        if option.source:
            return f"{'action' if option.by_character else 'use'} {option.verb}"
        if option.verb in _TYPED_VERBS:
            return _TYPED_VERBS[option.verb]
        return option.verb if option.is_bare else f"action {option.verb}"

    def command(self, option: Option) -> str:
        """Write the line that makes a move."""
        return f"{self.verb_command(option)} {self.arguments(option)}".strip()

    def short_command(self, option: Option) -> str:
        """Write the line that makes a move, without the `action` that a question does not need."""
        command = self.command(option)
        return command if self.is_turn else command.removeprefix("action ")

    def whole_command(self, ids: Sequence[str]) -> str:
        """Write the line for a move and the further cards that it takes."""
        first, *further = [self.by_id[each] for each in ids]
        return ", ".join([self.short_command(first), *map(self.arguments, further)])

    def usage(self, verb: str) -> str:
        """Write a verb's only legal command, or else the pattern of them all."""
        options = self.offered(verb)
        if len(options) == 1:
            return self.command(options[0])
        last = options[-1]
        words = "|".join(dict.fromkeys(option.word for option in options if option.word))
        parts = (
            "" if last.seat is None else "<player>",
            "" if last.card is None else "<card>" if last.place is None else "<district>",
            "<character>" if last.rank else "",
            "<number>" if last.amount else "",
            last.word if last.amount else words,
        )
        pattern = " ".join(part for part in parts if part)
        if options[0].is_bare:
            pattern = f"[{pattern}]"
        return f"{self.verb_command(last)} {pattern}".strip()

    def usages(self) -> list[str]:
        """Write the usage of each verb on offer."""
        return [self.usage(verb) for verb in dict.fromkeys(o.verb for o in self.options)]

    def refusal(self, refused: Option) -> Text:
        """Word why a move is withheld, with what to type first if that is why."""
        first = [self.usage(verb) for verb in refused.first if self.offered(verb)]
        advice = Text("Type {commands}.", commands=series(first, "or"))
        return sentences(refused.refusal, advice) if first else refused.refusal
