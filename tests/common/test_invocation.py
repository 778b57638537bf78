"""The commands that messages tell a person to run."""

import pytest

from citadels.common.command_line import option, own_command


@pytest.mark.parametrize(
    ("script", "on_path", "command"),
    [
        ("{}/.venv/bin/citadels", True, "citadels"),
        ("{}/.venv/bin/citadels", False, "./.venv/bin/citadels"),
        ("/my games/citadels", True, "'/my games/citadels'"),
        ("{}/citadels/__main__.py", False, "./.venv/bin/python -m citadels"),
        ("{}/citadels/__main__.py", True, "python -m citadels"),
    ],
)
def test_it_works_as_the_program_was_started(tmp_path, monkeypatch, script, on_path, command):
    """After `make play` the environment is not on the PATH, and another `citadels` may be."""
    folder = tmp_path / ".venv" / "bin"
    folder.mkdir(parents=True)
    for program in ("citadels", "python"):
        (folder / program).touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(folder) if on_path else "")
    monkeypatch.setattr("sys.executable", str(folder / "python"))
    monkeypatch.setattr("sys.argv", [script.format(tmp_path)])
    assert own_command() == command


@pytest.mark.parametrize(
    ("platform", "command"),
    [
        ("linux", r"citadels --load 'C:\my games\a.json' --bots 'x\a.py:A,easy' --plugin=-a.py"),
        ("win32", r'citadels --load "C:\my games\a.json" --bots "x\a.py:A,easy" "--plugin=-a.py"'),
    ],
)
def test_each_shell_gets_its_own_quotes(monkeypatch, platform, command):
    """cmd knows no single quotes, and a value that starts with a dash stays a value."""
    monkeypatch.setattr("sys.argv", ["pytest"])
    monkeypatch.setattr("sys.platform", platform)
    values = {"--load": r"C:\my games\a.json", "--bots": r"x\a.py:A,easy", "--plugin": "-a.py"}
    assert own_command(*[word for pair in values.items() for word in option(*pair)]) == command
