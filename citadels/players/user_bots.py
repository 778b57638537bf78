"""Bots that users write, named as `FILE.py:Class` or `module:Class`."""

from __future__ import annotations

import os
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Final

from citadels.common.chance import derive_seed
from citadels.common.errors import BotError, InputError
from citadels.common.exits import stop_if_asked
from citadels.common.files.reading import file_label, read_text, user_path
from citadels.common.text import quoted, safe, suggestion
from citadels.common.wording import Text, sentences
from citadels.engine.knowledge.view import View
from citadels.engine.moves import Move, match_option
from citadels.players import Player

_OUR_FOLDER: Final = str(Path(__file__).parent.parent) + os.sep
_OPTIONS_SHOWN: Final = 8


def is_user_bot(name: str) -> bool:
    """Tell whether a name is meant for a user's bot, and not for a level."""
    return ":" in name or name.endswith(".py")


def bot_file(name: str) -> str | None:
    """Give the file in a user's bot's name, or None if it names a module."""
    where, _ = _parts(name)
    return where if where.endswith(".py") or "/" in where or os.sep in where else None


def load_user_bot(name: str) -> Player:
    """Make a user's bot, or raise `InputError`. Its `choose` fails only with `BotError`."""
    return BotMaker(name).make()


def bot_label(name: str) -> str:
    """Start a sentence about a user's bot."""
    return f"The bot {quoted(name, 300)}"


def describe_fault(error: BaseException, source: str = "") -> str:
    """Word an exception with the line that raised it: the last in `source`, or not in citadels."""
    frames = traceback.extract_tb(error.__traceback__)
    foreign = [frame for frame in frames if is_users_file(frame.filename)]
    own = [frame for frame in frames if frame.filename == source] or foreign
    place = (own[-1].filename, own[-1].lineno, own[-1].line) if own else None
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, detail = (error.filename, error.lineno, error.text), error.msg
    text = type(error).__name__ + (f": {safe(detail[:300])}" if detail else "")
    return text if place is None else text + describe_line(*place)


def describe_line(file: str, number: int | None, line: str | None) -> str:
    """Quote a line of a user's code, to follow a message."""
    return f"\n  {safe(file)}, line {number}: {safe((line or '').strip()[:200])}"


class _OwnFolder:
    """A bot's working folder. It may change it, and ours stays where it was."""

    def __init__(self) -> None:
        self._path = ""

    @contextmanager
    def entered(self) -> Iterator[None]:
        ours = os.getcwd()
        if self._path not in ("", ours):
            os.chdir(self._path)
        try:
            yield
        finally:
            with suppress(OSError):
                self._path = os.getcwd()
            if self._path != ours:
                os.chdir(ours)


class BotMaker:
    """Makes new bots of one name. A file runs afresh for each, so that they share nothing."""

    def __init__(self, name: str, folder: Path | None = None, file: Path | None = None) -> None:
        """Load the bot once, or raise `InputError`.

        `folder` stands for the current one, and `file` for the one in the name.
        """
        self._name = name
        self._where, self._class_name = _parts(name)
        self._code: CodeType | None = None
        self._source = ""
        self._folder = _OwnFolder()
        _make_importable(folder or Path.cwd())
        if named := bot_file(name):
            text, path = read_text(file or named), user_path(file or named).absolute()
            self._source = str(path)
            _make_importable(path.parent)
            with self._faults_explained():
                self._code = compile(text, self._source, "exec", dont_inherit=True)
        with self._faults_explained():
            module = self._module()
        self._source = getattr(module, "__file__", None) or ""
        cls = self._class_in(module)
        with self._faults_explained():
            cls()

    def make(self) -> UserBot:
        """Make a bot that has played no game."""
        return UserBot(
            self._name, lambda: self._class_in(self._module())(), self._source, self._folder
        )

    def _module(self) -> ModuleType:
        if self._code is None:
            return import_module(self._where)
        module = ModuleType(f"citadels_bot_{Path(self._source).stem}")
        module.__file__ = self._source
        sys.modules[module.__name__] = module  # Dataclasses and pickle look for it there.
        exec(self._code, vars(module))
        return module

    def _class_in(self, module: ModuleType) -> Any:
        cls = getattr(module, self._class_name, None)
        if not isinstance(cls, type):
            classes = [name for name, value in vars(module).items() if isinstance(value, type)]
            where, name = file_label(self._where), quoted(self._class_name)
            missing = Text("{where} has no class {name}.", where=where, name=name)
            raise InputError(sentences(missing, suggestion(self._class_name, classes)))
        if not callable(getattr(cls, "choose", None)):
            raise InputError(
                "The bot {bot} needs a method choose(view, options).", bot=quoted(self._name)
            )
        return cls

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            with self._folder.entered():
                yield
        except BaseException as error:
            stop_if_asked()
            bot, fault = quoted(self._name, 300), describe_fault(error, self._source)
            raise InputError("Cannot load the bot {bot}: {fault}", bot=bot, fault=fault) from None


class UserBot:
    """Wraps a user's bot, and lets only legal moves through."""

    def __init__(self, name: str, make: Callable[[], Any], source: str, folder: _OwnFolder) -> None:
        self._label = bot_label(name)
        self._folder = folder
        self._make = make
        self._bot: Any = None
        self._source = source
        self.moves: list[Move] = []  # All that it has chosen.

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Ask the bot, which may answer with an option or its text."""
        seed = view.dice.seed + view.dice.counter
        try:
            with self._folder.entered():
                if self._bot is None:  # Only now, so that its first draws are seeded too.
                    _seed_shared_generators(seed + 1)
                    self._bot = self._make()
                _seed_shared_generators(seed)
                answer = self._bot.choose(view, tuple(options))
        except BaseException as error:
            stop_if_asked()
            raise BotError(f"{self._label} raised {describe_fault(error, self._source)}") from error
        stop_if_asked()
        chosen = match_option(answer, options)
        if chosen is None:
            raise BotError(self._illegal(answer, options))
        self.moves.append(chosen.listed)
        return chosen.listed

    def _illegal(self, answer: object, options: Sequence[Move]) -> str:
        picked = quoted(str(answer)) if isinstance(answer, Move) else safe(reprlib.repr(answer))
        shown = [quoted(str(option)) for option in options[:_OPTIONS_SHOWN]]
        more = ", ..." if len(options) > _OPTIONS_SHOWN else ""
        text = f"{self._label} picked an illegal move: {picked} is not among {', '.join(shown)}"
        code = getattr(self._bot.choose, "__code__", None)
        place = f"\n  {safe(code.co_filename)}, line {code.co_firstlineno}: choose" if code else ""
        return text + more + place


def _seed_shared_generators(seed: int) -> None:
    """Let a bot that draws from these repeat itself, in any process and in a resumed game."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(derive_seed(seed) % 2**32)


def _parts(name: str) -> tuple[str, str]:
    where, _, class_name = [part.strip() for part in name.rpartition(":")]
    if not where or not class_name.isidentifier():
        raise InputError(
            "Name a bot as FILE.py:Class or module:Class, not {name}.", name=quoted(name)
        )
    return where, class_name


def _make_importable(folder: Path) -> None:
    # Last, so that a stray file there cannot stand in for a library.
    if str(folder) not in sys.path:
        sys.path.append(str(folder))


def is_users_file(file: str) -> bool:
    """Tell whether a file of code is neither ours nor Python's own."""
    library = os.path.dirname(os.__file__) + os.sep
    return os.path.isabs(file) and not file.startswith((_OUR_FOLDER, library))
