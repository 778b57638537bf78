"""What Tab offers."""

import pytest

from citadels.common.terminal.completion import complete_file_name, fitting_lines


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("load ", ["load my game.json", "load old/"]),
        ("LOAD my g", ["LOAD my game.json"]),
        ('save --force "my', ['save --force "my game.json"']),
        ("load ~/old/", ["load ~/old/a.json"]),
        ("load .", ["load .hidden"]),
        ("load nowhere/", []),
        ("build ", []),
        ("load", []),
    ],
)
def test_file_names_complete(tmp_path, monkeypatch, typed, lines):
    """Folders, spaces, quotes and `~` work; hidden and hostile names are not offered."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "old").mkdir()
    for name in ("my game.json", "old/a.json", ".hidden", "\x1b[2J"):
        (tmp_path / name).touch()
    assert complete_file_name(typed) == lines


def test_lines_fit_whatever_the_case_and_spacing():
    """Only lines that start as typed are kept, once each."""
    assert fitting_lines(" BUILD  ", ["build", "build Docks", "build Docks"]) == ["build Docks"]
