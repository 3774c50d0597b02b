"""Reviews of a repository. Every edge comes through here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from revlsp.errors import RevlspError, UnreadableError
from revlsp.history.commits import merge_base, resolve
from revlsp.history.documents import Documents
from revlsp.history.git import Git
from revlsp.history.people import Person
from revlsp.history.reading import Reading
from revlsp.history.state import Watcher
from revlsp.history.steps import Step
from revlsp.history.timeline import Heads, Timeline, Today
from revlsp.history.trees import Trees
from revlsp.inference.models import Models
from revlsp.review.findings import FileFindings
from revlsp.review.judging import judge_files
from revlsp.review.selection import is_within, select
from revlsp.review.sentence import past, with_overrides
from revlsp.review.span import Span
from revlsp.review.views import Views
from revlsp.revisions.revision import Credit, FileReview, Report, Revision, Skipped
from revlsp.revisions.verdict import RevisionType
from revlsp.settings import Settings

Buffers = Mapping[str, str]
"""Unsaved text by path."""


class Reviewer:
    """Long-lived, since it remembers what it read from git, and not safe across threads.

    Paths count from the repository's root. They may name folders, and none means all files.
    `head` takes a commit in place of the working tree.
    """

    def __init__(
        self, git: Git, author: str | None = None, overrides: Mapping[str, Any] | None = None
    ) -> None:
        self.git = git
        self._author = author
        self._trees = Trees(git)
        self._reading = Reading(git)
        self._watcher = Watcher(git)
        self._state = self._watcher.look()
        self._timeline = lru_cache(maxsize=2)(self._open_timeline)
        self._views = lru_cache(maxsize=2)(self._open_views)
        self.configure(overrides or {})

    @classmethod
    def open(
        cls, folder: Path, author: str | None = None, overrides: Mapping[str, Any] | None = None
    ) -> Self:
        return cls(Git.discover(folder), author, overrides)

    @property
    def me(self) -> Person | None:
        return self._timeline(None).authorship.me

    def configure(self, overrides: Mapping[str, Any]) -> None:
        """Read the project's settings, and lay the editor's over them."""
        self.settings = Settings.load(self.git.root).updated(overrides, "The editor's settings")
        self._overrides = overrides
        self._documents = Documents(self.git, self.settings)
        self._timeline.cache_clear()
        self._views.cache_clear()

    def refresh(self) -> bool:
        """Look at the repository again, and say whether reviews may now differ."""
        before, now = self._state, self._watcher.look()
        if now == before:
            return False
        if now.settings != before.settings:
            self.configure(self._overrides)
        if now.history != before.history:
            self._timeline.cache_clear()
        self._views.cache_clear()
        self._state = now
        return True

    def covers(self, path: str) -> bool:
        return self._documents.covers(path)

    def outgoing(
        self,
        paths: Sequence[str],
        models: Models,
        buffers: Buffers | None = None,
        head: str | None = None,
    ) -> Report:
        views, buffers = self._views(head), buffers or {}
        timeline = views.timeline
        steps = timeline.working_steps(buffers)
        files = select(timeline, steps, paths, timeline.touched_in_my_turn)
        report = _collect(files, lambda path: views.outgoing(timeline.today(path, steps)), models)
        # Only an editor shows this, and it costs a search through the history.
        report.files = [
            with_overrides(timeline, timeline.today(file.path, steps), file)
            if file.path in buffers
            else file
            for file in report.files
        ]
        return report

    def incoming(
        self,
        paths: Sequence[str],
        models: Models,
        buffers: Buffers | None = None,
        head: str | None = None,
    ) -> Report:
        views = self._views(head)
        timeline = views.timeline
        steps = timeline.working_steps(buffers or {})
        files = select(timeline, steps, paths, timeline.touched_unread)
        return _collect(files, lambda path: views.incoming(timeline.today(path, steps)), models)

    def first_waiting(self, paths: Sequence[str], models: Models) -> str | None:
        """Name a file whose incoming changes matter, or may. It costs far less than the view."""
        views = self._views(None)
        timeline = views.timeline
        steps = timeline.working_steps({})
        for path in select(timeline, steps, paths, timeline.touched_unread):
            with suppress(UnreadableError):  # The view itself reports that.
                today = timeline.today(path, steps)
                if views.has_backlog(today):
                    return path
                [file] = judge_files([views.incoming(today)], models)
                if file.is_new or any(
                    r.verdict.reaches(RevisionType.MICRO) for r in file.revisions
                ):
                    return path
        return None

    def since(
        self,
        base: str | None,
        paths: Sequence[str],
        models: Models,
        buffers: Buffers | None = None,
        head: str | None = None,
        staged: bool = False,
    ) -> Report:
        """Review everyone's revisions since the merge base with `base`, or else since the head."""
        views = self._views(head)
        timeline = views.timeline
        heads = timeline.heads.commits
        start = merge_base(self.git, base, heads) if base else timeline.head

        def step(since: str | None) -> Step:
            if head:
                return timeline.versions.step(since, heads[0])
            if staged:
                return timeline.staged_step(since)
            return timeline.working_step(since, buffers or {})

        whole = step(start)
        last = [] if head else [whole if one == start else step(one) for one in heads or [None]]
        span = Span(views, whole, last, f"merge base with {base}" if base else "HEAD")
        files = select(timeline, [whole], paths)
        return _collect(files, span.review, models)

    def mark_read(self, read: Iterable[Revision | FileReview]) -> None:
        self._reading.add(self._require_me(), [mark for one in read for mark in one.marks])
        self._views.cache_clear()

    def mark_files_read(self, paths: Sequence[str]) -> Report:
        """Mark whole files without reviewing them, and report those that had unread commits."""
        views = self._views(None)
        timeline = views.timeline
        steps = timeline.working_steps({})
        report = Report()
        for path in select(timeline, steps, paths, timeline.touched_unread):
            try:
                if (file := views.unread(timeline.today(path, steps))).marks:
                    report.files.append(file)
            except UnreadableError as error:
                report.skipped.append(Skipped(path, str(error)))
        self.mark_read(report.files)
        return report

    def clear_marks(self, paths: Sequence[str]) -> None:
        self._reading.clear(self._require_me(), lambda path: is_within(path, paths))
        self._views.cache_clear()

    def last_commit_by(self, who: str, path: str) -> str:
        timeline = self._timeline(None)
        person = timeline.authorship.people.find(who)
        for version in timeline.versions.walk(self._today(path).tips):
            if any(person.owns(*author) for author in version.commit.authors):
                return version.commit.id
        raise RevlspError(f"{person.name} has no commit to {path}.")

    def commits(self, path: str) -> Iterator[Credit]:
        """Yield the commits to a file, newest first and across renames."""
        timeline = self._timeline(None)
        for version in timeline.versions.walk(self._today(path).tips):
            yield timeline.authorship.credit(version.commit)

    def source_at(self, commit: str, path: str) -> str:
        """Return the file's text in a commit, under whatever name it had there."""
        files = self._trees.files(resolve(self.git, commit))
        names = (
            version.path for version in self._timeline(None).versions.walk(self._today(path).tips)
        )
        name = path if path in files else next((one for one in names if one in files), path)
        return self._documents.get(name, files.get(name)).source

    def sentence_history(
        self, path: str, source: str, offset: int, models: Models
    ) -> list[Revision]:
        """List the revisions behind the sentence at `offset`, newest first."""
        changes = list(past(self._timeline(None), self._today(path, {path: source}), offset))
        return [revision for file in judge_files(changes, models) for revision in file.revisions]

    def _today(self, path: str, buffers: Buffers | None = None) -> Today:
        timeline = self._timeline(None)
        return timeline.today(path, timeline.working_steps(buffers or {}))

    def _open_timeline(self, head: str | None) -> Timeline:
        now = self._state.history
        if head:
            heads = Heads((resolve(self.git, head),), checked_out=False)
        else:
            heads = Heads(now.heads, checked_out=True, picked=now.picked)
        return Timeline(self._trees, self._documents, heads, now.user, self._author, self._reading)

    def _open_views(self, head: str | None) -> Views:
        return Views(self._timeline(head))

    def _require_me(self) -> Person:
        if self.me is None:
            raise RevlspError("Git does not know who you are. Set user.name, or pass --author.")
        return self.me


def _collect(
    files: Iterable[str], review: Callable[[str], FileFindings | None], models: Models
) -> Report:
    """One unreadable file does not stop the others."""
    found, skipped = [], []
    for path in files:
        try:
            file = review(path)
        except UnreadableError as error:
            skipped.append(Skipped(path, str(error)))
        else:
            if file and (file.findings or not file.review.is_deleted):
                found.append(file)
    return Report(judge_files(found, models), skipped)
