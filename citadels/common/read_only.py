"""Objects that a bot is handed, and so must not be able to change by accident."""

from types import FunctionType
from typing import Any, NoReturn


def make_read_only(*classes: Any) -> None:
    """Let each public attribute of these classes' objects be set only once, as they are made.

    It is no decorator, since mypyc compiles only plain classes well. Compiled code goes round it.
    """
    for cls in classes:
        cls.__setattr__ = _set_once
        cls.__delattr__ = _refuse


def make_constant(*classes: Any) -> None:
    """Make classes read-only whose objects never change, so that a deep copy may share them."""
    make_read_only(*classes)
    for cls in classes:
        cls.__deepcopy__ = lambda self, memo: self


def skip_checks_in_init(cls: Any) -> None:
    """Let a read-only class that has no subclasses make its objects unchecked, which is quicker."""
    build = cls.__init__
    if isinstance(build, FunctionType):
        plain = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
        unlocked = type(cls.__name__, (cls,), {"__slots__": (), **plain})

        def build_unlocked(self: Any, *arguments: object, **named: object) -> None:
            object.__setattr__(self, "__class__", unlocked)
            build(self, *arguments, **named)
            self.__class__ = cls

        cls.__init__ = build_unlocked


def _set_once(self: object, name: str, value: object) -> None:
    if hasattr(self, name) and name[0] != "_":
        _refuse(self, name)
    object.__setattr__(self, name, value)


def _refuse(self: object, name: str) -> NoReturn:
    raise AttributeError(f"{type(self).__name__}.{name} is part of the game, and is read-only.")
