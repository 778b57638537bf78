"""A progress bar on standard error, which is wiped when the work is done."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from citadels.common.wording import Text


@contextmanager
def progress_bar(title: Text | str, total: int = 1) -> Iterator[Callable[[float], None]]:
    """Give a function to call with how much is done. Outside a terminal, it shows nothing."""
    if not sys.stderr.isatty():
        yield lambda _done: None
        return
    from rich import progress
    from rich.console import Console

    count = progress.MofNCompleteColumn() if total > 1 else progress.TaskProgressColumn()
    columns = (str(title), progress.BarColumn(), count, progress.TimeRemainingColumn())
    console = Console(stderr=True)
    bar = progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4
    )
    task = bar.add_task("", total=total)
    bar.start()
    try:
        yield lambda done: bar.update(task, completed=done)
    finally:
        with suppress(OSError):  # The window may have been closed.
            bar.stop()
