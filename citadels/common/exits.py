"""Ending quietly, whatever ends the program."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from citadels.common.errors import InputError
from citadels.common.text import safe

STOP_SIGNALS = tuple(
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
)


def run_guarded(main: Callable[[], int | None]) -> int:
    """Run a command and give its exit status, with no traceback for any ordinary ending.

    The end of input and a closed pipe give 0, an InputError 2, and a signal 128 plus its number.
    Ctrl-C reaches `main` as KeyboardInterrupt, and SIGTERM and SIGHUP as SystemExit.
    """
    _prepare_output()
    # A signal that is ignored, as under nohup, stays so.
    heeded = [number for number in STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, _stop) for number in heeded}
    try:
        return _status_of(main)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    finally:
        for number in previous:
            signal.signal(number, signal.SIG_IGN)
        _settle_output()
        for number, handler in previous.items():
            signal.signal(number, handler)


def stop_exception(number: int) -> BaseException:
    """Make the exception by which a signal unwinds the program."""
    return KeyboardInterrupt() if number == signal.SIGINT else SystemExit(128 + number)


def _stop(number: int, _frame: object) -> None:
    raise stop_exception(number)


def _status_of(main: Callable[[], int | None]) -> int:
    try:
        status = main() or 0
        sys.stdout.flush()
    except (EOFError, ConnectionError):
        return 0
    except InputError as error:
        _complain(str(error))
        return 2
    except OSError as error:
        if error.errno == errno.EIO and _terminal_is_gone():
            return 0
        _complain(f"Stopped by a system error: {error}")
        return 1
    return status


def _terminal_is_gone() -> bool:
    """A terminal that has hung up is still a character device, but no longer a terminal."""
    import stat

    return any(stat.S_ISCHR(os.fstat(fd).st_mode) and not os.isatty(fd) for fd in (0, 1))


def _complain(message: str) -> None:
    with suppress(OSError):
        sys.stdout.flush()
    with suppress(OSError):
        print(*map(safe, message.split("\n")), sep="\n", file=sys.stderr)


def _prepare_output() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace"))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _settle_output() -> None:
    """Flush now, and silence a dead stream, or Python complains of it while shutting down."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), stream.fileno())
