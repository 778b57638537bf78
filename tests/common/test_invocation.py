"""The command that messages tell a person to run."""

import pytest

from citadels.common.invocation import own_command


@pytest.mark.parametrize(
    ("script", "on_path", "command"),
    [
        ("{}/.venv/bin/citadels", True, "citadels"),
        ("{}/.venv/bin/citadels", False, "./.venv/bin/citadels"),
        ("/my games/citadels", False, "'/my games/citadels'"),
        ("{}/citadels/__main__.py", False, "python -m citadels"),
        ("{}/citadels/__main__.py", True, "citadels"),
    ],
)
def test_it_works_as_the_program_was_started(tmp_path, monkeypatch, script, on_path, command):
    """After `make play`, the environment's folder is not on the PATH."""
    folder = tmp_path / ".venv" / "bin"
    folder.mkdir(parents=True)
    (folder / "citadels").touch(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(folder) if on_path else "")
    monkeypatch.setattr("sys.argv", [script.format(tmp_path)])
    assert own_command() == command
