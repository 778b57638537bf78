"""Data as JSON for a client. A `Text` is filled in for its reader, and travels as a string."""

from collections.abc import Callable
from typing import Any

import msgspec

from citadels.common.wording import ANYONE, Reader, Text


def encode(value: object, reader: Reader = ANYONE) -> bytes:
    """Write a value for a reader."""
    return msgspec.json.encode(value, enc_hook=lambda text: Text.string(text, reader))


def decode(data: bytes | str | msgspec.Raw, kind: Any = Any) -> Any:
    """Read what `encode` wrote, or raise `msgspec.DecodeError`."""
    return msgspec.json.decode(data, type=kind, dec_hook=_text)


def decoder(kind: Any) -> Callable[[bytes | str], Any]:
    """Make a `decode` for one type, which is quicker for many messages."""
    return msgspec.json.Decoder(kind, dec_hook=_text).decode


def _text(_kind: type, value: object) -> Text:
    return Text(msgspec.convert(value, str))
