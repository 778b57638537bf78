"""Atomic writes, under real faults."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from citadels.common.errors import InputError
from citadels.common.files.writing import sweep_temporaries, write_text
from tests.helpers.terminal import ROOT


@pytest.fixture
def old(tmp_path):
    """A file, alone in its folder, that a failed write must leave whole."""
    (tmp_path / "game.json").write_text("old")
    return tmp_path / "game.json"


def write_in_child(path, before):
    """Write to `path` in a new process that first runs the code `before`."""
    code = (
        "import os, resource, signal; from citadels.common.exits import run_guarded\n"
        "from citadels.common.files.writing import write_text\n"
        f"os.chdir({str(path.parent)!r}); {before}\n"
        f"raise SystemExit(run_guarded(lambda: write_text({path.name!r}, 'new' * 9999)))"
    )
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)


def test_a_write_keeps_permissions_and_links(old):
    """The link's target is replaced, with its mode, and nothing else is left."""
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    write_text(link, "né\n")
    assert (old.read_bytes(), old.stat().st_mode & 0o777) == ("né\n".encode(), 0o640)
    assert link.is_symlink()
    assert sorted(old.parent.iterdir()) == [old, link]


def test_what_is_no_file_is_refused(tmp_path):
    """A folder, a pipe and a missing folder each have their message."""
    os.mkfifo(tmp_path / "pipe")
    for name, cause in (("", "a folder"), ("pipe", "a pipe"), ("a/b", "folder does not exist")):
        with pytest.raises(InputError, match=cause):
            write_text(tmp_path / name, "new")


def test_running_out_of_room_leaves_the_old_file(old):
    """A write that the system stops half way changes nothing, and leaves no litter."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(InputError, match="file too large"):  # noqa: PT012
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            write_text(old, "new" * 9999)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (old.read_text(), list(old.parent.iterdir())) == ("old", [old])


def test_a_kill_in_mid_write_leaves_the_old_file(old):
    """After SIGKILL the old file is whole, and a sweep removes the unfinished one."""
    child = write_in_child(old, "os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)")
    assert (child.returncode, old.read_text()) == (-signal.SIGKILL, "old")
    assert len(list(old.parent.iterdir())) == 2
    sweep_temporaries(old.parent, "game")
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "cause"),
    [(0o555, 0o666, "permission denied"), (0o777, 0o444, "the file is read-only")],
)
def test_read_only_is_respected(old, folder_mode, file_mode, cause):
    """Neither a read-only folder nor a read-only file is written, by a user who is not root."""
    old.chmod(file_mode)
    old.parent.chmod(folder_mode)
    child = write_in_child(old, "os.getuid() or os.setuid(65534)")
    old.parent.chmod(0o700)
    assert (child.stderr, old.read_text()) == (f"Cannot write 'game.json': {cause}.\n", "old")
