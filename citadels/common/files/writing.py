"""Writing a file so that a failure at any moment leaves the old one whole."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from citadels.common.errors import InputError
from citadels.common.files.reading import explained, user_path

_TEMPORARY = ".citadels-tmp"


def write_text(name: str | Path, text: str | Iterable[str]) -> None:
    """Write UTF-8 text atomically and flush it to the disk, or refuse with the cause.

    The file keeps its permissions. A symbolic link stays, and its target is written.
    A text too long to hold in memory may come in pieces.
    """
    path = user_path(name)
    with explained(path, "write"):
        _replace(path, [text] if isinstance(text, str) else text)


def sweep_temporaries(folder: Path, name_part: str) -> None:
    """Remove what killed writers left of files with `name_part` in their names.

    The caller must know that no one is writing those files now.
    """
    for leftover in folder.glob(f".*{name_part}*{_TEMPORARY}"):
        with suppress(OSError):
            leftover.unlink()


def _replace(path: Path, pieces: Iterable[str]) -> None:
    old = _replaceable(path)
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}{_TEMPORARY}")
    try:
        with temporary.open("xb") as file:
            if old is not None:
                _copy_access(old, temporary)
            file.writelines(piece.encode("utf-8", "backslashreplace") for piece in pieces)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _flush_folder(target.parent)


def _replaceable(path: Path) -> os.stat_result | None:
    """Look at the file in the way, if any, and refuse what must not be replaced."""
    try:
        old = path.stat()
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(old.st_mode):
        raise InputError("it is a folder, not a file")
    if not stat.S_ISREG(old.st_mode):
        raise InputError("it is a device or a pipe, not a file")
    if not os.access(path, os.W_OK):
        raise InputError("the file is read-only")
    return old


def _copy_access(old: os.stat_result, path: Path) -> None:
    # Some file systems have no owners or permissions, and only root may give a file away.
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))
        if hasattr(os, "chown"):
            os.chown(path, old.st_uid, old.st_gid)


def _flush_folder(folder: Path) -> None:
    # Not every system can flush a folder, and the file is already in place.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
