"""Writing and listing autosaves without a game."""

from citadels.common.files.autosave import Autosaves
from citadels.common.files.documents import envelope


def play(summary, *, terminal=True, resume=False, finished=False, close=True):
    """Start or continue a game, and save it once."""
    saves = opened(terminal)
    if resume:
        saves.start(entry=saves.latest())
    assert saves.save(envelope("citadels", summary), finished=finished)
    if close:
        saves.close()
    return saves


def summaries(**which):
    """List the saved games, latest first."""
    return [str(entry.summary) for entry in opened().listing(**which)]


def opened(terminal=True):
    """Open the autosaves as a new process would."""
    return Autosaves("citadels", terminal=terminal)
