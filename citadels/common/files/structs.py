"""Reading parsed JSON into a msgspec Struct, with one plain message for what does not fit."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Final, TypeVar

import msgspec
from msgspec import inspect

from citadels.common.files import schemas
from citadels.common.files.schemas import FieldError, Key
from citadels.common.text import suggestion
from citadels.common.wording import Text, sentences

T = TypeVar("T")

_MOST_LISTED: Final = 10
_JSON_TYPES: Final = {"int": "integer", "str": "string", "bool": "boolean"}


def read_struct(document: object, kind: type[T]) -> T:
    """Check a document's keys, types and ranges, or raise `FieldError` for the first fault."""
    try:
        return msgspec.convert(document, kind)
    except UnicodeEncodeError as error:  # A lone surrogate, in a key or among fixed choices.
        raise FieldError(schemas.not_allowed(error.object)) from None
    except msgspec.ValidationError as error:
        # msgspec gives the field's path only at the end of its message.
        message, *place = re.split(r" - at `\$([\w.\[\]]{0,200})`\Z", str(error))
    steps = re.findall(r"\.(\w+)|\[([0-9]+)\]", "".join(place))
    path: list[Key] = [key or int(index) for key, index in steps]
    value: Any = document
    with suppress(LookupError, TypeError):  # An unknown key can look like a path.
        for step in path:
            value = value[step]
    raise FieldError(_cause(message, value, _choices(inspect.type_info(kind), path)), *path)


def _cause(message: str, value: Any, choices: list[Any]) -> Text:
    if found := re.match(r"(?s)Object contains unknown field `(.*)`", message):
        return schemas.unknown_key(found[1], [str(key) for key in choices])
    if found := re.match(r"Object missing required field `(.*)`", message):
        return schemas.missing_key(found[1])
    if found := re.match(r"Expected `(.*)`, got", message):
        kinds = [_JSON_TYPES.get(kind, kind) for kind in found[1].split(" | ")]
        return schemas.wrong_type(kinds, value)
    if found := re.match(r"Expected `\w+` (?:of length )?([<>])= (-?\d+)", message):
        return (schemas.too_small if found[1] == ">" else schemas.too_large)(int(found[2]), value)
    hint = suggestion(value, map(str, choices)) if isinstance(value, str) else ""
    if 0 < len(choices) <= _MOST_LISTED:
        return sentences(schemas.must_be(map(schemas.shown, choices), value), hint)
    return sentences(schemas.not_allowed(value), hint)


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
