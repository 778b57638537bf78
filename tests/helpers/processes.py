"""The program as a process of its own, between pipes."""

import os
import subprocess
import sys
import threading

from tests.helpers.terminal import ROOT


class Program:
    """Runs `citadels ARGS...` with a data folder of its own. Use it in a `with`."""

    def __init__(self, home, *args, before=()):
        """`before` is a command that runs it, such as one that enters a network namespace."""
        self.lines, self._read = [], 0
        self._changed = threading.Condition()
        self.process = subprocess.Popen(
            [*before, sys.executable, "-m", "citadels", *map(str, args)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env={**os.environ, "PYTHONPATH": str(ROOT), "CITADELS_HOME": str(home)},
        )
        self._reader = threading.Thread(target=self._collect, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.kill()

    def kill(self):
        """End it with SIGKILL."""
        self.process.kill()
        self.process.wait()

    def type(self, *lines):
        """Write lines to its input."""
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def wait_for(self, start):
        """Wait for a further line that starts so, and give the rest of it."""

        def found():
            unread = enumerate(self.lines[self._read :], self._read + 1)
            return next((at for at, line in unread if line.startswith(start)), None)

        with self._changed:
            at = self._changed.wait_for(found, 60)
        assert at, f"Waited in vain for {start!r}:\n" + "\n".join(self.lines[-30:])
        self._read = at
        return self.lines[at - 1].removeprefix(start)

    def finish(self):
        """End its input, wait for it, and give its status."""
        self.process.stdin.close()
        status = self.process.wait(60)
        self._reader.join(60)
        return status

    def _collect(self):
        for line in self.process.stdout:
            with self._changed:
                self.lines.append(line.rstrip("\n"))
                self._changed.notify_all()


def standing_server(home, *args):
    """Start `citadels serve` on a free port, and give it and its address."""
    server = Program(home, "serve", "--port", "0", "--no-browser", *args)
    return server, server.wait_for("Serving at ").rstrip("/")
