"""Fuzz the loader: any file gives a harmless refusal, or a game that can be played to its end.

Run with atheris installed: PYTHONPATH=. python tools/fuzz/loader.py -max_total_time=600
"""

import json
import sys

import atheris

with atheris.instrument_imports(
    ["citadels.storage", "citadels.common"], ["citadels.common.chance"]
):
    from citadels.common.errors import InputError
    from citadels.common.files.documents import parse_document
    from citadels.common.files.reading import decode
    from citadels.common.text import safe
    from tests.helpers.mutations import check_loads_or_is_refused, mutated
    from tests.helpers.saved_games import frozen, frozen_prompts

SCENARIO = frozen("scenario.json")
SAVE = frozen("classic.json")
POSITIONS = [document for document, _, _ in frozen_prompts().values()]
TEXTS = [b"", json.dumps(SCENARIO, indent=1).encode(), json.dumps(SAVE).encode()]


def spliced(data: atheris.FuzzedDataProvider) -> bytes:
    """Put the fuzzer's own bytes in place of a stretch of a valid file."""
    text = data.PickValueInList(TEXTS)
    start = data.ConsumeIntInRange(0, len(text))
    end = start + data.ConsumeIntInRange(0, 30)
    return text[:start] + data.ConsumeBytes(data.remaining_bytes()) + text[end:]


def edited(data: atheris.FuzzedDataProvider) -> bytes:
    """Change a few fields of a valid file. In a bare position only the state is changed."""
    whole = data.PickValueInList([SCENARIO, SAVE, None]) if data.ConsumeBool() else None
    base = {} if whole else data.PickValueInList(POSITIONS)
    part = whole or {key: base[key] for key in ("cast", "state")}
    for _ in range(data.ConsumeIntInRange(1, 4)):
        part = mutated(part, lambda limit: data.ConsumeIntInRange(0, limit - 1))
    return json.dumps(base | part).encode()


def check(raw: bytes) -> None:
    """Load one file, and assert what every game or refusal must satisfy."""
    data = atheris.FuzzedDataProvider(raw)
    file = spliced(data) if data.ConsumeBool() else edited(data)
    try:
        document = parse_document(decode(file).text, "f")
    except InputError as error:
        refusal = str(error)
    else:
        check_loads_or_is_refused(document, careful_prompts=12)
        return
    assert safe(refusal) == refusal


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
