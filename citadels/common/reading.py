"""Reading a person's file as text, however it was named or saved."""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from citadels.common.decoding import decode
from citadels.common.errors import InputError
from citadels.common.text import quoted

MAX_FILE_BYTES: Final = 5_000_000

_PIECE: Final = 1 << 16
_STREAM_SECONDS: Final = 0.7
_QUOTES: Final = ('""', "''", "\u201c\u201d", "\u2018\u2019")


def user_path(name: str | Path) -> Path:
    """Turn a file name as typed, perhaps in quotes or with `~`, into a path. A path stays as is."""
    if isinstance(name, Path):
        return name
    name = name.strip()
    if len(name) > 1 and name[0] + name[-1] in _QUOTES and not os.path.lexists(name):
        name = name[1:-1]
    if not name:
        raise InputError("A file name is needed.")
    if "\0" in name:
        raise InputError(f"{quoted(name)} cannot be the name of a file.")
    # A terminal escapes the spaces of a file that is dropped on it.
    if os.sep == "/" and not os.path.lexists(name):
        name = name.replace("\\ ", " ")
    try:
        return Path(os.path.expanduser(name))
    except ValueError:
        raise InputError(f"{quoted(name)} cannot be the name of a file.") from None


def file_label(path: str | Path) -> str:
    """Name a file in a message."""
    return quoted(str(path), 300)


def failure_cause(error: OSError | ValueError) -> str:
    """Word what the system said about a file, to follow a colon."""
    if isinstance(error, OSError):
        return (error.strerror or "the system refused").lower()
    return "this system cannot use that file name"


def read_bytes(name: str | Path) -> bytes:
    """Read a file of at most 5 MB, or refuse it with the cause."""
    path = user_path(name)
    with reading(path):
        return _read_bytes(path)


def read_text(name: str | Path) -> str:
    """Read a file of at most 5 MB as text with `\\n` line ends, or refuse it with the cause."""
    path = user_path(name)
    with reading(path):
        return decode_text(_read_bytes(path))


def decode_text(data: bytes) -> str:
    """Decode a file in whatever encoding it has. A refusal's message is the bare cause."""
    return decode(data).text


@contextmanager
def reading(path: str | Path) -> Iterator[None]:
    """Turn a failure, or a refusal that gives a bare cause, into one that names the file."""
    try:
        yield
    except InputError as error:
        cause = str(error)
    except FileNotFoundError:
        cause = "there is no such file"
    except (OSError, ValueError) as error:
        cause = failure_cause(error)
    else:
        return
    raise InputError(f"Cannot read {file_label(path)}: {cause}.") from None


def _read_bytes(path: Path) -> bytes:
    mode = path.stat().st_mode
    if stat.S_ISDIR(mode):
        raise InputError("it is a folder, not a file")
    if stat.S_ISREG(mode) or os.name != "posix":
        with path.open("rb") as file:
            # In pieces, or even a small file would claim the memory of the largest.
            pieces = iter(partial(file.read, _PIECE), b"")
            data = b"".join(islice(pieces, MAX_FILE_BYTES // _PIECE + 1))
    else:
        data = _read_stream(path)
    if len(data) > MAX_FILE_BYTES:
        raise InputError("it is larger than the limit of 5 MB")
    return data


def _read_stream(path: Path) -> bytes:
    """Read a pipe or a device, which may never end, or never say anything."""
    from select import select

    deadline = time.monotonic() + _STREAM_SECONDS
    data = bytearray()
    descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)
    try:
        while len(data) <= MAX_FILE_BYTES:
            left = deadline - time.monotonic()
            if left <= 0 or not select([descriptor], [], [], left)[0]:
                raise InputError("it is a pipe or a device that does not come to an end")
            if not (chunk := os.read(descriptor, _PIECE)):
                break
            data += chunk
    finally:
        os.close(descriptor)
    return bytes(data)
