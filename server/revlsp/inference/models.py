"""The one interface through which the rest of revlsp reaches a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Unanswered:
    """Stands for an answer that could not be had, so that it is never taken for "no change"."""

    reason: str


class Models(Protocol):
    def ask(self, task: str, items: Sequence[Json]) -> list[Json | Unanswered]:
        """Return one answer an item, in order. An answer depends on its task and item alone."""
        ...
