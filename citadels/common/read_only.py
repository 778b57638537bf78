"""Objects that a bot is handed, and so must not be able to change by accident."""

from typing import Any, NoReturn


def make_read_only(*classes: Any) -> None:
    """Let each public attribute of these classes' objects be set only once, as they are made.

    It is no decorator, since mypyc compiles only plain classes well. Compiled code goes round it.
    """
    for cls in classes:
        cls.__setattr__ = _set_once
        cls.__delattr__ = _refuse


def _set_once(self: object, name: str, value: object) -> None:
    if hasattr(self, name) and name[0] != "_":
        _refuse(self, name)
    object.__setattr__(self, name, value)


def _refuse(self: object, name: str) -> NoReturn:
    raise AttributeError(f"{type(self).__name__}.{name} is part of the game, and is read-only.")
