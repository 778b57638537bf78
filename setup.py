"""What pyproject.toml cannot say: where the packages lie, and what mypyc compiles."""

import os
from glob import glob

from setuptools import Extension, find_namespace_packages, find_packages, setup

# Where simulated games spend their time. The rest would only make compiling slower, and
# the districts must stay interpreted, since compiling drops the docstrings that describe them.
COMPILED = (
    "common/chance",
    "engine/*",
    "characters/*",
    "players/easy",
    "players/random_bot",
    "players/judgement/*",
    "players/search/*",
)
INTERPRETED = ("__init__", "abilities", "events", "history", "player", "registry", "searching")
# Chance needs products that wrap, and bots need floats that are rounded as Python rounds them.
FLAGS = ("-fwrapv", "-ffp-contract=off", "-Wno-error")


def compiled_modules() -> list[Extension]:
    """Translate the busy modules to C, as one library."""
    from mypyc.build import mypycify

    paths = [
        path
        for pattern in COMPILED
        for path in sorted(glob(f"citadels/{pattern}.py"))
        if os.path.basename(path).removesuffix(".py") not in INTERPRETED
    ]
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules: list[Extension] = mypycify(
        [*options, *paths],
        # Without this, mypyc takes it that it has seen every subclass, and refuses a plugin's.
        separate=[(paths, "citadels._compiled")],
        # Higher levels take twice as long, for games that are hardly faster.
        opt_level=os.getenv("MYPYC_OPT_LEVEL", "1"),
        debug_level="0",
    )
    if os.name != "nt":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *FLAGS]
    return modules


setup(
    packages=[
        *find_packages(include=["citadels*"]),
        "citadels.resources",
        *[f"citadels.resources.{name}" for name in find_namespace_packages("resources")],
    ],
    package_dir={"citadels": "citadels", "citadels.resources": "resources"},
    options={"build_ext": {"parallel": True}},
    # tools/packaging/backend.py sets this, and only in a copy of the source tree.
    ext_modules=compiled_modules() if os.getenv("_CITADELS_THIS_BUILD") == "compiled" else [],
)
