"""What a review found in one buffer: revisions with ids, and where and how loudly each shows."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from revlsp.inference.models import Models
from revlsp.lsp.buffer import Buffer, Span
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.comparison import keys
from revlsp.revisions.revision import FileReview, Operation, Report, Revision, View
from revlsp.revisions.verdict import RevisionType
from revlsp.settings import Settings

_FIRST_WORDS = re.compile(r"\S{1,40}(?:[ \t]+\S{1,40}){0,3}")
_LONG_WORD = 40


@dataclass(frozen=True, slots=True)
class Finding:
    id: str
    review: FileReview
    revision: Revision
    is_mine: bool

    @property
    def grade(self) -> str:
        match self.revision.verdict.type:
            case None:
                return "unjudged"
            case RevisionType.MACRO | RevisionType.MICRO as significant:
                return significant.value
            case _:
                return "minor"

    @property
    def mark(self) -> Span:
        """An edit is marked on its sentence, a passage on its first words or where it stood."""
        revision = self.revision
        if revision.operation in (Operation.ADD, Operation.MOVE) and revision.new:
            source = self.review.document.source
            if words := _FIRST_WORDS.match(source, revision.start, revision.new[0].end):
                return Span(*words.span())
        return Span(revision.start, revision.end)

    @property
    def extent(self) -> Span:
        """Where the cursor is on this revision. A deletion borrows the word that it touches."""
        start, end = self.revision.start, self.revision.end
        if start < end:
            return Span(start, end)
        source = self.review.document.source
        before = re.split(r"\s", source[max(start - _LONG_WORD, 0) : start])[-1]
        after = re.split(r"\s", source[end : end + _LONG_WORD])[0]
        return Span(start - len(before), end + len(after))

    def severity(self, settings: Settings) -> str:
        if self.grade == "macro":
            alarming = self.review.view is View.INCOMING or self.revision.overrides
            return settings.severity_warning if alarming else settings.severity_macro
        return settings.severity_micro if self.grade == "micro" else settings.severity_minor


@dataclass(frozen=True)
class Analysis:
    buffer: Buffer
    settings: Settings = field(default_factory=Settings)
    reviews: tuple[FileReview, ...] = ()
    skipped: str | None = None
    """Why the file, or one of its views, could not be read."""
    failure: str | None = None
    """Why no file of its repository can be."""
    is_covered: bool = True
    compared: bool = False
    """Whether the writer chose the baseline, so that the revisions are everyone's."""
    is_complete: bool = True

    @cached_property
    def findings(self) -> list[Finding]:
        """In document order. Those that still wait for the model are left out."""
        found = [one for review in self.reviews for one in self._findings(review)]
        shown = [one for one in found if self.is_complete or one.grade != "unjudged"]
        return sorted(shown, key=lambda finding: finding.revision.start)

    @cached_property
    def unjudged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.grade == "unjudged"]

    @property
    def passages(self) -> set[str]:
        """The ids of the revisions whose text may have come from another file, or gone there."""
        return {one.id for one in self.findings if one.revision.operation is not Operation.EDIT}

    def under_cursor(self, buffer: Buffer, selection: Span) -> list[Finding]:
        return self._touching(buffer, selection, lambda finding: finding.extent)

    def under_pointer(self, buffer: Buffer, offset: int) -> list[Finding]:
        """A passage answers on its first sentence only, or new text would be one big tooltip."""

        def start_of(finding: Finding) -> Span:
            revision = finding.revision
            if revision.operation is Operation.EDIT or not revision.new:
                return finding.extent
            return Span(revision.start, revision.new[0].end)

        return self._touching(buffer, Span(offset, offset), start_of)

    def _touching(
        self, buffer: Buffer, span: Span, place: Callable[[Finding], Span]
    ) -> list[Finding]:
        """Look in this version or a later one. The most significant come first."""
        shift = buffer.shift_from(self.buffer)
        touched = [
            finding
            for finding in self.findings
            if (now := shift.follow(*place(finding))) and now.touches(span)
        ]
        return sorted(touched, key=lambda finding: -finding.revision.verdict.rank)

    def _findings(self, review: FileReview) -> Iterator[Finding]:
        is_mine = review.view is View.OUTGOING and not self.compared
        seen: Counter[str] = Counter()
        for revision in review.revisions:
            content = repr((review.path, review.view.value, keys(revision.old), keys(revision.new)))
            digest = hashlib.blake2b(content.encode(), digest_size=8).hexdigest()
            seen[digest] += 1
            yield Finding(f"{digest}-{seen[digest]}", review, revision, is_mine)


class Subject(NamedTuple):
    """What to review, copied so that the reviewer's thread sees no later change."""

    buffer: Buffer
    path: str
    buffers: Mapping[str, str]
    """The text of the repository's open documents, between which a passage may have moved."""
    base: str | None = None


def analyse(subject: Subject, reviewer: Reviewer, models: Models) -> Analysis:
    buffer, path, buffers, base = subject
    if not reviewer.covers(path):
        return Analysis(buffer, reviewer.settings, is_covered=False)
    if base:
        report = reviewer.since(base, [path], models, buffers)
    else:
        report = review_views([path], buffers, reviewer, models)
    reviews = tuple(review for review in report.files if review.path == path)
    skipped = next((one.reason for one in report.skipped), None)
    return Analysis(buffer, reviewer.settings, reviews, skipped, compared=base is not None)


def review_views(
    paths: Sequence[str], buffers: Mapping[str, str], reviewer: Reviewer, models: Models
) -> Report:
    """Join the reports of the views that the settings ask for."""
    views = {View.OUTGOING: reviewer.outgoing, View.INCOMING: reviewer.incoming}
    joined = Report()
    for view, review in views.items():
        if view in reviewer.settings.views:
            report = review(paths, models, buffers)
            joined.files += report.files
            joined.skipped += [one for one in report.skipped if one not in joined.skipped]
    return joined
