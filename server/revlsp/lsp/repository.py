"""A repository's reviewers, kept off the event loop."""

import asyncio
import gc
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import TypeVar

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.inference.models import Models
from revlsp.lsp.editor import Editor
from revlsp.lsp.inquiry import Inquiry
from revlsp.lsp.model_work import ModelWork
from revlsp.lsp.preferences import Preferences
from revlsp.review.reviewer import Reviewer

T = TypeVar("T")


class Repository:
    """Has two reviewers, so that a survey of every file never holds up an open document."""

    def __init__(
        self,
        git: Git,
        preferences: Preferences,
        editor: Editor,
        models: ModelWork,
        on_change: Callable[["Repository", str], None],
    ) -> None:
        self.git = git
        self._models = models
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self.failure: str | None = None
        """Why git or the settings cannot be read at present."""
        self._front = _Lane(git, preferences, editor)
        self._back = _Lane(git, preferences, editor)

    def configure(self, preferences: Preferences) -> None:
        self._front.preferences = self._back.preferences = preferences

    async def run(self, work: Callable[[Reviewer], T], *, urgent: bool = True) -> T:
        """Run `work` on the reviewer's thread. It must not wait for a model."""
        return await self._front.run(work, urgent=urgent)

    async def consult(self, work: Callable[[Reviewer, Models], T]) -> T:
        """Run `work` on the reviewer's thread, again and again until the models have answered."""
        await self.refresh()
        return await self._until_answered(self._front, work)

    async def survey(self, work: Callable[[Reviewer, Models], T]) -> T:
        """Like `consult`, for work that reads many files or a long history."""
        await self._back.run(_refresh)
        return await self._until_answered(self._back, work)

    async def change_marks(self, path: str, work: Callable[[Reviewer], None]) -> None:
        """Change the read marks of a file or folder, and have that alone reviewed again."""

        def change(reviewer: Reviewer) -> None:
            self._look(reviewer)
            work(reviewer)
            self._look(reviewer, path)

        await self._front.run(change)

    async def refresh(self) -> None:
        failure = None
        try:
            await self._front.run(self._look, urgent=False)
        except (RevlspError, OSError) as error:
            failure = str(error)
        if failure != self.failure:
            self.failure = failure
            self._on_change(self, "")

    def _look(self, reviewer: Reviewer, path: str = "") -> None:
        # A reviewer reports a change once, so the news must not depend on a caller that may have
        # been cancelled by now.
        if _refresh(reviewer):
            self._loop.call_soon_threadsafe(self._on_change, self, path)

    async def _until_answered(self, lane: "_Lane", work: Callable[[Reviewer, Models], T]) -> T:
        inquiry = Inquiry(self._models)

        def attempt(reviewer: Reviewer) -> T:
            with inquiry.attempt(urgent=lane is self._front) as models:
                return work(reviewer, models)

        try:
            while True:
                result = await lane.run(attempt)
                if not inquiry.is_waiting:
                    return result
                await inquiry.next_answer()
        finally:
            inquiry.close()


class _Lane:
    """One reviewer on one thread. It is opened at first use, where a failure can be shown."""

    def __init__(self, git: Git, preferences: Preferences, editor: Editor) -> None:
        self._git = git
        self.preferences = preferences
        self._opened_with: Preferences | None = None
        self._editor = editor
        self._reviewer: Reviewer | None = None
        self._thread = ThreadPoolExecutor(1)
        self._turn = asyncio.Lock()
        # Other work lines up here first, so that urgent work has at most one piece ahead of it.
        self._queue = asyncio.Lock()

    async def run(self, work: Callable[[Reviewer], T], *, urgent: bool = True) -> T:
        title = f"Reading the history of {self._git.root.name}"
        async with (
            nullcontext() if urgent else self._queue,
            self._turn,
            self._editor.progress(title),
        ):
            return await asyncio.wrap_future(self._thread.submit(lambda: work(self._open())))

    def _open(self) -> Reviewer:
        wanted = self.preferences
        if self._reviewer is None or self._opened_with is not wanted:
            self._reviewer = Reviewer(self._git, wanted.author, wanted.overrides)
            self._opened_with = wanted
        return self._reviewer


def _refresh(reviewer: Reviewer) -> bool:
    if changed := reviewer.refresh():
        # The history that it dropped is tens of megabytes in cycles, and too old for Python to
        # look at again before many more commits have added theirs.
        gc.collect()
    return changed
