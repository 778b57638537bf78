"""Checking a document against a JSON schema, with one plain message for what is wrong."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, Any, Final

from citadels.common.errors import InputError
from citadels.common.files.reading import file_label, resource_path
from citadels.common.text import did_you_mean, listed, plural, quoted, safe

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_ERRORS_WEIGHED: Final = 10
_TYPES: Final = {
    "array": "a list",
    "boolean": "true or false",
    "integer": "a whole number",
    "null": "null",
    "number": "a number",
    "object": "an object",
    "string": "text",
}
_BOUNDS: Final = {
    "minimum": "at least",
    "maximum": "at most",
    "exclusiveMinimum": "more than",
    "exclusiveMaximum": "less than",
}
_SIZES: Final = {
    "minItems": ("at least", "item"),
    "maxItems": ("at most", "item"),
    "minLength": ("at least", "character"),
    "maxLength": ("at most", "character"),
    "minProperties": ("at least", "key"),
    "maxProperties": ("at most", "key"),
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
    """Lay a refusal at the door of the field at `path`."""
    return FieldError(str(error), *path, *(error.path if isinstance(error, FieldError) else ()))


@contextmanager
def within(*path: Field) -> Iterator[None]:
    """Locate any refusal raised in the block."""
    try:
        yield
    except InputError as error:
        raise located(error, *path) from None


@contextmanager
def in_file(source: str) -> Iterator[None]:
    """Turn a fault into the message that a person reads."""
    try:
        yield
    except FieldError as fault:
        raise field_error(source, fault.path, str(fault)) from None


def check_schema(document: object, schema: str) -> None:
    """Raise `FieldError` unless a document fits `resources/<schema>`."""
    if errors := list(islice(_validator(schema).iter_errors(document), _ERRORS_WEIGHED)):
        error = _most_telling(errors)
        raise FieldError(_cause(error), *error.absolute_path)


def field_name(path: Iterable[Field]) -> str:
    """Write a field's path, as in `players[0].gold`."""
    steps = (f"[{step}]" if isinstance(step, int) else f".{safe(step[:60])}" for step in path)
    return "".join(steps).removeprefix(".")


def field_error(source: str, path: Iterable[Field], cause: str) -> InputError:
    """Make the refusal of one field of a file. `cause` ends with its own stop."""
    field = field_name(path)
    return InputError(f"Cannot load {file_label(source)}: {field}{': ' if field else ''}{cause}")


@cache
def _validator(schema: str) -> Draft202012Validator:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(resource_path(schema).read_bytes()))


def _most_telling(errors: list[ValidationError]) -> ValidationError:
    # A misspelt key is also a missing one, and the misspelling is the better news.
    error = min(errors, key=lambda each: each.validator != "additionalProperties")
    right_type = [each for each in _branches(error) if not any(map(_is_wrong_kind, each))]
    return _most_telling(min(right_type, key=len)) if right_type else error


def _branches(error: ValidationError) -> list[list[ValidationError]]:
    """Group the errors under an `anyOf` or a `oneOf` by the alternative that raised them."""
    branches: dict[object, list[ValidationError]] = {}
    for each in error.context or ():
        branches.setdefault(next(iter(each.relative_schema_path), None), []).append(each)
    return list(branches.values())


def _is_wrong_kind(error: ValidationError) -> bool:
    return error.validator == "type" and not error.relative_path


def _cause(error: ValidationError) -> str:
    rule = str(error.validator)
    wanted: Any = error.validator_value
    value: Any = error.instance
    if rule == "additionalProperties":
        return _unknown_key(value, error.schema)
    if rule == "required":
        return f"the key {quoted(next(key for key in wanted if key not in value))} is missing."
    if rule in ("enum", "const"):
        return _not_among(value, wanted if rule == "enum" else [wanted])
    if rule in _BOUNDS:
        return f"must be {_BOUNDS[rule]} {wanted}, not {_shown(value)}."
    if rule in _SIZES:
        bound, unit = _SIZES[rule]
        return f"must have {bound} {plural(wanted, unit)}, not {len(value)}."
    if rule == "uniqueItems":
        return "must not hold the same item twice."
    if kinds := _wanted_kinds(error):
        bare = isinstance(value, str) and (value.isdecimal() or value in ("true", "false"))
        hint = " It takes no quotes." if bare and kinds != [_TYPES["array"]] else ""
        return f"must be {listed(dict.fromkeys(kinds), 'or')}, not {_shown(value)}.{hint}"
    return f"{_shown(value)} is not allowed here."


def _wanted_kinds(error: ValidationError) -> list[str]:
    if error.validator != "type":
        return [kind for each in error.context or () for kind in _wanted_kinds(each)]
    wanted: Any = error.validator_value
    return [_TYPES[kind] for kind in ([wanted] if isinstance(wanted, str) else wanted)]


def _unknown_key(value: dict[str, Any], schema: Any) -> str:
    import re

    known = schema.get("properties", {})
    patterns = schema.get("patternProperties", {})
    key = next(
        key
        for key in value
        if key not in known and not any(re.search(pattern, key) for pattern in patterns)
    )
    hint = did_you_mean(key, known) or (f" The keys are {listed(known)}." if known else "")
    return f"the key {quoted(key)} is unknown.{hint}"


def _not_among(value: object, allowed: list[object]) -> str:
    words = [each for each in allowed if isinstance(each, str)]
    hint = did_you_mean(value, words) if isinstance(value, str) else ""
    if len(allowed) > 10:
        return f"{_shown(value)} is not allowed here.{hint}"
    return f"must be {listed(map(_shown, allowed), 'or')}, not {_shown(value)}.{hint}"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, list | dict):
        return _TYPES["array" if isinstance(value, list) else "object"]
    return json.dumps(value)
