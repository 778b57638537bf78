"""The two editions."""

from __future__ import annotations

from typing import Final

from citadels.common.text import match_name
from citadels.engine.rules import Edition

CLASSIC: Final = Edition(
    "classic",
    goal=8,
    reveals_killed=True,
    automatic_income=True,
    redoes_removal=True,
    ends_on_deadlock=False,
)
EDITION_2016: Final = Edition(
    "2016",
    goal=7,
    reveals_killed=False,
    automatic_income=False,
    redoes_removal=False,
    ends_on_deadlock=True,
)
EDITIONS: Final = {edition.name: edition for edition in (CLASSIC, EDITION_2016)}


def find_edition(name: str) -> Edition:
    """Find an edition by its name."""
    return EDITIONS[match_name(name, EDITIONS, "edition")]
