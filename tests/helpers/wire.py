"""A table behind a wire: whatever goes to it or comes from it is passed through JSON."""

from functools import cache
from typing import get_type_hints

from citadels.common import wire

# These are the host's own business.
_NOT_SENT = ("document", "seated")
_hints = cache(get_type_hints)


def through_json(value, kind):
    """Encode a value and decode it again, checked against its type."""
    return wire.decode(wire.encode(value), kind)


class Wire:
    """Stands for a table, and has only its public methods. `calls` counts what has crossed."""

    hosted = False

    def __init__(self, table, update_type, calls):
        self._table, self._update_type, self._calls = table, update_type, calls

    def __getattr__(self, name):
        assert name[0] != "_", f"A front end reached for {name}."
        method = getattr(self._table, name)
        if name in _NOT_SENT:
            return method
        kinds = dict(_hints(method.__func__))
        if name in ("update", "preview"):
            kinds["return"] = self._update_type | None

        def call(*arguments, **keywords):
            self._calls[name] += 1
            named = dict(zip(kinds, arguments, strict=False)) | keywords
            sent = {key: through_json(value, kinds[key]) for key, value in named.items()}
            return through_json(method(**sent), kinds["return"])

        return call
