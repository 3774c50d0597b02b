"""The server's use of the model process: off the event loop, and under one progress bar."""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from revlsp.inference.client import ModelClient
from revlsp.inference.models import Models, Progress
from revlsp.lsp.editor import Editor
from revlsp.lsp.tasks import on_own_thread

T = TypeVar("T")

_STAGES = ("downloading", "loading", "answering")
_LONG_BATCH = 20
_WATCH_SECONDS = 0.25


class ModelWork:
    def __init__(self, editor: Editor, on_change: Callable[[], None]) -> None:
        self._editor = editor
        self._on_change = on_change
        self._client = ModelClient()
        self._waits: list[list[Progress]] = []
        """The latest progress of each piece of work, once it has had to wait."""
        self._watcher: asyncio.Future[object] | None = None
        self.cached = self._client.cached_only()
        self.state = "idle"
        self.device: str | None = None

    async def run(self, work: Callable[[Models], T], *, urgent: bool = False) -> T:
        cancelled = threading.Event()
        latest: list[Progress] = []

        def note(progress: Progress) -> None:
            latest[:] = [progress]

        models = self._client.session(urgent=urgent, cancelled=cancelled, progress=note)
        self._waits.append(latest)
        if self._watcher is None or self._watcher.done():
            self._watcher = self._editor.tasks.spawn(self._watch())
        try:
            return await on_own_thread(lambda: work(models))
        finally:
            cancelled.set()
            self._waits = [wait for wait in self._waits if wait is not latest]

    async def _watch(self) -> None:
        while self._waits:
            await asyncio.sleep(_WATCH_SECONDS)
            if self._foremost():
                await self._display()
            if self.device is None or self.state != "idle":
                device = (await asyncio.to_thread(self._client.status)).device
                self._enter("idle", device)

    async def _display(self) -> None:
        async with self._editor.progress("revlsp") as report:
            while progress := self._foremost():
                percentage = 100 * progress.done // progress.total if progress.total else None
                report(progress.title, percentage)
                self._enter(progress.stage, self.device)
                await asyncio.sleep(_WATCH_SECONDS)

    def _foremost(self) -> Progress | None:
        """The wait that holds up the others. A few sentences are not worth a progress bar."""
        worth_showing = [
            progress
            for wait in self._waits
            for progress in wait
            if progress.stage != "answering" or progress.total >= _LONG_BATCH
        ]
        return min(worth_showing, key=lambda one: _STAGES.index(one.stage), default=None)

    def _enter(self, state: str, device: str | None) -> None:
        if (state, device) != (self.state, self.device):
            self.state, self.device = state, device
            self._on_change()
