"""The published schemas of both games: they fit real files, and loading enforces them."""

import json
from itertools import islice

import pytest
from jsonschema import Draft202012Validator

from citadels import catan
from citadels.catan.console.options import read_options
from citadels.catan.storage.saves import to_document
from citadels.catan.table.definition import Catan
from citadels.common.factory import TableFactory
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from tests.helpers.catan_positions import moves_of, seated
from tests.helpers.mutations import at, replaced
from tests.helpers.saved_games import FROZEN, frozen, new_game, play, refusal, saved
from tests.helpers.terminal import ROOT
from tools.save_schemas import SAVES, schema

SAVE = frozen("classic.json")
LONG_LISTS = {
    "SavedCard": ("cards",),
    "SavedMove": ("history", "moves"),
    "SavedEvent": ("history", "events"),
}
CATAN_SAVES = sorted((ROOT / "tests" / "catan" / "storage").glob("format-[23]*.json"))


def published(name):
    """Read a schema from resources/."""
    return json.loads(resource_path(name).read_bytes())


def check_fits(name, document):
    """Assert that anyone's validator accepts a document under a published schema."""
    Draft202012Validator(published(name)).validate(document)


@pytest.mark.parametrize("name", SAVES)
def test_the_published_schema_is_up_to_date(name):
    """If this fails, run `python -m tools.save_schemas`."""
    assert published(name) == schema(SAVES[name])


@pytest.mark.parametrize("name", SAVES)
def test_the_published_schema_is_valid(name):
    """It follows JSON Schema's own rules."""
    Draft202012Validator.check_schema(published(name))


@pytest.mark.parametrize(
    ("name", "path"),
    [
        ("scenario.schema.json", FROZEN / "scenario.json"),
        ("save.schema.json", FROZEN / "classic.json"),
        *[("save.schema.json", path) for path in sorted(FROZEN.parent.glob("format-*.json"))],
        *[("catan-save.schema.json", path) for path in CATAN_SAVES],
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_frozen_files_fit_their_schema(name, path):
    """The newest schema accepts the earlier formats too."""
    check_fits(name, json.loads(path.read_bytes()))


def test_new_saves_fit_their_schema():
    """What each game writes today is what its schema describes."""
    check_fits("save.schema.json", saved(play(new_game("2016", 7, 1), 150)))
    game = catan.Game.new(3, 61)
    for _ in islice(moves_of(game), 200):
        pass
    check_fits("catan-save.schema.json", to_document(seated(game)))
    table = TableFactory(Catan, read_options([])).load_table(CATAN_SAVES[-1], overriding=False)
    check_fits("catan-save.schema.json", json.loads(render_json(table.document())))


@pytest.mark.parametrize("record", LONG_LISTS)
def test_a_wrong_shape_at_the_end_of_a_long_list_is_found(record):
    """A wrong type, an unknown key and a missing key are each reported at their index."""
    path = (*LONG_LISTS[record], len(at(SAVE, LONG_LISTS[record])) - 1)
    item, needed = at(SAVE, path), published("save.schema.json")["$defs"][record]["required"][0]
    for wrong in (item | {needed: [1]}, item | {"x": 1}, {}):
        assert refusal(replaced(SAVE, path, wrong)).startswith(f"{'.'.join(path[:-1])}[{path[-1]}]")


@pytest.mark.parametrize(
    ("record", "key", "value"),
    [
        (record, key, rule["minimum"] - 1 if "minimum" in rule else "?")
        for record in LONG_LISTS
        for key, rule in published("save.schema.json")["$defs"][record]["properties"].items()
        if rule.keys() & {"minimum", "enum"}
    ],
)
def test_a_wrong_value_at_the_end_of_a_long_list_is_found(record, key, value):
    """Loading enforces each of the schema's minimums and fixed choices."""
    items = at(SAVE, LONG_LISTS[record])
    document = replaced(SAVE, LONG_LISTS[record], [*items, items[0] | {key: value}])
    assert f"[{len(items)}].{key}: " in refusal(document)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("state", "deck", 50), 7, "state.deck[50]: must be text, not 7."),
        (("state", "deck"), [{str(n): 0} for n in range(3000)], "state.deck[0]: must be text"),
        (("state", "turn"), dict.fromkeys(map(str, range(3000))), "state.turn: the key '0' is"),
        (("state", "players"), [{"gold": 0}] * 3000, "state.players: must have at most 8 items"),
        (("players",), [{"bot": None}] * 3000, "players: Citadels is for 2 to 8 players"),
        (
            ("history", "events", 80, "insiders"),
            [1] * 20 + [True],
            "history.events[80].insiders[20]",
        ),
    ],
    ids=range(6),
)
def test_a_fault_among_very_many_items_is_found(path, value, message):
    """It has its own path, however many items or keys there are."""
    assert refusal(replaced(SAVE, path, value)).startswith(message)
