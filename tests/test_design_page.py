"""The design page shows the code as it is."""

import re
from pathlib import Path
from textwrap import indent

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "design.md").read_text(encoding="utf-8")
FILES = [*(ROOT / "citadels").rglob("*.py"), *(ROOT / "tests" / "characters").glob("*.py")]
SOURCE = "".join(path.read_text(encoding="utf-8") for path in FILES)


def test_the_examples_are_the_real_code():
    """The Queen, the Beggar and its test stand in the project word for word, and so are run."""
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert [each in SOURCE or indent(each, "    ") in SOURCE for each in examples] == [True] * 3


def test_its_classes_and_folders_exist():
    """Each capitalised name is a class, and every folder of the package is in the table."""
    assert set(re.findall(r"`([A-Z]\w+)`", PAGE)) <= set(re.findall(r"\bclass (\w+)", SOURCE))
    folders = {path.parent.name for path in ROOT.glob("citadels/*/__init__.py")}
    assert set(re.findall(r"`(\w+)/`", PAGE)) == {*folders, "citadels"}
