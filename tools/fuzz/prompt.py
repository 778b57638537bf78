"""Fuzz the prompt: any lines get an answer or a refusal, and leave a sound game.

Run with atheris installed: PYTHONPATH=. python tools/fuzz/prompt.py -max_total_time=600
"""

import sys

import atheris

with atheris.instrument_imports(include=["citadels"]):
    from tests.helpers.prompt_fuzzing import STARTS, WORDS, type_anything

_FIRST_WORD = 128


def check(data: bytes) -> None:
    """Read one input: a start, and then lines in which a high byte stands for a whole word."""
    if not data:
        return
    if data[0] >= _FIRST_WORD:
        text = data[1:].decode("utf-8", "replace")
    else:
        text = "".join(
            chr(byte) if byte < _FIRST_WORD else f"{WORDS[byte % len(WORDS)]} " for byte in data[1:]
        )
    type_anything(data[0] % STARTS, text.split("\n")[:40])


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
