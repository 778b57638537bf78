"""The schemas are enforced in full, although jsonschema sees only a part of each long list."""

import json

import pytest
from jsonschema import Draft202012Validator

from citadels.common.files.reading import resource_path
from citadels.common.files.schemas import FieldError
from citadels.storage.fields import check_shape
from tests.helpers.mutations import at, replaced
from tests.helpers.saved_games import frozen, refusal

SCHEMA = json.loads(resource_path("save.schema.json").read_bytes())
SAVE = frozen("classic.json")
LONG_LISTS = {"card": ("cards",), "move": ("history", "moves"), "event": ("history", "events")}


@pytest.mark.parametrize(
    ("schema", "name"), [("save", "classic.json"), ("scenario", "scenario.json")]
)
def test_the_published_schema_fits_the_files(schema, name):
    """Anyone's validator accepts the schema, and a whole file under it."""
    published = json.loads(resource_path(f"{schema}.schema.json").read_bytes())
    Draft202012Validator.check_schema(published)
    Draft202012Validator(published).validate(frozen(name))


@pytest.mark.parametrize("record", LONG_LISTS)
def test_a_wrong_shape_at_the_end_of_a_long_list_is_found(record):
    """A wrong type, an unknown key and a missing key are each laid at the real index."""
    path = (*LONG_LISTS[record], len(at(SAVE, LONG_LISTS[record])) - 1)
    item, needed = at(SAVE, path), SCHEMA["$defs"][record]["required"][0]
    for wrong in (item | {needed: [1]}, item | {"x": 1}, {}):
        with pytest.raises(FieldError) as fault:
            check_shape(replaced(SAVE, path, wrong), "save.schema.json")
        assert fault.value.path[: len(path)] == path


@pytest.mark.parametrize(
    ("record", "key", "value"),
    [
        (record, key, rule["minimum"] - 1 if "minimum" in rule else "?")
        for record in LONG_LISTS
        for key, rule in SCHEMA["$defs"][record]["properties"].items()
        if rule.keys() - {"type", "items", "$ref"}
    ],
)
def test_a_wrong_value_behind_an_item_of_its_shape_is_found(record, key, value):
    """Each rule about values holds for the items that jsonschema is not shown."""
    right = {
        "card": {"name": "New", "quantity": 1, "color": "red", "cost": 1},
        "move": {"seat": 1, "move": "x", key: 1} | ({"card": "Keep"} if key == "place" else {}),
        "event": {"event": "note", key: 1},
    }[record]
    items = [*at(SAVE, LONG_LISTS[record]), right, right | {key: value}]
    if record == "card":
        items[-1]["name"] = "Newer"
    document = replaced(SAVE, LONG_LISTS[record], items)
    assert f"[{len(items) - 1}].{key}: must be" in refusal(document)


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("state", "deck", 50), 7, "state.deck[50]: must be text, not 7."),
        (("state", "deck"), [{str(n): 0} for n in range(3000)], "state.deck[0]: must be text"),
        (("state", "turn"), dict.fromkeys(map(str, range(3000))), "state.turn: the key '0' is"),
        (
            ("history", "events", 80, "insiders"),
            [1] * 20 + [True],
            "history.events[80].insiders[20]",
        ),
    ],
    ids=range(4),
)
def test_a_fault_among_very_many_items_is_found(path, value, message):
    """Thinning hides nothing, however many items, shapes or keys there are."""
    assert refusal(replaced(SAVE, path, value)).startswith(message)
