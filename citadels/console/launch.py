"""From the command line to a running prompt."""

from __future__ import annotations

import argparse
import sys
from contextlib import closing

from citadels.common.prompt import Prompt, open_prompt
from citadels.common.text import safe
from citadels.console.host import Host
from citadels.console.options import read_options
from citadels.console.session import Session


def play(arguments: list[str]) -> int:
    """Play as a command line asks, and give the exit status."""
    options = read_options(arguments)
    with closing(open_prompt(plain=options.plain)) as prompt:
        open_session(options, prompt).run()
    return 0


def open_session(options: argparse.Namespace, prompt: Prompt) -> Session:
    """Make the session that the options ask for, with its game if they settle that."""
    host = Host(options)
    for warning in host.warnings:
        print(f"Warning: {safe(warning)}", file=sys.stderr)
    session = Session(host, prompt)
    if options.resume:
        session.resume()
    elif options.load is not None:
        session.load(options.load)
    elif options.players is not None:
        session.start(options.players)
    else:
        host.check_any_size()
    return session


def play_from_answer(prompt: Prompt, answer: str) -> int:
    """Play with no options, when the opening question has already been put and answered."""
    open_session(read_options([]), prompt).run(answer)
    return 0
