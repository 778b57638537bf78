"""What has been told of a game, and who may read what. A save keeps the latest lines."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final, NamedTuple

LINES_SAVED: Final = 500


class Line(NamedTuple):
    """A sentence for everyone. The seats in `knowers` read `secret` in its place."""

    text: str
    secret: str = ""
    knowers: tuple[int, ...] = ()


def read_by(lines: Iterable[Line], seat: int | None) -> list[str]:
    """Give lines as a seat reads them. None is an onlooker."""
    return [line.secret if seat in line.knowers else line.text for line in lines]


def to_log(lines: Sequence[Line]) -> list[Any]:
    """Make the `log` of a save."""
    return [
        {"text": text, "secret": secret, "players": [seat + 1 for seat in knowers]}
        if knowers
        else text
        for text, secret, knowers in lines[-LINES_SAVED:]
    ]


def from_log(log: Iterable[str | Mapping[str, Any]]) -> list[Line]:
    """Read the `log` of a save that fits the schema."""
    return [
        Line(each)
        if isinstance(each, str)
        else Line(each["text"], each["secret"], tuple(int(n) - 1 for n in each["players"]))
        for each in log
    ]
