"""Turning a file's bytes into text, and saying when the encoding was a guess."""

from __future__ import annotations

import codecs
from typing import Final, NamedTuple

from citadels.common.errors import InputError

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
    from citadels.common.code_pages import guess

    return Decoded(*guess(data.removeprefix(codecs.BOM_UTF8), data.startswith(codecs.BOM_UTF8)))


def _unmarked_utf16(head: bytes) -> str | None:
    """Tell UTF-16 by the zero half of its digits, separators and Latin letters."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) <= max(len(head) // 20, 4 * min(even, odd)):
        return None
    return "utf-16-le" if odd > even else "utf-16-be"
