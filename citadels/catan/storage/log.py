"""The log, as a save and a server's store keep it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Final

from citadels.catan.presenting.narration import LogLine

LINES_SAVED: Final = 500


def to_log(lines: Sequence[LogLine]) -> list[Any]:
    """Make the `log` of a save."""
    return [
        {"text": text, "secret": secret, "players": [seat + 1 for seat in knowers]}
        if knowers
        else text
        for text, secret, knowers, _ in lines[-LINES_SAVED:]
    ]


def from_log(log: Iterable[str | Mapping[str, Any]]) -> list[LogLine]:
    """Read the `log` of a save that fits the schema."""
    return [
        LogLine(each)
        if isinstance(each, str)
        else LogLine(each["text"], each["secret"], tuple(int(n) - 1 for n in each["players"]))
        for each in log
    ]


def write_entry(line: LogLine) -> list[Any]:
    """Write one entry for a server's store."""
    return [line.text, line.secret, line.knowers, list(line.briefs.items())]


def read_entry(record: list[Any]) -> LogLine:
    """Read one entry of a server's store."""
    text, secret, knowers, briefs = record
    return LogLine(text, secret, tuple(knowers), dict(briefs))
