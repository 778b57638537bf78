"""Saving a game, and loading a save or a scenario.

Older formats need no migration: each key that they lack has a default.
"""

from collections.abc import Mapping
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Final
from weakref import WeakKeyDictionary

from msgspec import UNSET, Meta, Struct, to_builtins

from citadels.common.errors import InputError
from citadels.common.files import documents
from citadels.common.files.field_errors import cannot_load, each, in_file, require, within
from citadels.common.files.json_text import Rows, json_line, render_json
from citadels.common.files.reading import user_path
from citadels.common.files.structs import read_struct
from citadels.common.text import closest, quoted, safe
from citadels.common.wording import Text, sentences
from citadels.engine.history import History
from citadels.engine.moves import MAX_SEATS
from citadels.engine.rounds import opening_event
from citadels.engine.state import State
from citadels.game import Game
from citadels.plugin.loader import load_plugins
from citadels.storage import records
from citadels.storage.codec import CitadelsCodec
from citadels.storage.fields import text, word
from citadels.storage.records import Record, SeatedGame
from citadels.storage.save_format import Ordinal, Save, SavedPosition, SavedSeat, SaveOutline
from citadels.storage.scenarios import read_scenario
from citadels.storage.validation import check_sense

FORMAT: Final = 3

_GAME: Final = "citadels"
_SHORT_TEXT: Final = 100
_MAX_LABEL: Final = 4_096  # Characters in the name of a player or a bot, which may be a path.


def save_game(game: Game, path: str | Path, *, force: bool = False) -> None:
    """Save a game. A file that is not a save is replaced only with `force`.

    At the console, a person plays the first seat and `normal` bots play the others.
    """
    seated = SeatedGame(game, [None, *["normal"] * (game.state.rules.seats - 1)])
    documents.write_save(path, save_document(seated), force)


def load_game(path: str | Path) -> Game:
    """Open a save or a scenario, or raise `InputError` with what is wrong with it."""
    return load_seated(path).game


def save_text(seated: SeatedGame) -> str:
    """Give the text of a save."""
    return render_json(save_document(seated))


def load_seated(path: str | Path) -> SeatedGame:
    """Open a save or a scenario, or raise `InputError` with what is wrong with it."""
    path = user_path(path)
    return read_seated(documents.read_document(path), str(path))


class _SaveCache:
    """What has been rendered of a game's save, which keeps an autosave fast."""

    def __init__(self, game: Game) -> None:
        codec = CitadelsCodec(game.state.rules)
        self.history = game.history
        self.cards = Rows(map(json_line, records.write_cards(codec.rules)))
        self.start = records.write_position(game.history.start)
        self.move = cache(lambda move: json_line(codec.write_move(move)))
        self.event = cache(lambda event: json_line(codec.write_entry(event)))


_CACHES: Final[WeakKeyDictionary[Game, _SaveCache]] = WeakKeyDictionary()


def save_document(seated: SeatedGame) -> Record:
    """Give a save for `render_json` or `Autosaves.save`, to be used before the game moves on."""
    game = seated.game
    if inherited := game.history.inherited:  # Events without their secrets could not be read.
        start, moves, events = game.history.start, game.history.moves, game.events[inherited:]
        game = Game(game.state.copy(), History(start, moves, [opening_event(start), *events]))
    done = _CACHES.get(game)
    if done is None or done.history is not game.history:
        done = _CACHES[game] = _SaveCache(game)
    rules = game.state.rules
    document = {
        **documents.envelope(_GAME, "", FORMAT),
        "edition": rules.edition.name,
        "cast": records.write_cast(rules),
        "players": to_builtins([_write_seat(seated, seat) for seat in range(rules.seats)]),
        "debug": seated.debug,
        **({"auto": True} if seated.auto else {}),
        "state": records.write_position(game.state),
        "cards": done.cards,
        "history": {
            "start": done.start,
            "moves": Rows(map(done.move, game.history.moves)),
            "events": Rows(map(done.event, game.history.events)),
        },
    }
    document["summary"] = str(describe(document))
    return document if _fits(document) else _shortened(document, game)


def _fits(document: Record) -> bool:
    return documents.is_loadable_size(render_json(document))


