"""Reading the record: each person's figures, as data and as lines."""

import time
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from sqlite3 import Connection
from typing import Final, NamedTuple

from citadels.common.errors import InputError
from citadels.common.lines import Line, Part, line
from citadels.common.record.journal import UNNAMED, Entered
from citadels.common.record.ratings import Rating, bot_ratings
from citadels.common.record.store import RecordStore
from citadels.common.text import ordinal, plural, table_lines

_BARS: Final = "▁▂▃▄▅▆▇█"
_CHARTED: Final = 30
LISTED: Final = 5


@dataclass(frozen=True)
class PlayedGame:
    """One finished game. `rating` is the one after it, unless it says why it was `unrated`."""

    date: str
    players: int
    opponents: str  # The bots' levels, and "people" if there were others.
    place: int
    points: int
    rating: int | None
    unrated: str
    id: str  # What `saved_game` takes.
    number: int  # Counts all of the record's games from 1, in the order of entry.
    has_save: bool
    seat: int  # From 0.


@dataclass(frozen=True)
class OpponentTally:
    """The games against one kind of opponents, at one size of table."""

    opponents: str
    players: int
    games: int
    wins: int


@dataclass(frozen=True)
class CharacterTotals:
    """How a character has served. `games` are those in which it was picked at all."""

    character: str
    picks: int
    killed: int
    built: int
    games: int
    wins: int


@dataclass(frozen=True)
class Profile:
    """All that the record holds of one name, in one game. The fields are the keys of its JSON."""

    name: str
    game: str
    games: int
    wins: int
    rating: int | None
    provisional: bool
    streak: int
    best_streak: int
    tallies: tuple[OpponentTally, ...]
    characters: tuple[CharacterTotals, ...]
    puzzles: tuple[int, ...]
    history: tuple[PlayedGame, ...]


class _Row(NamedTuple):
    name: str
    played: PlayedGame
    rating: Rating | None


def profiles(game: str | None = None, store: RecordStore | None = None) -> list[Profile]:
    """Sum up each name, for one game or for both."""
    store = store or RecordStore()
    everyone = store.read(_profiles, None) if store.exists() else []
    if everyone is None:
        raise InputError("The record cannot be shown now.")
    return [profile for profile in everyone if game in (None, profile.game)]


def saved_game(game_id: str, store: RecordStore | None = None) -> str | None:
    """Give the text of a finished game's save, if the record has it."""
    store, query = store or RecordStore(), "SELECT CAST(save AS BLOB) FROM saves WHERE id = ?"
    rows = store.read(lambda db: db.execute(query, (game_id,)).fetchall(), None)
    if rows is None and store.exists():
        raise InputError("The record cannot be read now.")
    try:
        return zlib.decompress(rows[0][0]).decode() if rows else None
    except zlib.error:
        raise InputError("That game's save is damaged in the record.") from None


def _profiles(database: Connection) -> list[Profile]:
    seated: dict[str, list[tuple[str | None, str]]] = defaultdict(list)
    for game_id, person, name in database.execute("SELECT id, person, name FROM seats"):
        seated[game_id].append((person, name))
    rows: dict[tuple[str, str], list[_Row]] = defaultdict(list)
    saved = {game_id for (game_id,) in database.execute("SELECT id FROM saves")}
    numbers: dict[str, int] = {}
    found = database.execute(
        "SELECT id, game, unrated, ended, seat, person, name, place, points, mu, sigma FROM seats "
        "JOIN games USING (id) WHERE person IS NOT NULL AND ended IS NOT NULL "
        "AND game IN ('citadels', 'catan') ORDER BY seats.rowid"
    )
    for game_id, game, unrated, ended, seat, person, name, place, points, mu, sigma in found:
        table, rating = seated[game_id], None if mu is None else Rating(mu, sigma)
        others = sorted({"people" if who else bot for who, bot in table if who != person})
        date, shown = time.strftime("%Y-%m-%d", time.localtime(ended)), rating and rating.points
        number = numbers.setdefault(game_id, len(numbers) + 1)
        outcome = len(table), ", ".join(others), place, points, shown, unrated
        played = PlayedGame(date, *outcome, game_id, number, game_id in saved, seat)
        rows[person, game].append(_Row(name, played, rating))
    solvers = dict(database.execute("SELECT person, name FROM puzzles"))
    keys = sorted({*rows, *((person, "citadels") for person in solvers)})
    return [_profile(database, *key, rows[key], solvers.get(key[0], "")) for key in keys]


