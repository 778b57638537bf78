"""From the command line to a running prompt."""

from __future__ import annotations

import argparse
import sys
from contextlib import closing

from citadels.common.errors import InputError
from citadels.common.prompt import Prompt, open_prompt
from citadels.common.text import safe
from citadels.console.host import Host
from citadels.console.options import read_options
from citadels.console.session import Session


def play(arguments: list[str]) -> int:
    """Play as a command line asks, and give the exit status."""
    options = read_options(arguments)
    with closing(open_prompt(plain=options.plain)) as prompt:
        return _run(open_session(options, prompt))


def open_session(options: argparse.Namespace, prompt: Prompt) -> Session:
    """Make the session that the options ask for, with its game if they settle that."""
    host = Host(options)
    for warning in host.warnings:
        print(f"Warning: {safe(warning)}", file=sys.stderr)
    session = Session(host, prompt, auto=options.auto)
    if options.resume:
        session.resume(overriding=True)
    elif options.load is not None:
        session.load(options.load, overriding=True)
    elif options.players is not None:
        session.start(options.players)
    else:
        host.check_any_size()
    return session


def play_from_answer(prompt: Prompt, answer: str) -> int:
    """Play with no options, when the opening question has already been put and answered."""
    return _run(open_session(read_options([]), prompt), answer)


def _run(session: Session, first_line: str | None = None) -> int:
    try:
        session.run(first_line)
    except (InputError, EOFError, OSError):
        raise
    except Exception as error:
        if not _has_plugin_cards(session):
            raise
        from citadels.players.user_bots import describe_fault

        raise InputError(f"A plugin's card stopped the game: {describe_fault(error)}") from None
    return 0


def _has_plugin_cards(session: Session) -> bool:
    from citadels.catalog.plugins import plugin_of

    if session.match is None:
        return False
    rules = session.match.rules
    abilities = [card.ability for card in rules.deck if card.ability is not None]
    return any(map(plugin_of, (*rules.characters, *abilities)))
