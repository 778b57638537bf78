"""The words of a typed move, read one argument at a time."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Final, TypeVar

from citadels.catalog.decks import name_key
from citadels.common.errors import InputError
from citadels.common.table import Names
from citadels.common.text import AmbiguousNameError, quoted
from citadels.common.wording import series

T = TypeVar("T")

_MOST_WORDS_IN_A_NAME: Final = 40


def whole_number(word: str) -> int | None:
    """Read a word of digits, in any script."""
    return int(word) if re.fullmatch(r"\d{1,9}", word) else None


def decision_number(typed: str) -> int:
    """Read what follows `retry`."""
    if (number := whole_number(typed)) is None:
        raise InputError("Say which decision of the review to go back to, as in: retry 1")
    return number


def _key(name: str) -> str:
    """Make the key of a name as it may be typed: without its commas, apostrophes or accents."""
    plain = unicodedata.normalize("NFD", name_key(name.replace(",", "")))
    return re.sub("['\u0300-\u036f]", "", plain)


class Arguments:
    """What is left of a line. Commas count as spaces."""

    def __init__(self, line: str) -> None:
        self._words = line.replace(",", " ").split()

    def __len__(self) -> int:
        return len(self._words)

    def __str__(self) -> str:
        return " ".join(self._words)

    @property
    def first(self) -> str:
        """The next word in lower case, or nothing."""
        return self._words[0].casefold() if self._words else ""

    def skip(self, *words: str) -> bool:
        """Pass over the next word if it is one of these, and say whether it was."""
        if self.first not in words:
            return False
        del self._words[:1]
        return True

    def number(self) -> int | None:
        """Take a number, if one comes next."""
        number = whole_number(self.first)
        if number is not None:
            del self._words[0]
        return number

    def seat(self, names: Names) -> int:
        """Take a player's number or name."""
        for count, phrase in self._phrases():
            if (seat := names.find(phrase)) is not None:
                del self._words[:count]
                return seat
        raise InputError(
            "There is no player {typed}. Give a number from 1 to {last}.",
            typed=quoted(self.first),
            last=names.seats,
        )

    def name(
        self, things: Mapping[str, T], likely: Sequence[T] = (), *, whole: bool = False
    ) -> T | None:
        """Take the longest run of words that names a thing or, unless `whole`, starts its name.

        A start that fits several things means the one that is `likely`, if just one is.
        """
        keys = {_key(name): name for name in reversed(list(things))}
        exact = {name_key(name): name for name in reversed(list(things))}
        for count, phrase in self._phrases():
            key = _key(phrase)
            if name_key(phrase) in exact:
                found = [exact[name_key(phrase)]]
            elif key in keys:
                found = [keys[key]]
            elif whole or not key:
                continue
            else:
                found = [name for full, name in reversed(keys.items()) if full.startswith(key)]
                found = [name for name in found if things[name] in likely] or found
            if any(things[name] != things[found[0]] for name in found):
                raise AmbiguousNameError(
                    "{typed} could be {names}.", typed=quoted(phrase), names=series(found[:8], "or")
                )
            if found:
                del self._words[:count]
                return things[found[0]]
        return None

    def _phrases(self) -> Iterator[tuple[int, str]]:
        for count in range(min(len(self._words), _MOST_WORDS_IN_A_NAME), 0, -1):
            yield count, " ".join(self._words[:count])
