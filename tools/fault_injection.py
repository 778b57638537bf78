"""Kill a server, and cut, delay and stall its clients: `python -m tools.fault_injection`.

Scripted people play both games at a real server, on loopback. After each game, the moves in it
must be exactly those that were acknowledged. Others end a game every few moves, and go away
around its end. Each result must reach each of its players, and never again after its receipt.
"""

import argparse
import tempfile
import time
from pathlib import Path

from citadels.online.limits import PING_SECONDS, PONG_SECONDS, Limits
from tests.helpers.fault_injection import TABLES, FaultInjection

_LONG_ENOUGH_TO_BE_DROPPED = PING_SECONDS + PONG_SECONDS + 3


def main() -> None:
    """Run each ordeal, and count what was checked."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--kills", type=int, default=100, help="how often to kill the server (%(default)s)")
    add("--seconds", type=float, default=120, help="how long to disturb clients (%(default)s)")
    add("--seed", type=int, default=0)
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as home,
        FaultInjection(Path(home), options.seed) as injection,
    ):
        for _ in range(options.kills):
            injection.keep_playing(len(TABLES))
            injection.kill_at_a_random_moment()
        _finish(f"{options.kills} kills", injection)
    with (
        tempfile.TemporaryDirectory() as home,
        FaultInjection(Path(home), options.seed) as injection,
    ):
        injection.seat_rematch_players()
        for _ in range(options.kills):
            injection.kill_at_a_random_moment()
        injection.finish()
        moments = ", ".join(
            f"{count} after {what}" for what, count in injection.kills_after.items()
        )
        print(f"{options.kills} kills around ends and rematches: {moments}.", flush=True)
        print(
            f"{injection.results} results, {injection.absences} absences. Each result came once.",
            flush=True,
        )
    with (
        tempfile.TemporaryDirectory() as home,
        FaultInjection(Path(home), options.seed) as injection,
    ):
        injection.disturb(cuts=0.01, stalls=0.0005, stall_seconds=_LONG_ENOUGH_TO_BE_DROPPED)
        end = time.monotonic() + options.seconds
        while time.monotonic() < end:
            injection.keep_playing(2 * len(TABLES))
            time.sleep(2 * len(TABLES) * 60 / Limits().openings_a_minute)
        _finish("Cuts, delays and stalls", injection)


def _finish(title: str, injection: FaultInjection) -> None:
    injection.finish()
    counts = (
        f"{injection.games} games, {injection.moves} moves, "
        f"{injection.proxy.connections} connections"
    )
    print(f"{title}: {counts}. No move was lost or made twice.", flush=True)


if __name__ == "__main__":
    main()
