"""Loading people's own cards: the files that they name, and the packages that they install."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, Final

import citadels.characters  # noqa: F401 (the built-in names must be taken first)
from citadels.catalog.decks import name_key
from citadels.catalog.presets import PRESETS
from citadels.catalog.table import MAX_NAME
from citadels.common.errors import InputError
from citadels.common.reading import file_label, read_text, user_path
from citadels.common.text import fold, quoted, safe
from citadels.engine.abilities import Ability, Character
from citadels.engine.moves import MAX_RANK
from citadels.engine.registry import ABILITIES, CHARACTERS
from citadels.engine.steps import STEP_KINDS

ENTRY_POINT_GROUP: Final = "citadels.plugins"

_BUILT_IN: Final = ("citadels.characters.", "citadels.districts.", "citadels.engine.")
_ORIGINS: Final[dict[object, str]] = {}
_LOADED: Final[set[object]] = set()  # Files, entry points, and the search paths looked through.


def load_plugins(files: Iterable[str | Path] = ()) -> None:
    """Load the installed plugins and then `files`, each once. One that fails adds nothing."""
    _once(tuple(sys.path), _load_installed)
    for name in files:
        path = user_path(name)
        _once(os.path.realpath(path), partial(_load_file, path))


def plugin_of(part: object) -> str:
    """Name the plugin that an ability, a character or a kind of step is from; "" if built in."""
    module = type(part).__module__
    return _ORIGINS.get(part) or ("" if module.startswith(_BUILT_IN) else module)


def _once(key: object, load: Callable[[], None]) -> None:
    if key in _LOADED:
        return
    _LOADED.add(key)  # First, since a plugin may itself start a game.
    try:
        load()
    except BaseException:
        _LOADED.discard(key)
        raise


def _load_installed() -> None:
    if not any(map(_may_hold_plugins, sys.path)):
        return
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.value):
        package = entry.dist.name if entry.dist else entry.name
        label = f"the installed plugin {quoted(package)}"
        _once(("installed", entry.value), partial(_register, entry.load, package, label))


def _may_hold_plugins(folder: str) -> bool:
    """Look for the group's name in a folder's packages, to spare importing importlib.metadata."""
    try:
        names = os.listdir(folder or ".")
    except (OSError, ValueError):
        return os.path.isfile(folder)  # A zipped library, which is not worth a look of our own.
    for name in names:
        if name.endswith((".dist-info", ".egg-info")):
            with suppress(OSError), open(os.path.join(folder, name, "entry_points.txt"), "rb") as f:
                if ENTRY_POINT_GROUP.encode() in f.read():
                    return True
    return False


def _load_file(path: Path) -> None:
    source = read_text(path)
    module = ModuleType(f"citadels_plugin_{len(_LOADED)}")
    module.__file__ = str(path)

    def run() -> None:
        sys.modules[module.__name__] = module  # Dataclasses look their module up.
        exec(compile(source, str(path), "exec", dont_inherit=True), module.__dict__)

    _register(run, path.name, f"the plugin {file_label(path)}", str(path))


def _register(run: Callable[[], object], origin: str, label: str, file: str = "") -> None:
    """Run a plugin's code, check what it registers, and take all of that back on a failure."""
    registries: tuple[dict[str, Any], ...] = (ABILITIES, CHARACTERS, STEP_KINDS)
    abilities = {key: dict(versions) for key, versions in ABILITIES.items()}
    backups: tuple[dict[str, Any], ...] = (abilities, dict(CHARACTERS), dict(STEP_KINDS))
    before = _registered()
    try:
        run()
        added = [(key, part) for part, key in _registered().items() if part not in before]
        for key, part in added:
            _check_part(part, key in before.values())
    except (Exception, SystemExit) as error:
        for registry, backup in zip(registries, backups, strict=True):
            registry.clear()
            registry.update(backup)
        raise InputError(f"Cannot load {label}: {_failure(error, file)}") from None
    _ORIGINS.update({part: safe(origin) for _, part in added})


def _registered() -> dict[Any, tuple[str, str]]:
    """Give everything that is registered, with what it is and the key that it goes by."""
    parts: dict[Any, tuple[str, str]] = {kind: ("step", name) for name, kind in STEP_KINDS.items()}
    parts.update({part: ("character", key) for key, part in CHARACTERS.items()})
    for key, versions in ABILITIES.items():
        parts.update(dict.fromkeys(versions.values(), ("ability", name_key(key))))
    return parts


def _check_part(part: Any, name_taken: bool) -> None:
    name = getattr(part, "name", None)
    if not isinstance(name, str):
        raise InputError(f"{type(part).__name__} must be a subclass of Ability or Character.")
    if name_taken:
        raise InputError(f"the name {quoted(name)} is already taken.")
    if not fold(name) or len(name) > MAX_NAME or safe(name) != name:
        raise InputError(f"{quoted(name)} is not a name of 1 to {MAX_NAME} printable characters.")
    if part in CHARACTERS.values():
        _check_character(part)


def _check_character(part: Ability) -> None:
    if not isinstance(part, Character) or part.rank not in range(1, MAX_RANK + 1):
        raise InputError(f"the {part.name} must be a Character with a rank from 1 to {MAX_RANK}.")
    if fold(part.name) in [fold(name.replace("-", "")) for name in (*PRESETS, "random", "none")]:
        raise InputError(f"the name {quoted(part.name)} is already taken.")


def _failure(error: BaseException, file: str) -> str:
    """Word what a plugin raised, with the line of its own file."""
    from traceback import extract_tb

    if isinstance(error, SyntaxError):
        cause = f"a syntax error at line {error.lineno}, column {error.offset}: {error.msg}."
        return f"it has {safe(cause)}"
    lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == file]
    cause = safe(str(error)[:300]).rstrip(".")
    if not isinstance(error, InputError):
        cause = f"{type(error).__name__}: {cause}".removesuffix(": ")
    return f"line {lines[-1]}: {cause}." if lines else f"{cause}."
