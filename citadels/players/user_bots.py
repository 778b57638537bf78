"""Bots that users write, named as `FILE.py:Class` or `module:Class`."""

from __future__ import annotations

import os
import random
import reprlib
import sys
import traceback
from collections.abc import Iterator, Sequence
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


def bot_file(name: str) -> str | None:
    """Give the file in a user's bot's name, or None if it names a module."""
    where, _ = _parts(name)
    return where if where.endswith(".py") or "/" in where or os.sep in where else None


def load_user_bot(name: str) -> Player:
    """Make a user's bot, or raise `InputError`. Its `choose` fails only with `BotError`."""
    return UserBot(BotMaker(name))


def describe_fault(error: BaseException, source: str = "") -> str:
    """Word an exception with the line that raised it: the last in `source`, or not in citadels."""
    frames = traceback.extract_tb(error.__traceback__)
    users = [frame for frame in frames if _is_users_file(frame.filename)]
    own = [frame for frame in frames if frame.filename == source] or users
    place = _code_line(own[-1].filename, own[-1].lineno, own[-1].line) if own else ""
    detail = str(error)
    if isinstance(error, SyntaxError) and error.filename:
        place, detail = _code_line(error.filename, error.lineno, error.text), error.msg
    return type(error).__name__ + (f": {safe(detail[:300])}" if detail else "") + place


def _code_line(file: str, number: int | None, line: str | None) -> str:
    """Quote a line of a user's code, to follow a message."""
    return f"\n  {safe(file)}, line {number}: {safe((line or '').strip()[:200])}"


class BotMaker:
    """Makes new bots of one name. A file runs afresh for each, so that they share nothing."""

    def __init__(self, name: str, folder: Path | None = None, file: Path | None = None) -> None:
        """Load the bot once, or raise `InputError`.

        `folder` stands for the current one, and `file` for the one in the name.
        """
        self.name = name
        self._where, self._class_name = _parts(name)
        self._code: CodeType | None = None
        self.source = ""
        self._own_folder = ""
        _make_importable(folder or Path.cwd())
        if named := bot_file(name):
            text, path = read_text(file or named), user_path(file or named).absolute()
            self.source = str(path)
            _make_importable(path.parent)
            with self._faults_explained():
                self._code = compile(text, self.source, "exec", dont_inherit=True)
        with self._faults_explained():
            module = self._module()
        self.source = getattr(module, "__file__", None) or ""
        cls = self._class_in(module)
        with self._faults_explained():
            cls()

    def instance(self) -> Any:
        """Make an object of the user's class."""
        return self._class_in(self._module())()

    @contextmanager
    def in_own_folder(self) -> Iterator[None]:
        """Enter the bot's working folder. It may change that, and ours stays where it was."""
        ours = os.getcwd()
        if self._own_folder not in ("", ours):
            os.chdir(self._own_folder)
        try:
            yield
        finally:
            with suppress(OSError):
                self._own_folder = os.getcwd()
            if self._own_folder != ours:
                os.chdir(ours)

    def _module(self) -> ModuleType:
        if self._code is None:
            return import_module(self._where)
        module = ModuleType(f"citadels_bot_{Path(self.source).stem}")
        module.__file__ = self.source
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
                "The bot {bot} needs a method choose(view, options).", bot=quoted(self.name)
            )
        return cls

    @contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            with self.in_own_folder():
                yield
        except BaseException as error:
            stop_if_asked()
            bot, fault = quoted(self.name, 300), describe_fault(error, self.source)
            raise InputError("Cannot load the bot {bot}: {fault}", bot=bot, fault=fault) from None


class UserBot:
    """A user's bot that has played no game. It lets only legal moves through."""

    def __init__(self, maker: BotMaker) -> None:
        self._maker = maker
        self._bot: Any = None

    def choose(self, view: View, options: Sequence[Move]) -> Move:
        """Ask the bot, which may answer with an option or its text."""
        maker, seed = self._maker, view.dice.seed + view.dice.counter
        try:
            with maker.in_own_folder():
                if self._bot is None:  # Only now, so that its first draws are seeded too.
                    _seed_shared_generators(seed + 1)
                    self._bot = maker.instance()
                _seed_shared_generators(seed)
                answer = self._bot.choose(view, tuple(options))
        except BaseException as error:
            stop_if_asked()
            bot, fault = quoted(maker.name, 300), describe_fault(error, maker.source)
            raise BotError("The bot {bot} raised {fault}", bot=bot, fault=fault) from error
        stop_if_asked()
        chosen = match_option(answer, options)
        if chosen is None:
            raise self._illegal(answer, options)
        return chosen.listed

    def _illegal(self, answer: object, options: Sequence[Move]) -> BotError:
        shown = ", ".join(quoted(str(option)) for option in options[:_OPTIONS_SHOWN])
        code = getattr(self._bot.choose, "__code__", None)
        return BotError(
            "The bot {bot} picked an illegal move: {move} is not among {options}{line}",
            bot=quoted(self._maker.name, 300),
            move=quoted(str(answer)) if isinstance(answer, Move) else safe(reprlib.repr(answer)),
            options=f"{shown}, ..." if len(options) > _OPTIONS_SHOWN else shown,
            line=_code_line(code.co_filename, code.co_firstlineno, "choose") if code else "",
        )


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


def _is_users_file(file: str) -> bool:
    """Tell whether a file of code is neither ours nor Python's own."""
    library = os.path.dirname(os.__file__) + os.sep
    return os.path.isabs(file) and not file.startswith((_OUR_FOLDER, library))
