"""A user's file that travels with a tournament, to workers on machines that may not have it."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from citadels.common.errors import InputError
from citadels.common.reading import read_bytes, user_path


class Attachment(NamedTuple):
    """A file, as it was when the tournament began."""

    name: str  # As it was typed.
    path: Path
    data: bytes

    @staticmethod
    def of(name: str) -> Attachment:
        """Read the file that a user has named."""
        return Attachment(name, user_path(name).absolute(), read_bytes(name))

    def on_this_machine(self) -> Path:
        """Give the file itself if it is here and unchanged, or else a copy."""
        with suppress(InputError, OSError):
            if self.path.is_file() and read_bytes(self.path) == self.data:
                return self.path
        return _copy_of(self)


@cache
def _copy_of(attachment: Attachment) -> Path:
    copy = Path(mkdtemp(dir=_scratch().name)) / attachment.path.name
    copy.write_bytes(attachment.data)
    return copy


@cache
def _scratch() -> TemporaryDirectory[str]:
    """Make a folder that lasts as long as this process."""
    return TemporaryDirectory(prefix="citadels-")
