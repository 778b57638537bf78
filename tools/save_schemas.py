"""Write the schemas of saves and scenarios in resources/, from their Structs."""

import json
from typing import Any

import msgspec

from citadels.catan.storage import save_format as catan
from citadels.common.files.json_text import render_json
from citadels.common.files.reading import resource_path
from citadels.storage import save_format as citadels
from citadels.storage.scenarios import Scenario

SAVES = {
    "save.schema.json": citadels.Save,
    "catan-save.schema.json": catan.Save,
    "scenario.schema.json": Scenario,
}


def field_schema(kind: type) -> dict[str, Any]:
    """Describe a type that `FieldReader` reads: a seat's number, or else a name."""
    if kind is citadels.Seat:
        return msgspec.json.schema(citadels.Ordinal)
    return {"type": "string", "minLength": 1}


def schema(save: type) -> dict[str, Any]:
    """Make the schema of one kind of file."""
    made = json.loads(msgspec.json.encode(msgspec.json.schema(save, schema_hook=field_schema)))
    for struct in made["$defs"].values():
        struct["description"] = " ".join(struct.get("description", "").split())
        for field in struct.get("properties", {}).values():
            field.pop("default", None)  # It stands for a missing key, and may not be written.
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **made}


if __name__ == "__main__":
    for name, save in SAVES.items():
        resource_path(name).write_text(render_json(schema(save)), "utf-8")
