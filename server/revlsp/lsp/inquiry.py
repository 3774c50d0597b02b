"""Models for a reviewer's thread, which must stay free for the next keystroke.

Work is attempted with the answers at hand. What it asked for in vain is sent to the model process
from another thread, and the work is attempted again once that has answered.
"""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from revlsp.inference.models import Json, Models, Unanswered
from revlsp.lsp.model_work import ModelWork

Answer = Json | Unanswered

_PENDING = Unanswered("the model has yet to answer")
_URGENT_ITEMS = 8
"""More new questions than this come from a paste or a pull, not from typing."""
_PATIENCE_SECONDS = 0.25
"""A warm model answers a few questions sooner, and waiting for it saves a second attempt."""


@dataclass(eq=False, slots=True)
class _Request:
    task: str
    items: dict[str, Json] = field(default_factory=dict)
    sent: Future[dict[str, Answer]] | None = None

    def ask(self, models: Models) -> dict[str, Answer]:
        return dict(zip(self.items, models.ask(self.task, list(self.items.values())), strict=True))


class Inquiry:
    """Remembers what the last attempt asked, and withdraws a request once none asks for it."""

    def __init__(self, models: ModelWork) -> None:
        self._models = models
        self._answered = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._known: dict[str, Answer | _Request] = {}
        self._earlier: dict[str, Answer | _Request] = {}
        self._batches: dict[str, _Request] = {}
        self._in_flight: set[_Request] = set()
        self._patient_until = 0.0
        self._closed = False
        self.is_waiting = False
        """Whether the last attempt went without an answer that is on its way."""
        self.asked_anew = False
        """Whether it was the first to ask for one of those."""

    @contextmanager
    def attempt(self, *, urgent: bool, retry: bool = False) -> Iterator[Models]:
        """Enter this on the reviewer's thread. With `retry`, earlier failures are asked again."""
        self._earlier = {
            key: known
            for key, known in self._known.items()
            if not (retry and isinstance(known, Unanswered))
        }
        self._known, self._batches = {}, {}
        self._patient_until = time.monotonic() + _PATIENCE_SECONDS if urgent else 0.0
        before = set(self._in_flight)
        try:
            yield self
        finally:
            self._earlier = {}
            for batch in self._batches.values():
                self._send(batch, urgent=False)
            awaited = {one for one in self._known.values() if isinstance(one, _Request)}
            self.is_waiting, self.asked_anew = bool(awaited), bool(awaited - before)
            self._withdraw(keeping=set() if self._closed else awaited)

    def ask(self, task: str, items: Sequence[Json]) -> list[Answer]:
        keys = [task + json.dumps(item, sort_keys=True) for item in items]
        missing = self._recall(task, dict(zip(keys, items, strict=True)))
        patience = self._patient_until - time.monotonic()
        if missing and len(missing) <= _URGENT_ITEMS and self._patient_until:
            request = _Request(task, missing)
            wait([self._send(request, urgent=True)], timeout=max(patience, 0))
            self._known |= {key: _outcome(key, request) for key in missing}
        elif missing:
            batch = self._batches.setdefault(task, _Request(task))
            batch.items |= missing
            self._known |= dict.fromkeys(missing, batch)
        answers = (self._known[key] for key in keys)
        return [_PENDING if isinstance(answer, _Request) else answer for answer in answers]

    async def next_answer(self, timeout: float | None = None) -> None:
        """Return when another attempt would get further, or after `timeout`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not any(one.sent and one.sent.done() for one in self._in_flight):
                    self._answered.clear()
                    await self._answered.wait()

    def close(self) -> None:
        self._closed = True
        self._withdraw(keeping=set())

    def _recall(self, task: str, items: dict[str, Json]) -> dict[str, Json]:
        """Take what is at hand, and return the items that nobody has asked about."""
        for key in (items.keys() & self._earlier.keys()) - self._known.keys():
            earlier = self._earlier[key]
            self._known[key] = _outcome(key, earlier) if isinstance(earlier, _Request) else earlier
        # The cache also holds what a long request has had answered so far.
        unsure = [key for key in items if not isinstance(self._known.get(key), dict | Unanswered)]
        cached = self._models.cached.ask(task, [items[key] for key in unsure]) if unsure else []
        self._known |= {
            key: hit for key, hit in zip(unsure, cached, strict=True) if isinstance(hit, dict)
        }
        return {key: items[key] for key in unsure if key not in self._known}

    def _send(self, request: _Request, *, urgent: bool) -> Future[dict[str, Answer]]:
        work = self._models.run(request.ask, urgent=urgent)
        request.sent = asyncio.run_coroutine_threadsafe(work, self._loop)
        request.sent.add_done_callback(self._arrived)
        self._in_flight = self._in_flight | {request}
        return request.sent

    def _arrived(self, sent: Future[dict[str, Answer]]) -> None:
        if not sent.cancelled():
            self._loop.call_soon_threadsafe(self._answered.set)

    def _withdraw(self, keeping: set[_Request]) -> None:
        unwanted, self._in_flight = self._in_flight - keeping, keeping
        for request in unwanted:
            if request.sent:
                request.sent.cancel()


def _outcome(key: str, request: _Request) -> Answer | _Request:
    return request.sent.result()[key] if request.sent and request.sent.done() else request