def _profile(database: Connection, person: str, game: str, rows: list[_Row], name: str) -> Profile:
    history = tuple(row.played for row in rows)
    rating = next((row.rating for row in reversed(rows) if row.rating), None)
    won = [played.place == 1 for played in history]
    streaks = [len(list(run)) * winning for winning, run in groupby(won)] or [0]
    tables = Counter((played.opponents, played.players) for played in history)
    wins = Counter((played.opponents, played.players) for played in history if played.place == 1)
    served = database.execute(
        "SELECT character, sum(picks), sum(killed), sum(built), count(*), sum(place = 1) "
        "FROM services JOIN seats USING (id, seat) JOIN games USING (id) "
        "WHERE (person, game) = (?, ?) GROUP BY character ORDER BY 2 DESC, 1",
        (person, game),
    )
    solved = database.execute("SELECT number FROM puzzles WHERE person = ? ORDER BY 1", (person,))
    return Profile(
        name=rows[-1].name if rows else name,
        game=game,
        games=len(history),
        wins=sum(won),
        rating=rating and rating.points,
        provisional=rating is None or rating.provisional,
        streak=streaks[-1],
        best_streak=max(streaks),
        tallies=tuple(
            OpponentTally(*key, games, wins[key]) for key, games in sorted(tables.items())
        ),
        characters=tuple(CharacterTotals(*row) for row in served),
        puzzles=tuple(number for (number,) in solved if game == "citadels"),
        history=history,
    )


def record_lines(shown: Sequence[Profile], *, every_game: bool = False) -> list[Part]:
    """Word the profiles, each with its latest games or with all."""
    if not shown:
        return ["The record is empty. It keeps the games that you finish in a terminal."]
    return [part for profile in shown for part in ("", *_profile_lines(profile, every_game))][1:]


def entered_lines(entered: Entered) -> list[Line]:
    """Say how a game moved each person's rating, or why it did not."""
    if entered.repeated:
        return [line("This game is in the record already, and counts once.", tone="hint", hang=0)]
    if entered.unrated:
        text = f"This game is in the record, but is not rated, because of {entered.unrated}."
        return [line(text, tone="hint", hang=0)]
    return [
        line(
            "Your" if name == UNNAMED else f"{name}'s",
            f" rating: {before} to {after} ({after.points - before.points:+})",
            tone="heading",
        )
        for name, before, after in entered.changes
    ]


def _profile_lines(profile: Profile, every_game: bool) -> Iterator[Part]:
    totals = f"{plural(profile.games, 'game')}, {plural(profile.wins, 'win')}"
    yield line(f"{profile.name}, at {profile.game.title()}: {totals}", tone="heading")
    if profile.rating is None:
        yield "Rating: none yet"
    else:
        ratings = [played.rating for played in profile.history if played.rating is not None]
        trend = [Rating().points, *ratings][-_CHARTED:]
        shown = f"{profile.rating}{'?' * profile.provisional}"
        yield f"Rating: {shown}  {_chart(trend)}  ({min(trend)} to {max(trend)})"
    bots = [f"{level} {rating.points}" for level, rating in bot_ratings(profile.game).items()]
    yield line(f"The bots: {', '.join(bots)}", tone="quiet")
    yield f"Wins in a row: {profile.streak} now, {profile.best_streak} at best"
    if profile.game == "citadels":
        yield f"Puzzles solved: {len(profile.puzzles)}"
    yield from _table(
        ["Against", "Players", "Games", "Wins"],
        [[each.opponents, each.players, each.games, each.wins] for each in profile.tallies],
    )
    yield from _table(
        ["Character", "Picks", "Killed", "Built a pick", "Games", "Won"],
        [
            [c.character, c.picks, c.killed, f"{c.built / c.picks:.1f}", c.games, c.wins]
            for c in profile.characters
        ],
    )
    yield from _table(
        ["Game", "Date", "Against", "Place", "Points", "Rating"],
        list(map(_game_row, reversed(profile.history[0 if every_game else -LISTED :]))),
    )


def _game_row(played: PlayedGame) -> list[object]:
    place = f"{ordinal(played.place)} of {played.players}"
    rating = f"none: {played.unrated}" if played.rating is None else played.rating
    return [played.number, played.date, played.opponents, place, played.points, rating]


def _table(header: list[str], rows: list[list[object]]) -> list[Part]:
    heading, _rule, *body = table_lines(header, [list(map(str, row)) for row in rows])
    return ["", line(heading, tone="heading"), *body] if rows else []


def _chart(values: Sequence[int]) -> str:
    low, reach = min(values), max(values) - min(values) or 1
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // reach] for value in values)
