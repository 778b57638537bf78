"""Reading a command line, and checking the options that both games have."""

from __future__ import annotations

import argparse
from collections.abc import Mapping, Sequence
from typing import NoReturn

from citadels.common.errors import InputError
from citadels.common.text import listed, plural, safe


class Parser(argparse.ArgumentParser):
    """A parser whose refusals cannot act on a terminal, whatever was typed."""

    def error(self, message: str) -> NoReturn:
        super().error(safe(message))


def refuse_with_save(opener: str, given: Mapping[str, object]) -> None:
    """Refuse the options of a new game, if any has a value, beside `--load` or `--continue`."""
    clashing = [name for name, value in given.items() if value is not None and value is not False]
    if clashing:
        raise InputError(f"{listed(clashing)} cannot go with {opener}: the save settles that.")


def spread_bots(names: Sequence[str], seats: int) -> list[str]:
    """Give a bot for each computer seat, from `--bots`: one for all, or one a seat."""
    if len(names) not in (1, seats):
        raise InputError(
            f"--bots names {len(names)} bots, but the game has {plural(seats, 'computer seat')}."
        )
    return list(names) if len(names) == seats else [names[0]] * seats
