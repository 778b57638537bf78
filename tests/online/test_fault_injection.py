"""No acknowledged move is lost or made twice, and every game ends."""

import resource
import sys

import pytest

from tests.helpers.fault_injection import FaultInjection

pytestmark = pytest.mark.slow


def test_the_server_is_killed(tmp_path):
    """Three times with SIGKILL, amid the moves of two tables."""
    with FaultInjection(tmp_path, seed=1) as injection:
        injection.keep_playing(2)
        for _ in range(3):
            injection.kill_at_a_random_moment()
        injection.finish()
    assert injection.games == 2
    assert injection.proxy.connections >= 5 + 3


def test_the_server_is_killed_around_ends_and_rematches(tmp_path):
    """With players away, each result reaches each of its players, and none after its receipt."""
    with FaultInjection(tmp_path, seed=1) as injection:
        injection.seat_rematch_players()
        for _ in range(3):
            injection.kill_at_a_random_moment()
        injection.finish()
    assert (injection.results >= 8, injection.absences > 0) == (True, True)


def test_connections_are_cut_delayed_and_stalled(tmp_path):
    """At random, and often in the middle of a message."""
    with FaultInjection(tmp_path, seed=2) as injection:
        injection.keep_playing(1)
        injection.disturb(cuts=0.02, stalls=0.003, stall_seconds=0.3)
        injection.finish()
    assert injection.games == 1
    assert injection.proxy.connections > 4


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_the_disk_fills_up(tmp_path):
    """Everyone is told why the game waits, and it resumes whole."""
    with FaultInjection(tmp_path, seed=3) as injection:
        injection.keep_playing(1)
        injection.after_moves(20)
        server = injection.server.process.pid
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(server, resource.RLIMIT_FSIZE, (0, usual[1]))
        [cause] = injection.wait_for_trouble()
        assert str(cause).startswith("The server cannot write to its disk")
        assert "waits. The server cannot write" in injection.server.wait_for("Table ")
        resource.prlimit(server, resource.RLIMIT_FSIZE, usual)
        injection.finish()
    assert injection.games == 1
