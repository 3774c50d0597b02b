"""An open document: its text, its latest analysis, and the one task that renews its marks."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import Protocol

from lsprotocol import types

from revlsp.errors import RevlspError
from revlsp.history.git import NoRepositoryError
from revlsp.lsp import convert
from revlsp.lsp.analysis import Analysis, Subject, analyse
from revlsp.lsp.buffer import Buffer, document_key
from revlsp.lsp.display import Display
from revlsp.lsp.editor import Editor, explain
from revlsp.lsp.feature import Annotation, Feature, Snapshot
from revlsp.lsp.inquiry import Inquiry
from revlsp.lsp.locations import path_in
from revlsp.lsp.model_work import ModelWork
from revlsp.lsp.preferences import Preferences
from revlsp.lsp.repository import Repository
from revlsp.prose.formats import is_prose
from revlsp.review.reviewer import Reviewer

_PARTIAL_SECONDS = 5.0
"""How often the marks are renewed while the model works through a long list."""
_FIRST_RETRY_SECONDS = 5.0
_NO_REPOSITORY = "revlsp marks nothing in a file outside a git repository: it has no history."


class Surroundings(Protocol):
    editor: Editor
    models: ModelWork
    preferences: Preferences
    features: Sequence[Feature]

    async def repository(self, uri: str) -> Repository: ...

    def buffers(self, repository: Repository) -> Mapping[str, str]: ...

    def review_neighbours(self, document: "OpenDocument") -> None: ...


class OpenDocument:
    def __init__(self, buffer: Buffer, surroundings: Surroundings) -> None:
        self.buffer = buffer
        self.repository: Repository | None = None
        self.path = PurePath(document_key(buffer.uri)).name
        self.base: str | None = None
        """The commit that the writer asked to compare with."""
        self.analysis: Analysis | None = None
        """Of this version of the text or an earlier one."""
        self.analysed = asyncio.Event()
        self._around = surroundings
        self._editor = surroundings.editor
        self._inquiry = Inquiry(surroundings.models)
        self._display = Display(surroundings.editor)
        self._last_edit: int | None = None
        self._typing_until = 0.0
        self._task = self._editor.tasks.spawn(self._review(0.0))

    @property
    def is_stale(self) -> bool:
        """Whether the text has been edited since its analysis."""
        return self.analysis is not None and self.analysis.buffer is not self.buffer

    def snapshot(self) -> Snapshot | None:
        analysis = self.analysis
        if analysis is None or not (analysis.is_covered or self.buffer.is_commit_message):
            return None
        reviews = () if self.is_stale else analysis.reviews
        return Snapshot(
            self.buffer, self.repository, self.path, analysis.settings, reviews, self._last_edit
        )

    def edit(self, changes: Sequence[types.TextDocumentContentChangeEvent], version: int) -> None:
        earlier = self.buffer
        for change in changes:
            self.buffer = self.buffer.changed(change, version)
        shift = self.buffer.shift_from(earlier)
        self._last_edit = shift.changed.end + shift.growth
        self._typing_until = time.monotonic() + self._around.preferences.pause
        self.review()

    def review(self, after: float = 0.0) -> None:
        """Start afresh. Cancelling the earlier task is what keeps a stale result off the screen."""
        self._task.cancel()
        self._task = self._editor.tasks.spawn(self._review(after))

    def close(self) -> None:
        self._task.cancel()
        self._inquiry.close()
        self._display.clear(self.buffer)
        self.analysed.set()

    def send_status(self) -> None:
        if self.analysis and not self.buffer.is_commit_message:
            model = {"state": self._around.models.state, "device": self._around.models.device}
            self._editor.notify("revlsp/status", convert.status(self.analysis) | {"model": model})

    async def _review(self, after: float) -> None:
        await asyncio.sleep(max(after, self._typing_until - time.monotonic()))
        analysis = await self._settle(retry=self.is_stale)
        if snapshot := self.snapshot():
            await asyncio.gather(*(self._annotate(one, snapshot) for one in self._around.features))
        delay = _FIRST_RETRY_SECONDS
        while analysis.unjudged:
            await asyncio.sleep(delay)
            analysis, delay = await self._settle(retry=True), delay * 2

    async def _settle(self, *, retry: bool) -> Analysis:
        analysis = await self._attempt(retry=retry)
        # Marks that went now and came back with the model's answer would flicker.
        if analysis.is_complete or not self._inquiry.asked_anew:
            self._display.show(analysis)
        while not analysis.is_complete:
            self.send_status()
            await self._inquiry.next_answer(_PARTIAL_SECONDS)
            analysis = await self._attempt(retry=False)
            self._display.show(analysis)
        self.send_status()
        return analysis

    async def _attempt(self, *, retry: bool) -> Analysis:
        earlier = self.analysis
        try:
            analysis = await self._analyse(retry=retry)
        except Exception as error:
            analysis = self._failed(error)
        if earlier and earlier.failure and not analysis.failure:
            self._editor.retract(earlier.failure)
        if earlier and self.is_stale and earlier.passages != analysis.passages:
            self._around.review_neighbours(self)
        self.analysis = analysis
        self.analysed.set()
        return analysis

    async def _analyse(self, *, retry: bool) -> Analysis:
        buffer = self.buffer
        if self.repository is None:
            found = await self._around.repository(buffer.uri)
            if not buffer.is_commit_message:
                self.path = path_in(found.git, buffer.uri)
            self.repository = found
        if self.repository.failure:
            raise RevlspError(self.repository.failure)
        if buffer.is_commit_message:
            settings = await self.repository.run(lambda reviewer: reviewer.settings)
            return Analysis(buffer, settings, is_covered=False)
        buffers = {**self._around.buffers(self.repository), self.path: buffer.text}
        subject = Subject(buffer, self.path, buffers, self.base)

        def attempt(reviewer: Reviewer) -> Analysis:
            with self._inquiry.attempt(urgent=True, retry=retry) as models:
                analysis = analyse(subject, reviewer, models)
            return replace(analysis, is_complete=not self._inquiry.is_waiting)

        is_typed_in = time.monotonic() < self._typing_until + _PARTIAL_SECONDS
        return await self.repository.run(attempt, urgent=is_typed_in)

    def _failed(self, error: Exception) -> Analysis:
        settings = self._around.preferences.settings
        is_file = self.buffer.uri.startswith("file:")
        wanted = is_prose(self.path) or settings.includes(self.path)
        if not (is_file and wanted) or settings.excludes(self.path):
            return Analysis(self.buffer, settings, is_covered=False)
        if isinstance(error, NoRepositoryError):
            failure, kind = _NO_REPOSITORY, types.MessageType.Info
        else:
            failure, kind = explain(error), types.MessageType.Error
        self._editor.tell_once(failure, kind)
        return Analysis(self.buffer, settings, failure=failure)

    async def _annotate(self, feature: Feature, snapshot: Snapshot) -> None:
        def show(annotations: Sequence[Annotation]) -> None:
            if snapshot.buffer is self.buffer:
                self._display.annotate(feature, snapshot.buffer, annotations)

        try:
            await feature.annotate(snapshot, show)
        except Exception as error:
            self._editor.report_failure(error)
