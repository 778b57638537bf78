"""Reading parsed JSON into a msgspec Struct, with one plain message for what does not fit."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from citadels.common.errors import InputError
from citadels.common.files.field_errors import NO_QUOTES, FieldError, Key, located, missing_key
from citadels.common.text import quoted, suggestion
from citadels.common.wording import Field, Text, sentences, series

T = TypeVar("T")

_MOST_LISTED: Final = 10
_TYPES: Final = {
    "array": Text("a list"),
    "bool": Text("true or false"),
    "int": Text("a whole number"),
    "object": Text("an object"),
    "str": Text("text"),
}


def read_struct(
    document: object, kind: type[T], read_field: Callable[[type, Any], Any] | None = None
) -> T:
    """Check a document's keys, types and ranges, or raise `FieldError` for the first fault.

    `read_field` reads each value whose type msgspec does not know, or raises `InputError`.
    """
    try:
        return msgspec.convert(document, kind, dec_hook=read_field)
    except UnicodeEncodeError as error:  # A lone surrogate, in a key or among fixed choices.
        raise FieldError(_not_allowed(error.object)) from None
    except msgspec.ValidationError as error:
        # msgspec gives the field's path only at the end of its message.
        message, *place = re.split(r" - at `\$([\w.\[\]]{0,200})`\Z", str(error))
        steps = re.findall(r"\.(\w+)|\[([0-9]+)\]", "".join(place))
        path: list[Key] = [key or int(index) for key, index in steps]
        if isinstance(error.__cause__, InputError):
            raise located(error.__cause__, *path) from None
    value: Any = document
    with suppress(LookupError, TypeError):  # An unknown key can look like a path.
        for step in path:
            value = value[step]
    raise FieldError(_cause(message, value, _choices(inspect.type_info(kind), path)), *path)


def _cause(message: str, value: Any, choices: list[Any]) -> Text:
    if found := re.match(r"(?s)Object contains unknown field `(.*)`", message):
        known = [str(key) for key in choices]
        keys = Text("The keys are {keys}.", keys=series(known)) if known else ""
        cause = Text("the key {key} is unknown.", key=quoted(found[1]))
        return sentences(cause, suggestion(found[1], known) or keys)
    if found := re.match(r"Object missing required field `(.*)`", message):
        return missing_key(found[1])
    if found := re.match(r"Expected `(.*)`, got", message):
        return wrong_type(found[1].split(" | "), value)
    if found := re.match(r"Expected `\w+` (?:of length )?([<>])= (-?\d+)", message):
        return (_too_small if found[1] == ">" else too_large)(int(found[2]), value)
    hint = suggestion(value, map(str, choices)) if isinstance(value, str) else ""
    if 0 < len(choices) <= _MOST_LISTED:
        return sentences(_must_be(map(_shown, choices), value), hint)
    return sentences(_not_allowed(value), hint)


def _choices(kind: inspect.Type, path: Sequence[Key]) -> list[Any]:
    """List the keys of the object at `path`, or the fixed values that may stand there."""
    match kind:
        case inspect.Metadata():
            return _choices(kind.type, path)
        case inspect.UnionType():
            return [choice for each in kind.types for choice in _choices(each, path)]
        case inspect.CollectionType() if path:
            return _choices(kind.item_type, path[1:])
        case inspect.StructType():
            fields = {field.encode_name: field.type for field in kind.fields}
            if not path:
                return list(fields)
            return _choices(fields.get(str(path[0]), inspect.AnyType()), path[1:])
        case inspect.LiteralType():
            return list(kind.values)
    return []


def wrong_type(kinds: list[str], value: object) -> Text:
    """Word the cause for a value that has none of these types, as msgspec names them."""
    cause = _must_be([_TYPES.get(kind, kind) for kind in kinds], value)
    bare = isinstance(value, str) and (value.isdecimal() or value in ("true", "false"))
    return sentences(cause, NO_QUOTES) if bare and {"int", "bool"} & {*kinds} else cause


def _must_be(wanted: Iterable[Field], value: object) -> Text:
    return Text("must be {wanted}, not {value}.", wanted=series(wanted, "or"), value=_shown(value))


def _not_allowed(value: object) -> Text:
    return Text("{value} is not allowed here.", value=_shown(value))


def _too_small(limit: int, value: int | str | list[Any]) -> Text:
    if isinstance(value, int):
        return Text("must be at least {limit}, not {value}.", limit=limit, value=value)
    if not value:
        return Text("must not be empty.")
    return Text("must have at least {limit} items, not {size}.", limit=limit, size=len(value))


def too_large(limit: int, value: int | str | list[Any]) -> Text:
    """Word the cause for a number, a text or a list that is over its limit."""
    if isinstance(value, int):
        return Text("must be at most {most}, not {value}.", most=f"{limit:,}", value=value)
    most, size = f"{limit:,}", f"{len(value):,}"
    if isinstance(value, str):
        return Text("must have at most {most} characters, not {size}.", most=most, size=size)
    return Text("must have at most {most} items, not {size}.", most=most, size=size)


def _shown(value: object) -> Field:
    """Show a file's value in a message, briefly and harmlessly."""
    if isinstance(value, list | dict):
        return _TYPES["array" if isinstance(value, list) else "object"]
    return quoted(value) if isinstance(value, str) else json.dumps(value)
