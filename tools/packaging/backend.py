"""The build backend: setuptools, with a wheel that is compiled wherever that works.

Editable installs and source archives are setuptools' own, and so always pure Python.
"""

from __future__ import annotations

import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from glob import glob
from pathlib import Path

from setuptools.build_meta import (
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# Only a version whose output has been seen to play the same games.
MYPYC = "mypy~=2.5.0"
SOURCES = ("citadels", "resources", "pyproject.toml", "setup.py", "README.md")
# The files that setuptools puts in a wheel by itself, if there are any.
LICENCES = ("LICEN[CS]E*", "COPYING*", "NOTICE*", "AUTHORS*")


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    """Ask for mypyc only if it will be used."""
    return [MYPYC] if "compiled" in _builds_to_try() else []


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    """Build the first kind of wheel that can be built, and give its file's name."""
    for build in _builds_to_try():
        wheel = _build(build, Path(wheel_directory))
        if wheel:
            return wheel
        print(f"The {build} build of Citadels failed.", file=sys.stderr)
    sys.exit(1)


def _builds_to_try() -> tuple[str, ...]:
    wanted = os.environ.get("CITADELS_BUILD", "")
    if wanted in ("pure", "compiled"):
        return (wanted,)
    if wanted:
        sys.exit(f"CITADELS_BUILD must be 'pure' or 'compiled', not {wanted!r}.")
    return ("compiled", "pure") if _may_compile() else ("pure",)


def _may_compile() -> bool:
    if platform.python_implementation() != "CPython":
        return False
    if not Path(sysconfig.get_path("include"), "Python.h").is_file():
        return False
    command = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "")
    # Windows names no compiler, so there only trying will tell.
    return not command or shutil.which(command[0]) is not None


def _build(build: str, destination: Path) -> str | None:
    """Build in a copy, so that nothing is left in the source tree or taken from an old build."""
    with tempfile.TemporaryDirectory() as folder:
        for name in [*SOURCES, *[name for pattern in LICENCES for name in glob(pattern)]]:
            if Path(name).is_dir():
                shutil.copytree(name, Path(folder, name), ignore=_leftovers)
            else:
                shutil.copy(name, folder)
        command = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
        environment = {**os.environ, "_CITADELS_THIS_BUILD": build}
        if subprocess.call([sys.executable, "-c", command], cwd=folder, env=environment):
            return None
        (wheel,) = Path(folder, "dist").glob("*.whl")
        destination.mkdir(parents=True, exist_ok=True)
        shutil.copy(wheel, destination)
        return wheel.name


_leftovers = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd")
