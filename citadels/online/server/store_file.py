"""A store in a file, which one process at a time may have open."""

from contextlib import ExitStack
from pathlib import Path

from citadels.common.files.locks import HeldLock
from citadels.common.files.reading import failure_cause
from citadels.common.wording import Text
from citadels.online.rooms.store import ServerStore, unusable


class StoreFile(ServerStore):
    """Only its owner can read it, as it holds every game's secrets."""

    def __init__(self, path: Path) -> None:
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            lock = HeldLock.take(path.with_name(f".{path.stem}.lock"))
        except (OSError, ValueError) as error:
            raise unusable(path, failure_cause(error)) from None
        if lock is None:
            raise unusable(path, Text("another server has it open"))
        with ExitStack() as stack:
            stack.callback(lock.release)
            super().__init__(path)
            self._held = stack.pop_all()

    def close(self) -> None:
        super().close()
        self._held.close()
