"""Gold, cards and districts move only by the paths that claim so."""

import ast

import pytest

from tests.helpers.terminal import ROOT

pytestmark = pytest.mark.slow

# What only these files may write. A position that is being set up is not yet in play.
WRITERS = {
    **dict.fromkeys(("gold", "pot", "hands", "deck", "sightings"), "engine/transfers.py"),
    **dict.fromkeys(("cities", "stashes", "completed"), "engine/cities.py"),
}
IMAGINING = (
    "engine/knowledge/sampling.py",
    "players/proof/masking.py",
    "players/proof/solver.py",
    "players/trained/past_rounds.py",
)
SETTING_UP = (
    "engine/state.py",
    "storage/",
    "catan/",
    "lab/conformance/",
    "lab/effects.py",
    *IMAGINING,
)
CHANGING_METHODS = ("append", "extend", "insert", "pop", "remove", "clear", "sort", "reverse")


def parts_written(source):
    """Find the parts of a state that some code assigns to, deletes from or changes in place."""
    written = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            written.append(node)
        elif isinstance(node, ast.Attribute) and node.attr in CHANGING_METHODS:
            written.append(node.value)
    parts = [node.value if isinstance(node, ast.Subscript) else node for node in written]
    owned = [part for part in parts if isinstance(part, ast.Attribute) and part.attr in WRITERS]
    return {part.attr for part in owned if ast.unparse(part.value) != "self"}


def test_no_write_bypasses_its_path():
    """No card and no other part of the engine touches a purse, a hand, the deck or a city."""
    package = ROOT / "citadels"
    files = {path.relative_to(package).as_posix(): path for path in package.rglob("*.py")}
    bypasses = [
        (name, part)
        for name, path in files.items()
        for part in parts_written(path.read_text(encoding="utf-8"))
        if name != WRITERS[part] and not name.startswith(SETTING_UP)
    ]
    assert bypasses == []


def test_a_write_would_be_found():
    """However it is spelt."""
    source = "state.gold[0] -= 1; del state.deck[:2]; a, state.pot = b; state.hands.append(c)"
    assert parts_written(source) == {"gold", "deck", "pot", "hands"}
