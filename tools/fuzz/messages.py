"""Fuzz the server's messages: each gets an answer or a refusal, and leaves a sound table.

Run with atheris installed: PYTHONPATH=. python tools/fuzz/messages.py -max_total_time=600
"""

import sys
import tempfile
from pathlib import Path
from typing import get_args

import atheris

with atheris.instrument_imports(include=["citadels.online", "citadels.common.table"]):
    from citadels.online import protocol
    from tests.helpers.message_fuzzing import SENDERS, STARTS, send_anything
    from tests.helpers.server_harness import ServerHarness

_FIRST_PHRASE = 128
_VALUES = {
    "protocol": '"$PROTOCOL"',
    "code": '"$CODE"',
    "version": '"$VERSION"',
    "choices": '[{"option": "$OPTION"}]',
    "secret": f'"{"ab" * 16}"',
    **dict.fromkeys(["id", "seat", "match", "since"], "1"),
    **dict.fromkeys(["name", "text"], '"Ann"'),
    **dict.fromkeys(["same", "locked", "words"], "true"),
}
# Chance alone would seldom spell a message that gets past the parser.
_OPENINGS = [
    f'{{"type": "{kind.__struct_config__.tag}"'
    + "".join(f', "{name}": {_VALUES[name]}' for name in kind.__struct_fields__)
    for kind in (*get_args(protocol.AnyRequest), *get_args(protocol.AnyGreeting))
    if kind
    not in (protocol.HintRequest, protocol.ReviewRequest)  # Which would take up all the time.
]
_PHRASES = [
    *[f"{opening}}}\n" for opening in _OPENINGS] * 2,
    *_OPENINGS,
    *[f', "{name}": ' for name in _VALUES],
    *_VALUES.values(),
    *['[{"option": "', '"}]', ', "slot": ', "}\n", "null", "-1", "1e999", "\\ud800", "\\u001b"],
]


def check(data: bytes) -> None:
    """Read one input: a start, and then lines in which a high byte stands for a phrase."""
    if len(data) < 2:
        return
    text = "".join(
        chr(byte) if byte < _FIRST_PHRASE else _PHRASES[byte % len(_PHRASES)] for byte in data[2:]
    )
    lines = text.split("\n")[:30]
    senders = [(data[1] >> 2 * (number % 4)) % SENDERS for number in range(len(lines))]
    with tempfile.TemporaryDirectory() as folder, ServerHarness(Path(folder)) as harness:
        send_anything(harness, data[0] % len(STARTS), list(zip(senders, lines, strict=True)))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
