"""Resources and cards as a player reads them. Typed moves and saves use `str()` instead."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from citadels.catan.engine.pieces import RESOURCES, Resource
from citadels.common.lines import Span
from citadels.common.wording import Phrase, Reader, Text, series

_RESOURCE_NAMES: Final = Text("wood"), Text("brick"), Text("sheep"), Text("wheat"), Text("stone")
CARD_NAMES: Final = (
    Text("knight"),
    Text("victory point"),
    Text("road building"),
    Text("year of plenty"),
    Text("monopoly"),
)


@dataclass(frozen=True)
class ResourceName(Phrase):
    """A resource, or a count of it, in the ink that has its name."""

    resource: int
    count: int | None = None

    def part(self, reader: Reader) -> Span:
        name = _RESOURCE_NAMES[self.resource]
        if self.count is not None:
            name = Text("{count} {resource}", count=self.count, resource=name)
        return Span(name.string(reader), str(Resource(self.resource)))


def in_words(counts: Sequence[int]) -> Text:
    """Write a bundle as `2 wheat, 3 stone`."""
    parts = [ResourceName(kind, counts[kind]) for kind in RESOURCES if counts[kind]]
    return series(parts, ",") or Text("nothing")
