"""Which kind of wheel the build backend makes, tried on a project that is quick to build."""

import zipfile

import pytest

from tools.packaging import backend

SETUP = """
import os, setuptools
build = os.environ["_CITADELS_THIS_BUILD"]
assert build != os.environ["BROKEN"]
assert not os.path.exists("citadels/stale.so")
setuptools.setup(name=build, version="1", packages=["citadels"])
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Enter a project whose wheel is named for its build, on a machine with a compiler."""
    for folder in ("citadels", "resources"):
        (tmp_path / folder).mkdir()
    for name in ("pyproject.toml", "README.md", "citadels/__init__.py", "citadels/stale.so"):
        (tmp_path / name).touch()
    (tmp_path / "setup.py").write_text(SETUP)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(backend, "_may_compile", lambda: True)
    monkeypatch.delenv("CITADELS_BUILD", raising=False)
    monkeypatch.setenv("BROKEN", "")
    return tmp_path


def test_a_wheel_is_compiled_unless_told_otherwise(project):
    """The build leaves nothing in the source tree, and takes no old library from it."""
    before = set(project.rglob("*"))
    name = backend.build_wheel("dist")
    assert name.startswith("compiled-")
    assert set(project.rglob("*")) - before == {project / "dist", project / "dist" / name}
    assert backend.get_requires_for_build_wheel() == [backend.MYPYC]


def test_a_failure_to_compile_falls_back_to_pure_python(project, monkeypatch, capfd):
    """The install goes on, and says what happened."""
    monkeypatch.setenv("BROKEN", "compiled")
    assert backend.build_wheel("dist").startswith("pure-")
    assert "The compiled build of Citadels failed." in capfd.readouterr().err


def test_a_forced_compiled_build_does_not_fall_back(project, monkeypatch):
    """Someone who asks for the compiled build never gets the pure one unawares."""
    monkeypatch.setenv("BROKEN", "compiled")
    monkeypatch.setenv("CITADELS_BUILD", "compiled")
    with pytest.raises(SystemExit):
        backend.build_wheel("dist")


def test_a_forced_pure_build_needs_no_mypyc(project, monkeypatch):
    """It is pure even where there is a compiler."""
    monkeypatch.setenv("CITADELS_BUILD", "pure")
    assert backend.get_requires_for_build_wheel() == []
    assert backend.build_wheel("dist").startswith("pure-")


def test_an_unknown_build_is_refused(project, monkeypatch):
    """The message lists the two that there are."""
    monkeypatch.setenv("CITADELS_BUILD", "fast")
    with pytest.raises(SystemExit, match="'pure' or 'compiled', not 'fast'"):
        backend.build_wheel("dist")


def test_a_licence_reaches_the_wheel(project):
    """The copy that is built has the owner's licence file, if there is one."""
    (project / "LICENSE").write_text("terms")
    with zipfile.ZipFile(project / "dist" / backend.build_wheel("dist")) as wheel:
        assert [name for name in wheel.namelist() if name.endswith("/LICENSE")]
