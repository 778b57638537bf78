"""Finding and reading files: a person's, however it was named or saved, and the program's own."""

import codecs
import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Final, Literal, NamedTuple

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
    with explained(path):
        return _read_bytes(path)


def read_text(name: str | Path) -> str:
    """Read a file of at most 5 MB as text with `\\n` line ends, or refuse it with the cause."""
    path = user_path(name)
    with explained(path):
        return decode(_read_bytes(path)).text


@contextmanager
def explained(path: str | Path, doing: Literal["read", "write"] = "read") -> Iterator[None]:
    """Turn a failure, or a refusal that gives a bare cause, into one that names the file."""
    try:
        yield
    except InputError as error:
        cause = str(error)
    except FileNotFoundError:
        cause = "there is no such file" if doing == "read" else "its folder does not exist"
    except (OSError, ValueError) as error:
        cause = failure_cause(error)
    else:
        return
    raise InputError(f"Cannot {doing} {file_label(path)}: {cause}.") from None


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


def resource_path(name: str) -> Path:
    """Find a file of `resources/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parents[2]
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name


ZIP: Final = b"PK\x03\x04"  # xlsx, ods and much else.
PACKED: Final = (ZIP, b"\xd0\xcf\x11\xe0")  # The other is xls, or any Office file with a password.

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS: Final = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNUSUAL_IN_TEXT: Final = (*range(1, 7), *range(14, 26), *range(28, 32))


class Decoded(NamedTuple):
    """A file's text. `doubt` ends a sentence about the file; `sample` is a word it bears on."""

    text: str
    doubt: str = ""
    sample: str = ""


def decode(data: bytes) -> Decoded:
    """Give the text with `\\n` line ends. A refusal's message is the bare cause."""
    text, doubt, sample = _decode(data)
    head = text[:4096]
    unusual = len(head) - len(head.translate(dict.fromkeys(_UNUSUAL_IN_TEXT)))
    if "\0" in text or unusual > 4 + len(head) // 20:
        hint = ". It may be a workbook or an archive" if data.startswith(PACKED) else ""
        raise InputError(f"it is a binary file, not text{hint}")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise InputError("the file is empty")
    return Decoded(text.replace("\r\n", "\n").replace("\r", "\n"), doubt, sample)


def _decode(data: bytes) -> Decoded:
    wide = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    wide = wide or _unmarked_utf16(data[:4096])
    encoding = wide or "utf-8"
    try:
        return Decoded(data.decode(encoding))
    except UnicodeDecodeError as error:
        before = data[: error.start].decode(encoding, "replace")
        cut = error.reason == "unexpected end of data" and not before.isascii()
    if wide or cut:
        line = before.count("\n") + 1
        doubt = f"was read as {encoding.upper()}, though line {line} has bytes that are not"
        sample = before.rpartition("\n")[2][-20:] + "\ufffd"
        return Decoded(data.decode(encoding, "replace"), doubt, sample)
    if b"\0" in data:
        return Decoded("\0")  # Binary in any code page.
    from citadels.common.files.code_pages import guess

    return Decoded(*guess(data.removeprefix(codecs.BOM_UTF8), data.startswith(codecs.BOM_UTF8)))


def _unmarked_utf16(head: bytes) -> str | None:
    """Tell UTF-16 by the zero half of its digits, separators and Latin letters."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= max(len(head) // 20, 4 * min(even, odd)):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
