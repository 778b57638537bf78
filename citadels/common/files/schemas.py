"""Errors that name a field of a document, and checking a scenario against its JSON schema."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, Final

from citadels.common.errors import InputError
from citadels.common.files.reading import file_label, resource_path
from citadels.common.text import quoted, safe, suggestion
from citadels.common.wording import Field, Text, sentences, series

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_TYPES: Final = {
    "array": Text("a list"),
    "boolean": Text("true or false"),
    "integer": Text("a whole number"),
    "object": Text("an object"),
    "string": Text("text"),
}
NO_QUOTES: Final = Text("It takes no quotes.")

Key = str | int


class FieldError(InputError):
    """A field that makes no sense. Its path grows as the error passes outwards."""

    def __init__(self, cause: Text | str, /, *path: Key, **fields: Field) -> None:
        super().__init__(cause, **fields)
        self.path = path


def require(holds: object, cause: Text | str, /, *path: Key, **fields: Field) -> None:
    """Refuse the field at `path` unless `holds` is true."""
    if not holds:
        raise FieldError(cause, *path, **fields)


def located(error: InputError, *path: Key) -> FieldError:
    """Attach the field's path to an error."""
    return FieldError(error.text, *path, *(error.path if isinstance(error, FieldError) else ()))


@contextmanager
def within(*path: Key) -> Iterator[None]:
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
    except FieldError as error:
        cause = error.text
        if error.path:
            cause = Text("{field}: {cause}", field=field_name(error.path), cause=cause)
        raise InputError(cannot_load(source, cause)) from None


def cannot_load(source: str, cause: Text) -> Text:
    """Word the refusal of a file."""
    return Text("Cannot load {file}: {cause}", file=file_label(source), cause=cause)


def field_name(path: Iterable[Key]) -> str:
    """Write a field's path, as in `players[0].gold`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{safe(step[:60])}" for step in path)
    return "".join(steps).removeprefix(".")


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


def _cause(error: ValidationError) -> Text:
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
            return too_small(wanted, value)
        case "maximum" | "maxItems":
            return too_large(wanted, value)
    return not_allowed(value)


def unknown_key(key: str, known: Collection[str]) -> Text:
    """Word the cause for a key that the format does not have."""
    keys = Text("The keys are {keys}.", keys=series(known)) if known else ""
    cause = Text("the key {key} is unknown.", key=quoted(key))
    return sentences(cause, suggestion(key, known) or keys)


def missing_key(key: str) -> Text:
    """Word the cause for a required key that is left out."""
    return Text("the key {key} is missing.", key=quoted(key))


def wrong_type(kinds: list[str], value: object) -> Text:
    """Word the cause for a value that has none of these JSON Schema types."""
    cause = must_be([_TYPES.get(kind, kind) for kind in kinds], value)
    bare = isinstance(value, str) and (value.isdecimal() or value in ("true", "false"))
    return sentences(cause, NO_QUOTES) if bare and {"integer", "boolean"} & {*kinds} else cause


def must_be(wanted: Iterable[Field], value: object) -> Text:
    """Word the cause for a value that is none of the wanted ones."""
    return Text("must be {wanted}, not {value}.", wanted=series(wanted, "or"), value=shown(value))


def not_allowed(value: object) -> Text:
    """Word the cause for a value that breaks some other rule."""
    return Text("{value} is not allowed here.", value=shown(value))


def too_small(limit: int, value: object) -> Text:
    """Word the cause for a number, a text or a list that is under its limit."""
    if not isinstance(value, str | list):
        return Text("must be at least {limit}, not {value}.", limit=limit, value=shown(value))
    if not value:
        return Text("must not be empty.")
    return Text("must have at least {limit} items, not {size}.", limit=limit, size=len(value))


def too_large(limit: int, value: object) -> Text:
    """Word the cause for a number, a text or a list that is over its limit."""
    most, found = f"{limit:,}", f"{len(value):,}" if isinstance(value, str | list) else shown(value)
    if isinstance(value, str):
        return Text("must have at most {most} characters, not {found}.", most=most, found=found)
    if isinstance(value, list):
        return Text("must have at most {most} items, not {found}.", most=most, found=found)
    return Text("must be at most {most}, not {found}.", most=most, found=found)


def shown(value: object) -> Field:
    """Show a file's value in a message, briefly and harmlessly."""
    if isinstance(value, list | dict):
        return _TYPES["array" if isinstance(value, list) else "object"]
    return quoted(value) if isinstance(value, str) else json.dumps(value)
