"""Errors that name a field of a document, and checking a scenario against its JSON schema."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Final, Literal

from citadels.common.errors import InputError
from citadels.common.files.reading import file_label, resource_path
from citadels.common.text import did_you_mean, listed, quoted, safe

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_TYPES: Final = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "number": "a number",
    "object": "an object",
    "string": "text",
}

Field = str | int


class FieldError(InputError):
    """A field that makes no sense. Its path grows as the error passes outwards."""

    def __init__(self, cause: str, *path: Field) -> None:
        super().__init__(cause)
        self.path = path


def require(holds: object, cause: str, *path: Field) -> None:
    """Refuse the field at `path` unless `holds` is true."""
    if not holds:
        raise FieldError(cause, *path)


def located(error: InputError, *path: Field) -> FieldError:
    """Attach the field's path to an error."""
    return FieldError(str(error), *path, *(error.path if isinstance(error, FieldError) else ()))


@contextmanager
def within(*path: Field) -> Iterator[None]:
    """Attach the field's path to any error raised in the block."""
    try:
        yield
    except InputError as error:
        raise located(error, *path) from None


@contextmanager
def in_file(source: str) -> Iterator[None]:
    """Turn a `FieldError` into a message that names the file and the field."""
    try:
        yield
    except FieldError as fault:
        raise field_error(source, fault.path, str(fault)) from None


def field_name(path: Iterable[Field]) -> str:
    """Write a field's path, as in `players[0].gold`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{safe(step[:60])}" for step in path)
    return "".join(steps).removeprefix(".")


def field_error(source: str, path: Iterable[Field], cause: str) -> InputError:
    """Make the refusal of one field of a file. `cause` ends with its own full stop."""
    field = field_name(path)
    return InputError(f"Cannot load {file_label(source)}: {field}{': ' if field else ''}{cause}")


def check_schema(document: object, schema: str) -> None:
    """Raise `FieldError` for the first rule of `resources/<schema>` that a document breaks.

    Rules are tried in the schema's order. jsonschema is slow, so `maxItems` goes before `items`.
    """
    if error := next(_validator(schema).iter_errors(document), None):
        raise FieldError(_cause(error), *error.absolute_path)


@cache
def _validator(schema: str) -> Draft202012Validator:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(resource_path(schema).read_bytes()))


def _cause(error: ValidationError) -> str:
    wanted: Any = error.validator_value
    value: Any = error.instance
    schema: Any = error.schema
    match str(error.validator):
        case "additionalProperties":
            known = schema["properties"]
            return unknown_key(next(key for key in value if key not in known), known)
        case "required":
            return missing_key(next(key for key in wanted if key not in value))
        case "type":
            return wrong_type([wanted] if isinstance(wanted, str) else wanted, value)
        case "minimum":
            return out_of_range("least", wanted, value)
        case "maximum" | "maxItems":
            return out_of_range("most", wanted, value)
    return f"{shown(value)} is not allowed here."


def unknown_key(key: str, known: Collection[str]) -> str:
    """Word the cause for a key that the format does not have."""
    hint = did_you_mean(key, known) or (f" The keys are {listed(known)}." if known else "")
    return f"the key {quoted(key)} is unknown.{hint}"


def missing_key(key: str) -> str:
    """Word the cause for a required key that is left out."""
    return f"the key {quoted(key)} is missing."


def wrong_type(kinds: list[str], value: object) -> str:
    """Word the cause for a value that has none of these JSON Schema types."""
    bare = isinstance(value, str) and (value.isdecimal() or value in ("true", "false"))
    hint = " It takes no quotes." if bare and {"integer", "boolean"} & {*kinds} else ""
    wanted = listed([_TYPES.get(kind, kind) for kind in kinds], "or")
    return f"must be {wanted}, not {shown(value)}.{hint}"


def out_of_range(side: Literal["least", "most"], limit: int, value: object) -> str:
    """Word the cause for a number, a text or a list that is too small or too large."""
    if not isinstance(value, str | list):
        return f"must be at {side} {limit:,}, not {shown(value)}."
    if not value:
        return "must not be empty."
    unit = "characters" if isinstance(value, str) else "items"
    return f"must have at {side} {limit:,} {unit}, not {len(value):,}."


def shown(value: object) -> str:
    """Show a file's value in a message, briefly and harmlessly."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return _TYPES["array" if isinstance(value, list) else "object"]
    return json.dumps(value)
