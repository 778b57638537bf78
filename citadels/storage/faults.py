"""What is wrong with a document, and where. Also the check of a document's shape."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Final, TypeVar

from citadels.common.errors import InputError
from citadels.common.schemas import field_error, schema_fault

T = TypeVar("T")
Field = str | int

_SHORT_LIST: Final = 8
# No schema allows so many, so a fault shows among the first, and the rest need no look.
_MOST_KEYS: Final = 100
_MOST_SHAPES: Final = 2_000
_DEEPEST_LIST: Final = 7  # No schema looks further down.


class FaultError(InputError):
    """A field that makes no sense. Its path grows as the error passes outwards."""

    def __init__(self, cause: str, *path: Field) -> None:
        super().__init__(cause)
        self.path = path


def require(holds: object, cause: str, *path: Field) -> None:
    """Refuse the field at `path` unless `holds` is true."""
    if not holds:
        raise FaultError(cause, *path)


def _located(error: InputError, *path: Field) -> FaultError:
    return FaultError(str(error), *path, *(error.path if isinstance(error, FaultError) else ()))


@contextmanager
def within(*path: Field) -> Iterator[None]:
    """Lay any refusal raised in the block at the door of the field at `path`."""
    try:
        yield
    except InputError as error:
        raise _located(error, *path) from None


@contextmanager
def in_file(source: str) -> Iterator[None]:
    """Turn a fault into the message that a person reads."""
    try:
        yield
    except FaultError as fault:
        raise field_error(source, fault.path, str(fault)) from None


def field(record: dict[str, Any], key: str, read: Callable[[Any], T], default: T) -> T:
    """Read a key that may be left out."""
    if key not in record:
        return default
    try:
        return read(record[key])
    except InputError as error:
        raise _located(error, key) from None


def each(record: dict[str, Any], key: str, read: Callable[[Any], T]) -> tuple[T, ...]:
    """Read every item of a list that may be left out."""
    done: list[T] = []
    try:
        for item in record.get(key, ()):
            done.append(read(item))
    except InputError as error:
        raise _located(error, key, len(done)) from None
    return tuple(done)


def check_shape(document: dict[str, Any], schema: str) -> None:
    """Refuse a document whose keys or types do not fit a schema.

    jsonschema takes seconds over a long history, so it sees one item of each shape from a long
    list. Whoever reads the items checks their values.
    """
    fault = schema_fault(_thinned(document, _DEEPEST_LIST), schema)
    if fault is not None:
        path, cause = fault
        raise FaultError(cause, *_real_path(document, path))


def _thinned(value: Any, depth: int) -> Any:
    if depth and type(value) is dict:
        return {key: _thinned(item, depth - 1) for key, item in islice(value.items(), _MOST_KEYS)}
    if depth and type(value) is list:
        return [_thinned(value[index], depth - 1) for index in _telling_items(value)]
    return value


def _telling_items(items: list[Any]) -> Sequence[int]:
    if len(items) <= _SHORT_LIST:
        return range(len(items))
    firsts: dict[object, int] = {}
    for index, item in enumerate(items):
        firsts.setdefault(_shape(item), index)
        if len(firsts) > _MOST_SHAPES:
            break
    return list(firsts.values())


def _shape(value: Any) -> object:
    if type(value) is dict:
        return frozenset(zip(value, map(_shape, value.values()), strict=True))
    if type(value) is list:
        return (frozenset(map(_shape, value)),)
    return type(value)


def _real_path(value: Any, thinned_path: Sequence[Field]) -> list[Field]:
    path = []
    for step in thinned_path:
        real = _telling_items(value)[step] if isinstance(step, int) else step
        path.append(real)
        value = value[real]
    return path
