"""Errors that name a field of a document."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from citadels.common.errors import InputError
from citadels.common.files.reading import file_label
from citadels.common.text import quoted, safe
from citadels.common.wording import Field, Text

S = TypeVar("S")
T = TypeVar("T")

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


def each(read: Callable[[S], T], items: Iterable[S], key: str) -> list[T]:
    """Read every item of the list at `key`. An error gets the key and the item's index."""
    done: list[T] = []
    try:
        for item in items:
            done.append(read(item))
    except InputError as error:
        raise located(error, key, len(done)) from None
    return done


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


def missing_key(key: str) -> Text:
    """Word the cause for a required key that is left out."""
    return Text("the key {key} is missing.", key=quoted(key))