def _shortened(whole: Record, game: Game) -> Record:
    """Give up the cards' long texts, the history or both, rather than a game too large to load."""
    rules = game.state.rules
    cards = {"cards": Rows(map(json_line, records.write_cards(rules, _SHORT_TEXT)))}
    fresh = History.beginning_at(game.history.start if game.over else game.state)
    events = list(map(CitadelsCodec(rules).write_entry, fresh.events))
    start = records.write_position(fresh.start)
    history = {"history": {"start": start, "moves": [], "events": events}}
    marked = documents.envelope(_GAME, "", FORMAT) | {"shortened": True} | whole
    marked["summary"] = str(describe(marked))
    return next(filter(_fits, (marked | cards, marked | history)), marked | cards | history)


class _Player(Struct):
    city: list[Any] = []


class _Progress(Struct):
    """What a summary needs of a position."""

    round: Ordinal
    players: Annotated[list[_Player], Meta(max_length=MAX_SEATS)]
    pending: list[Any]


def describe(document: Mapping[str, Any]) -> Text:
    """Sum up a parsed save of any format in one line. A damaged one gives its stored summary."""
    try:
        progress = read_struct(document.get("state"), _Progress)
        edition = read_struct(document.get("edition"), str)
    except InputError:
        return documents.stored_summary(document)
    facts: dict[str, int | str] = {
        "players": len(progress.players),
        "edition": safe(edition[:20]),
        "round": progress.round,
        "cities": "-".join([str(len(player.city)) for player in progress.players]),
    }
    summary = Text("{players} players, {edition}, round {round}, districts {cities}", **facts)
    if not progress.pending:
        summary = Text(
            "{players} players, {edition}, finished in round {round}, districts {cities}", **facts
        )
    return Text("{summary}, shortened", summary=summary) if document.get("shortened") else summary


def _write_seat(seated: SeatedGame, seat: int) -> SavedSeat:
    name = seated.names[seat] if seated.names else ""
    return SavedSeat(seated.bots[seat], name, seated.heard[seat] if seated.heard else UNSET)


def read_seated(document: dict[str, Any], source: str) -> SeatedGame:
    """Read the JSON of a save or a scenario. `source` names its file in a refusal."""
    if "game" not in document and "scenario" in document:
        return read_scenario(document, source)
    if "players" in document and "game" not in document:
        cause = Text('it is not a save, and a scenario has the key "scenario": 1.')
        typo = closest("scenario", [key[:60] for key in islice(document, 50)])
        hint = Text("Did you mean 'scenario' for {key}?", key=quoted(typo)) if typo else ""
        raise InputError(cannot_load(source, sentences(cause, hint)))
    documents.check_envelope(document, _GAME, source, FORMAT)
    load_plugins()
    with in_file(source):
        codec = CitadelsCodec(records.read_rules(read_struct(document, SaveOutline)))
        save = codec.read(document, Save)
        with within("state"):
            state = _checked_state(save.state, codec)
        with within("history"):
            with within("start"):
                start = _checked_state(save.history.start, codec)
                require(start.steps, "a game cannot start at its end.", "pending")
            moves = each(cache(codec.move_of), save.history.moves, "moves")
            events = each(codec.event_of, save.history.events, "events")
        return _read_seats(save, Game(state, History(start, moves, events)))


def _checked_state(record: SavedPosition, codec: CitadelsCodec) -> State:
    state = records.state_of(record, codec)
    check_sense(state)
    return state


def _read_seats(save: Save, game: Game) -> SeatedGame:
    def read_bot(seat: SavedSeat) -> str | None:
        return None if seat.bot is None else word(seat.bot, "bot", most=_MAX_LABEL)

    names = each(lambda seat: text(seat.name, "name", most=_MAX_LABEL), save.players, "players")
    heard = [min(seat.heard or 0, len(game.events)) for seat in save.players]
    return SeatedGame(
        game,
        bots=each(read_bot, save.players, "players"),
        names=names if any(names) else [],
        debug=save.debug,
        auto=save.auto,
        heard=heard if any(seat.heard is not UNSET for seat in save.players) else [],
    )
