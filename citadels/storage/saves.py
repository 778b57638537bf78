"""Saving a game, and loading a save or a scenario."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final, Generic, TypeVar
from weakref import WeakKeyDictionary

from citadels.common.files import documents
from citadels.common.files.json_text import Rows, render_json
from citadels.common.files.reading import user_path
from citadels.common.files.schemas import in_file, require, within
from citadels.engine.history import History
from citadels.engine.rounds import opening_event
from citadels.engine.state import State
from citadels.game import Game
from citadels.plugin.loader import load_plugins
from citadels.storage import fields, records
from citadels.storage.fields import each, field, number, word
from citadels.storage.records import Record, SeatedGame
from citadels.storage.scenarios import read_scenario
from citadels.storage.validation import check_sense

T = TypeVar("T")

FORMAT: Final = 3

_GAME: Final = "citadels"
_SHORTENED: Final = ", shortened"
_SHORT_TEXT: Final = 100


def save_game(game: Game, path: str | Path, *, force: bool = False) -> None:
    """Save a game. A file that is not a save is replaced only with `force`.

    At the console, a person plays the first seat and `normal` bots play the others.
    """
    seated = SeatedGame(game, [None, *["normal"] * (game.state.rules.seats - 1)])
    documents.write_save(path, save_document(seated), force)


def load_game(path: str | Path) -> Game:
    """Open a save or a scenario, or raise `InputError` with what is wrong with it."""
    return load_sitting(path).game


def save_text(seated: SeatedGame) -> str:
    """Give the text of a save."""
    return render_json(save_document(seated))


def load_sitting(path: str | Path) -> SeatedGame:
    """Open a save or a scenario, or raise `InputError` with what is wrong with it."""
    path = user_path(path)
    return read_seated(documents.read_document(path), str(path))


class _Growing(Generic[T]):
    """The rendered rows of a list that grows at its end, and is cut there by an undo."""

    def __init__(self, write: Callable[[T], Record]) -> None:
        self._write = write
        self._items: list[T] = []
        self._rows = Rows()

    def rows(self, items: Sequence[T]) -> Rows:
        kept = min(len(items), len(self._items))
        while kept and items[kept - 1] is not self._items[kept - 1]:
            kept -= 1
        self._items[kept:] = items[kept:]
        self._rows.truncate(kept)
        self._rows.extend(map(self._write, items[kept:]))
        return self._rows


class _Written:
    """What earlier saves of one game have worked out, so that an autosave is not felt."""

    def __init__(self, game: Game) -> None:
        rules = game.state.rules
        self.history = game.history
        self.cards = Rows(records.write_cards(rules))
        self.start = records.write_position(game.history.start)
        self.moves = _Growing(partial(records.write_move, rules))
        self.events = _Growing(partial(records.write_event, rules))


_WRITTEN: Final[WeakKeyDictionary[Game, _Written]] = WeakKeyDictionary()


def save_document(seated: SeatedGame) -> Record:
    """Give a save for `render_json` or `Autosaves.save`, to be used before the game moves on."""
    game = seated.game
    if inherited := game.history.inherited:  # Events without their secrets could not be read.
        start, moves, events = game.history.start, game.history.moves, game.events[inherited:]
        game = Game(game.state.copy(), History(start, moves, [opening_event(start), *events]))
    written = _WRITTEN.get(game)
    if written is None or written.history is not game.history:
        written = _WRITTEN[game] = _Written(game)
    rules = game.state.rules
    document = {
        **documents.envelope(_GAME, _summary(game), FORMAT),
        "edition": rules.edition.name,
        "cast": records.write_cast(rules),
        "players": [_write_seat(seated, seat) for seat in range(rules.seats)],
        "debug": seated.debug,
        **records.filled(auto=seated.auto),
        "state": records.write_position(game.state),
        "cards": written.cards,
        "history": {
            "start": written.start,
            "moves": written.moves.rows(game.history.moves),
            "events": written.events.rows(game.history.events),
        },
    }
    return document if _fits(document) else _shortened(document, game)


def is_shortened(seated: SeatedGame) -> bool:
    """Tell whether a game is too large to be saved whole."""
    return bool(save_document(seated)["summary"].endswith(_SHORTENED))


def _fits(document: Record) -> bool:
    return documents.is_loadable_size(render_json(document))


def _shortened(whole: Record, game: Game) -> Record:
    """Give up the cards' long texts, the history or both, rather than a game too large to load."""
    rows = records.write_cards(game.state.rules)
    cards = {
        "cards": Rows(row | records.filled(text=row.get("text", "")[:_SHORT_TEXT]) for row in rows)
    }
    fresh = History.beginning_at(game.history.start if game.over else game.state)
    events = [records.write_event(game.state.rules, event) for event in fresh.events]
    history = {
        "history": {"start": records.write_position(fresh.start), "moves": [], "events": events}
    }
    marked = whole | {"summary": whole["summary"] + _SHORTENED}
    return next(filter(_fits, (marked | cards, marked | history)), marked | cards | history)


def _summary(game: Game) -> str:
    state = game.state
    stage = f"finished in round {state.round}" if game.over else f"round {state.round}"
    cities = "-".join([str(len(city)) for city in state.cities])
    return f"{state.rules.seats} players, {state.rules.edition.name}, {stage}, districts {cities}"


def _write_seat(seated: SeatedGame, seat: int) -> Record:
    record = {
        "bot": seated.bots[seat],
        **records.filled(name=seated.names and seated.names[seat]),
    }
    if seated.heard:
        record["heard"] = seated.heard[seat]
    return record


def read_seated(document: dict[str, Any], source: str) -> SeatedGame:
    """Read the JSON of a save or a scenario. `source` names its file in a refusal."""
    if "game" not in document and "scenario" in document:
        return read_scenario(document, source)
    documents.check_envelope(document, _GAME, source, FORMAT)
    load_plugins()
    with in_file(source):
        history = document.get("history")
        fields.check_table_size(document)
        fields.check_table_size(document.get("state"), "state")
        fields.check_table_size(
            isinstance(history, dict) and history.get("start"), "history", "start"
        )
        document = _migrated(document)
        fields.check_shape(document, "save.schema.json")
        names = fields.FieldReader(records.read_rules(document))
        with within("state"):
            state = _read_state(document["state"], names)
        with within("history"):
            game = Game(state, _read_history(document["history"], names))
        return _read_seats(document, game)


def _migrated(document: Record) -> Record:
    """Bring a document up to the newest format. Each has only added keys that may be left out."""
    return document | {"format": FORMAT}


def _read_state(record: Record, names: fields.FieldReader) -> State:
    state = records.read_position(record, names)
    check_sense(state)
    return state


def _read_history(record: Record, names: fields.FieldReader) -> History:
    with within("start"):
        start = _read_state(record["start"], names)
        require(start.steps, "a game cannot start at its end.", "pending")
    moves = each(record, "moves", partial(records.read_move, names))
    return History(
        start, list(moves), list(each(record, "events", partial(records.read_event, names)))
    )


def _read_seats(document: Record, game: Game) -> SeatedGame:
    def column(key: str, read: Callable[[Any], T], default: T) -> list[T]:
        values = each(document, "players", lambda seat: field(seat, key, read, default))
        return list(values) if any(key in seat for seat in document["players"]) else []

    return SeatedGame(
        game,
        bots=column("bot", lambda bot: None if bot is None else word(bot, fields.MAX_LABEL), None),
        names=column("name", fields.text, ""),
        debug=document.get("debug", False),
        auto=document.get("auto", False),
        heard=column("heard", lambda count: min(number(count), len(game.events)), 0),
    )
