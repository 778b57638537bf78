"""Lock files, which are released when the process that holds them ends."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path


class HeldLock:
    """A lock file that this process holds."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # Here, so that importing this module needs no threads.

        self._path = path
        # A soft lock would outlive a killed process.
        self._lock = FileLock(path, mode=0o600, thread_local=False, fallback_to_soft=False)
        self._lock.acquire(blocking=False)

    @classmethod
    def take(cls, path: Path) -> HeldLock | None:
        """Take the lock without waiting, or give None if another holds it.

        Raise `OSError` if it cannot be made, as on a file system with no locks.
        """
        try:
            return cls(path)
        except TimeoutError:
            return None

    def release(self) -> None:
        """Give the lock up, and remove its file."""
        with suppress(OSError):  # On Windows this fails, and filelock removes it.
            self._path.unlink()
        self._lock.release()
