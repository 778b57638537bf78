"""The data files that ship with the program."""

from pathlib import Path


def resource_path(name: str) -> Path:
    """Find a file of `resources/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent.parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources") / name
