"""How to start this program again, for messages that name a command."""

from __future__ import annotations

import os
import shlex
import shutil
import sys


def own_command() -> str:
    """Give `citadels` if the shell would find this program by that name, or else what will do."""
    script = sys.argv[0]
    if os.path.basename(script) == "__main__.py":
        return "citadels" if shutil.which("citadels") else "python -m citadels"
    if os.path.basename(script) != "citadels" or shutil.which("citadels") == script:
        return "citadels"
    below_here = os.path.abspath(script).startswith(os.getcwd() + os.sep)
    return shlex.quote(os.path.join(".", os.path.relpath(script)) if below_here else script)
