"""Reading a person's file as text, however it was named or saved."""

from __future__ import annotations

import codecs
import os
import stat
import time
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final

from citadels.common.errors import InputError
from citadels.common.text import quoted

MAX_FILE_BYTES: Final = 5_000_000

_PIECE: Final = 1 << 16
_STREAM_SECONDS: Final = 0.7
_QUOTES: Final = ('""', "''", "\u201c\u201d", "\u2018\u2019")
# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORKBOOKS: Final = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, ods or numbers; xls.
_UNUSUAL_IN_TEXT: Final = (*range(1, 7), *range(14, 26), *range(28, 32))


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


def read_text(name: str | Path) -> str:
    """Read a file of at most 5 MB as text with `\\n` line ends, or refuse it with the cause."""
    path = user_path(name)
    try:
        return decode_text(_read_bytes(path))
    except InputError as error:
        cause = str(error)
    except FileNotFoundError:
        cause = "there is no such file"
    except (OSError, ValueError) as error:
        cause = failure_cause(error)
    raise InputError(f"Cannot read {file_label(path)}: {cause}.")


def decode_text(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252. A refusal's message is the bare cause."""
    text = _decode(data)
    head = text[:4096]
    unusual = len(head) - len(head.translate(dict.fromkeys(_UNUSUAL_IN_TEXT)))
    if "\0" in text or unusual > 4 + len(head) // 20:
        hint = ". If it is a spreadsheet, export it as CSV" if data.startswith(_WORKBOOKS) else ""
        raise InputError(f"it is a binary file, not text{hint}")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise InputError("the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding := encoding or _unmarked_utf16(data[:4096]):
        return data.decode(encoding, "replace")
    try:
        # Not final: a file cut off inside a character is still UTF-8.
        text, used = codecs.utf_8_decode(data, "strict", False)
        if used == len(data) or not text.isascii():
            return text
    except UnicodeDecodeError:
        pass
    return data.decode("cp1252", "replace")


def _unmarked_utf16(head: bytes) -> str | None:
    """Tell UTF-16 by the zero half of its digits, separators and Latin letters."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= max(len(head) // 20, 4 * min(even, odd)):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"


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
