"""The way to the models: the cache first, and the model process for the rest."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from revlsp.errors import RevlspError
from revlsp.inference.cache import AnswerCache, cache_keys
from revlsp.inference.identity import Installation, answer_scope
from revlsp.inference.models import TASKS, Json, Models, Progress, Status, Unanswered
from revlsp.inference.remote import Lease, Remote, Reply, ask_status


class ModelClient:
    """Long-lived, thread-safe and cheap to make."""

    def __init__(self) -> None:
        self._cache = AnswerCache()
        self._lease = Lease()

    def session(
        self,
        *,
        urgent: bool = False,
        cancelled: threading.Event | None = None,
        progress: Callable[[Progress], None] | None = None,
        download: bool = True,
        timeout: float | None = None,
    ) -> Models:
        """Serve one command or one analysis.

        `timeout` counts from now, for all its questions together. A download that failed, or a
        task that keeps killing the process, is not tried again until the next session.
        """
        remote = Remote(self._lease, urgent, cancelled, progress, download, timeout)
        return _CacheFirst(self._cache, remote.ask)

    def cached_only(self) -> Models:
        return _CacheFirst(self._cache, _refuse)

    def status(self) -> Status:
        """Never starts the process, nor keeps it alive."""
        return ask_status()

    def inventory(self, tasks: Iterable[str] = TASKS) -> list[Json | Unanswered]:
        """Give for each task its `device` and its `models`: name, commit, on_demand, folder."""
        return self._survey([{"task": task, "fetch": "none"} for task in tasks], None)

    def fetch(
        self,
        tasks: Iterable[str] = TASKS,
        progress: Callable[[Progress], None] | None = None,
        *,
        on_demand: bool = False,
    ) -> None:
        """Download ahead what `tasks` need; with `on_demand`, also what few users need."""
        items = [{"task": task, "fetch": "all" if on_demand else "usual"} for task in tasks]
        for answer in self._survey(items, progress):
            if isinstance(answer, Unanswered):
                raise RevlspError(answer.reason)

    def close(self) -> None:
        """Let the process go, as the end of this program would."""
        self._lease.release()

    def _survey(
        self, items: list[Json], progress: Callable[[Progress], None] | None
    ) -> list[Json | Unanswered]:
        replies = Remote(self._lease, progress=progress).ask("inventory", items)
        return [answer for reply in replies for answer in reply.answers]


@dataclass(frozen=True, slots=True)
class _CacheFirst:
    cache: AnswerCache
    on_miss: Callable[[str, list[Json]], Iterator[Reply]]

    def ask(self, task: str, items: Sequence[Json]) -> list[Json | Unanswered]:
        if not items:
            return []
        keys = cache_keys(answer_scope(Installation.scan().build(task)), items)
        known: dict[bytes, Any] = self.cache.find(keys)
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in known}
        # The process takes items in order, and neighbours of one length need little padding.
        order = sorted(missing, key=lambda key: len(repr(missing[key])), reverse=True)
        asked = [missing[key] for key in order]
        for reply in self.on_miss(task, asked) if asked else ():
            span = slice(reply.start, reply.start + len(reply.answers))
            known.update(zip(order[span], reply.answers, strict=True))
            self._store(reply, asked[span])
        return [known[key] for key in keys]

    def _store(self, reply: Reply, items: list[Json]) -> None:
        # Filed under the build that answered, which an upgrade may have changed since the look-up.
        keys = cache_keys(answer_scope(reply.build), items)
        pairs = zip(keys, reply.answers, strict=True)
        if answers := {key: answer for key, answer in pairs if not isinstance(answer, Unanswered)}:
            self.cache.store(answers)


def _refuse(task: str, items: list[Json]) -> Iterator[Reply]:
    yield Reply(0, [Unanswered("The model has not been asked about this yet.")] * len(items))
