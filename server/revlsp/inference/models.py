"""The one interface through which the rest of revlsp reaches a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

Json = dict[str, Any]

TASKS = {
    "entailment": "Comparing sentences",
    "description": "Describing edits",
    "next_edit": "Looking for suggestions",
}
"""The name of each task, and its title while it runs."""


@dataclass(frozen=True, slots=True)
class Unanswered:
    """Stands for an answer that could not be had, so that it is never taken for "no change"."""

    reason: str


class Models(Protocol):
    def ask(self, task: str, items: Sequence[Json]) -> list[Json | Unanswered]:
        """Return one answer an item, in order. An answer depends on its task and item alone.

        Answers are shared with the cache: read them, never change them.
        """
        ...


class Cancelled(Exception):
    """The caller no longer wants the answers. Those that had arrived are cached."""


@dataclass(frozen=True, slots=True)
class Progress:
    """What an `ask` is waiting for. Nothing marks the end: the call returns."""

    stage: Literal["downloading", "loading", "answering"]
    title: str
    done: int = 0
    """Bytes of a download, or items answered."""
    total: int = 0
    """0 while unknown."""


@dataclass(frozen=True, slots=True)
class Status:
    state: Literal["stopped", "idle", "downloading", "loading", "answering"]
    pid: int | None = None
    device: str | None = None
    """Such as "cpu, bfloat16". None until a model has needed one."""
    answered: dict[str, int] | None = None
    """For each loaded task, the items that reached its model since the process started."""
