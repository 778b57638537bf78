"""JSON as text: a strict parser with plain refusals, and a readable writer."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, Final

from citadels.common.errors import InputError
from citadels.common.files.reading import explained
from citadels.common.text import quoted
from citadels.common.wording import Text

MAX_DEPTH: Final = 50
MAX_DIGITS: Final = 100
MAX_CONTAINERS: Final = 500_000  # More than a save of 5 MB can have.

_WIDTH: Final = 100
_RECORD_WIDTH: Final = 240
_CONTAINERS: Final = (dict, list, tuple)
_STEPS: Final = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_NOT_STRUCTURE: Final = bytes(byte for byte in range(256) if byte not in b'"[]{}')

json_line = json.JSONEncoder(ensure_ascii=False, allow_nan=False, check_circular=False).encode


def parse_json(text: str, source: str) -> Any:
    """Parse the JSON of the file named `source`. A whole number such as `3.0` becomes an int."""
    with explained(source):
        depth, containers = measure_json(text)
        if depth > MAX_DEPTH:
            raise InputError("it is nested more than {most} levels deep", most=MAX_DEPTH)
        if containers > MAX_CONTAINERS:
            raise InputError("it holds more than {n} lists and objects", n=f"{MAX_CONTAINERS:,}")
        try:
            return json.loads(text, object_pairs_hook=_object, parse_int=_int, parse_float=_float)
        except json.JSONDecodeError as error:
            raise InputError(_syntax_error(error)) from None


def _syntax_error(error: json.JSONDecodeError) -> Text:
    place = Text("line {line}, column {column}", line=error.lineno, column=error.colno)
    if not error.doc[error.pos :].strip() or error.msg.startswith("Unterminated"):
        return Text("the file is cut off at {place}, or a closing bracket is missing", place=place)
    return Text(
        "the JSON has a syntax error at {place}: {why}. JSON has no comments and no comma "
        "before a closing bracket, and its text goes in straight double quotes",
        place=place,
        why=error.msg.removesuffix(" at"),  # json words this in English only.
    )


def measure_json(text: str) -> tuple[int, int]:
    """Give the depth and the number of containers, without the recursion or memory of parsing."""
    data = text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = data.translate(_STEPS, _NOT_STRUCTURE).replace(b'""', b"")
    steps = bytearray()
    for outside_strings in structure.split(b'"')[::2]:
        steps += outside_strings
    return max(accumulate(memoryview(steps).cast("b")), default=0), steps.count(1)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InputError("the key {key} is given twice in one object", key=quoted(key))
    return members


def _int(digits: str) -> int:
    return int(digits) if len(digits) < MAX_DIGITS else int(_within_limit(digits))


def _float(digits: str) -> int | float:
    number = float(_within_limit(digits))
    return int(number) if number.is_integer() else number


def _within_limit(digits: str) -> str:
    if abs(float(digits)) > 10.0**MAX_DIGITS:
        number = quoted(digits, 20)
        raise InputError("the number {n} has more than {most} digits", n=number, most=MAX_DIGITS)
    return digits


class Rows:
    """A list in a document for `render_json`, whose items `json_line` has already rendered."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.lines = list(lines)


def render_json(document: object) -> str:
    """Write JSON for people to read: objects indented, and a record or a short list on a line."""
    return _render(document, "") + "\n"


def _render(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, Rows):
        return _block("[]", value.lines, indent)
    if isinstance(value, dict):
        if indent and not any(isinstance(item, (*_CONTAINERS, Rows)) for item in value.values()):
            line = json_line(value)
            if len(line) <= _WIDTH:
                return line
        members = [f"{json_line(str(key))}: {_render(item, inner)}" for key, item in value.items()]
        return _block("{}", members, indent)
    if not isinstance(value, list | tuple):
        return json_line(value)
    items = [json_line(item) for item in value]
    if sum(map(len, items)) + 2 * len(items) <= _WIDTH - len(inner):
        return f"[{', '.join(items)}]"
    if not any(isinstance(item, _CONTAINERS) for item in value):
        return _block("[]", _filled(items, _WIDTH - len(inner)), indent)
    records = [
        line if len(line) <= _RECORD_WIDTH else _render(item, inner)
        for item, line in zip(value, items, strict=True)
    ]
    return _block("[]", records, indent)


def _filled(items: list[str], width: int) -> list[str]:
    lines = items[:1]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + len(", ,") <= width:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return lines


def _block(brackets: str, lines: list[str], indent: str) -> str:
    if not lines:
        return brackets
    body = f",\n{indent}  ".join(lines)
    return f"{brackets[0]}\n{indent}  {body}\n{indent}{brackets[1]}"
