"""A file system that has no locks."""

import errno
import fcntl
import os
import subprocess
import sys

import pytest

from citadels.common.files.locks import HeldLock
from tests.helpers.autosaves import play, summaries


@pytest.fixture
def no_locks(monkeypatch):
    """Fail each lock, as NFS does without its lock service."""

    def fail(*_):
        raise OSError(errno.ENOLCK, os.strerror(errno.ENOLCK))

    monkeypatch.setattr(fcntl, "flock", fail)


def test_a_held_lock_is_no_error(tmp_path):
    """It gives None, and can be taken once it is released."""
    lock = HeldLock.take(tmp_path / "lock")
    assert HeldLock.take(tmp_path / "lock") is None
    lock.release()
    HeldLock.take(tmp_path / "lock").release()


def test_a_lock_that_cannot_be_made_gives_the_cause(tmp_path, no_locks):
    """It is not taken for one that another process holds."""
    with pytest.raises(OSError, match="No locks available"):
        HeldLock.take(tmp_path / "lock")


def test_importing_needs_no_locks_or_threads():
    """Rooms must run where there are none."""
    script = (
        "import sys; sys.modules.update(fcntl=None, filelock=None, threading=None)\n"
        "from citadels.common.files import autosave, reading, writing"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_autosaves_need_no_locks(no_locks, capsys):
    """A game goes on in a copy, since another process may be playing it."""
    play("begun")
    play("continued", resume=True)
    assert (summaries(), capsys.readouterr().err) == (["continued", "begun"], "")
