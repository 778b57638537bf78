"""Commands for a person to run, written so that this system's shell takes them as printed."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import sys


def own_command(*arguments: str) -> str:
    """Write the line that starts this very program with `arguments`."""
    return " ".join(map(_shell_word, [*_program(), *arguments]))


def option(name: str, value: str) -> list[str]:
    """Write an option as arguments, even if its value looks like another option."""
    return [f"{name}={value}"] if value.startswith("-") else [name, value]


def how_to_install(extra: str) -> str:
    """Say how to add an extra's libraries to the environment that this program runs in."""
    python = _shell_word(_python())
    return f'In your checkout of citadels, run: {python} -m pip install ".[{extra}]"'


def _program() -> list[str]:
    folder, script = os.path.split(sys.argv[0])
    if script == "__main__.py" and os.path.basename(folder) == "citadels":
        return [_python(), "-m", "citadels"]
    if script.removesuffix(".exe") == "citadels":
        return [_shortest(sys.argv[0], "citadels")]
    return ["citadels"]


def _python() -> str:
    return _shortest(sys.executable, "python")


def _shortest(path: str, name: str) -> str:
    """Give `name` if the shell would find it beside `path`, or else the way to `path`."""
    full = os.path.abspath(path)
    found = shutil.which(name)
    if found and os.path.normcase(os.path.dirname(os.path.abspath(found))) == os.path.normcase(
        os.path.dirname(full)
    ):
        return name
    try:
        below_here = full.startswith(os.getcwd() + os.sep)
    except OSError:
        below_here = False
    return os.path.join(".", os.path.relpath(full)) if below_here else full


def _shell_word(word: str) -> str:
    if sys.platform != "win32":
        return shlex.quote(word)
    # cmd and PowerShell both know double quotes, which no Windows file name can hold.
    return word if re.fullmatch(r"[\w.:\\/+-]+", word) else f'"{word}"'
