"""Lock files, which end with the process that holds them."""

from __future__ import annotations

import os
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

if sys.platform == "win32":  # pragma: no cover
    import msvcrt

    _HELD = PermissionError

    def _lock(descriptor: int) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    _HELD = BlockingIOError

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


class HeldLock:
    """A lock file that this process holds."""

    def __init__(self, path: Path, descriptor: int) -> None:
        self._path = path
        self._descriptor = descriptor

    @classmethod
    def take(cls, path: Path) -> HeldLock | None:
        """Take the lock without waiting, or give None if another holds it.

        Raise `OSError` if it cannot be made, as on a file system with no locks.
        """
        with ExitStack() as stack:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
            stack.callback(os.close, descriptor)
            with suppress(_HELD, FileNotFoundError):
                _lock(descriptor)
                # The last holder may have removed the file between our opening and locking it.
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    stack.pop_all()
                    return cls(path, descriptor)
        return None

    def release(self) -> None:
        """Give the lock up, and remove its file."""
        # POSIX must remove it while it is held, and Windows cannot until it is closed.
        if sys.platform == "win32":  # pragma: no cover
            os.close(self._descriptor)
        with suppress(OSError):
            self._path.unlink()
        if sys.platform != "win32":
            os.close(self._descriptor)
