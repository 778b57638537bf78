"""The design page shows the code as it is."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "design.md").read_text(encoding="utf-8")
FOLDERS = ("citadels/engine", "citadels/characters", "citadels/districts", "tests/characters")
FILES = [
    ROOT / "citadels/game.py",
    *[p for folder in FOLDERS for p in (ROOT / folder).glob("*.py")],
]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in FILES)


def test_the_examples_are_the_real_code():
    """The Queen, her test and the Factory stand in the project word for word, and so are run."""
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert [example in SOURCE for example in examples] == [True] * 3


def test_the_diagrams_classes_exist():
    """Each name in the class diagram is a class."""
    (diagram,) = re.findall(r"```mermaid\n(.*?)```", PAGE, re.DOTALL)
    assert set(re.findall(r"\b[A-Z]\w+", diagram)) <= set(re.findall(r"\bclass (\w+)", SOURCE))
