"""The `citadels` command. It imports next to nothing before it knows what is wanted."""

import os
import sys

# `python -m` puts the current folder first on the path, which workers inherit. A stray file there
# would stand in for a library. It stays only if this package lies in it.
if (
    __name__ == "__main__"
    and os.path.isdir(sys.path[0])
    and os.path.samefile(sys.path[0], os.curdir)
    and os.path.dirname(os.path.dirname(__file__)) != sys.path[0]
):
    del sys.path[0]

from citadels.common.exits import run_guarded
from citadels.common.terminal.prompt import LineTooLongError, Prompt, on_terminal
from citadels.console import OPENING_QUESTION


def main(argv: list[str] | None = None) -> int:
    """Run a command line, and give the exit status."""
    arguments = sys.argv[1:] if argv is None else argv
    try:
        return run_guarded(lambda: _run(arguments), then_exits=argv is None)
    except SystemExit as stop:
        if isinstance(stop.code, str):
            raise
        return stop.code or 0


def _run(arguments: list[str]) -> int:
    if arguments == ["--plain"] or not (arguments or on_terminal()):
        return _ask_before_importing()
    from citadels.cli import CommandLine

    return CommandLine().run(arguments)


def _ask_before_importing() -> int:
    prompt = Prompt()
    while True:
        print(OPENING_QUESTION)
        try:
            answer = prompt.read()
        except LineTooLongError as error:
            print(error)
            continue
        if answer.strip() == "quit":
            return 0
        from citadels.cli import CommandLine

        return CommandLine().play_from_answer(prompt, answer)


if __name__ == "__main__":
    sys.exit(main())
