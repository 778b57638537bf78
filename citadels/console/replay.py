"""`citadels replay`: finding the game that is meant, and playing on from it."""

from argparse import Namespace
from contextlib import closing
from pathlib import Path

from citadels.common.command_line import Parser, own_command
from citadels.common.errors import InputError
from citadels.common.terminal.autosave_list import AutosaveList
from citadels.common.terminal.program import Program
from citadels.common.terminal.shell import open_prompt
from citadels.console.options import read_options
from citadels.console.replay_viewer import ReplayViewer, open_recorded
from citadels.console.shell import CitadelsShell
from citadels.plugin.loader import load_plugins
from citadels.table.recording import Recording


def main(program: Program, argv: list[str]) -> int:
    """Run `citadels replay` with the arguments that follow it, and give the exit status."""
    parser = Parser("citadels replay", description="Step through a saved game from its start.")
    add = parser.add_mutually_exclusive_group().add_argument
    add("file", nargs="?", metavar="FILE", help="a save, or an autosave's number (the latest)")
    add("--game", metavar="N", help="a finished game, by its number in the record")
    add = parser.add_argument
    add("--auto", action="store_true", help="run to the end without t")
    add("--plugin", action="append", default=[], metavar="FILE.py", help="cards that it needs")
    add("--plain", action="store_true", help="no colour or line editing")
    options = parser.parse_args(argv)
    load_plugins(options.plugin)
    if options.game is None:
        recording = Recording.load(_save_named(options.file))
    else:
        recording = open_recorded(options.game)
    with closing(open_prompt(plain=options.plain)) as prompt:
        way_on = ReplayViewer(recording, prompt).run(to_the_end=options.auto)
        if way_on is not None:
            shell = CitadelsShell(
                program, read_options([], Namespace(plugin=options.plugin)), prompt
            )
            shell.take_over(shell.tables.branch(*way_on))
            shell.run()
    return 0


def _save_named(name: str | None) -> str | Path:
    autosaves = AutosaveList(CitadelsShell.game)
    if name is not None:
        entry = autosaves.find(name)
        return entry.path if entry else name
    entries = autosaves.entries()
    if not entries:
        raise InputError(
            "There is no autosave to replay. Name a save: {command}",
            command=own_command("replay", "FILE"),
        )
    return max(entries, key=lambda entry: entry.time).path
