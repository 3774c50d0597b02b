"""Requests that wait for a model, and whose turn it is."""

import threading
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from queue import SimpleQueue

from revlsp.inference.models import Json, Progress
from revlsp.inference.wire import encode

# A chunk cannot be interrupted, so this is about how long urgent work may have to wait.
_CHUNK_SECONDS = 0.75
_SMALL_CHUNK = 8
_LARGEST_CHUNK = 1024


@dataclass(eq=False)
class Job:
    task: str
    items: list[Json]
    """Those not yet answered."""
    urgent: bool
    may_download: bool
    outbox: SimpleQueue[bytes | None] = field(default_factory=SimpleQueue)
    """Ends with None. The connection's own thread sends it, so a stalled client stalls no other."""
    chunk_size: int = _SMALL_CHUNK
    largest_chunk: int = _LARGEST_CHUNK
    is_parked: bool = False

    @property
    def chunk(self) -> list[Json]:
        return self.items[: self.chunk_size]

    def report(self, progress: Progress) -> None:
        self.outbox.put(encode({"progress": asdict(progress)}))

    def answer(self, answers: list[Json], seconds: float) -> None:
        self._settle(len(answers), {"answers": answers})
        fitting = int(len(answers) * _CHUNK_SECONDS / max(seconds, 1e-6))
        self.chunk_size = min(max(fitting, _SMALL_CHUNK), 4 * len(answers), self.largest_chunk)

    def fail(self, count: int, reason: str) -> None:
        self._settle(count, {"failed": count, "reason": reason})

    def halve_chunk(self, *, for_good: bool) -> None:
        self.chunk_size = len(self.chunk) // 2
        if for_good:
            self.largest_chunk = self.chunk_size

    def reset_chunk(self) -> None:
        self.chunk_size, self.largest_chunk = _SMALL_CHUNK, _LARGEST_CHUNK

    def stop_downloading(self) -> None:
        self.may_download = False
        self.outbox.put(encode({"download_failed": True}))

    def _settle(self, count: int, message: Json) -> None:
        self.outbox.put(encode(message))
        del self.items[:count]
        if not self.items:
            self.outbox.put(None)


class JobQueue:
    """Urgent jobs go first. Equals take turns, so a short check never waits out a long one."""

    def __init__(self) -> None:
        self._jobs: list[Job] = []
        self._changed = threading.Condition()

    def __contains__(self, job: Job) -> bool:
        with self._changed:
            return job in self._jobs

    def add(self, job: Job) -> None:
        with self._changed:
            self._jobs.append(job)
            self._changed.notify()

    def remove(self, job: Job) -> None:
        with self._changed:
            self._jobs.remove(job)

    def resume(self, job: Job) -> None:
        with self._changed:
            job.is_parked = False
            self._changed.notify()

    def take_turn(self, step: Callable[[Job], None]) -> None:
        """Wait for a job that can go on, give it to `step`, and send it to the back."""
        with self._changed:
            while not (ready := [job for job in self._jobs if job.items and not job.is_parked]):
                self._changed.wait()
        job = max(ready, key=lambda job: job.urgent)
        step(job)
        with self._changed:
            self._jobs.sort(key=lambda other: other is job)
