"""The commands on revisions. They work on a file whether it is open or not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from lsprotocol import types

from revlsp.errors import RevlspError
from revlsp.history.commits import merge_base
from revlsp.inference.models import Json
from revlsp.lsp import convert, phrases
from revlsp.lsp.analysis import Analysis, Finding, Subject, analyse
from revlsp.lsp.buffer import Buffer
from revlsp.lsp.document import OpenDocument
from revlsp.lsp.feature import Command
from revlsp.lsp.listing import list_revisions
from revlsp.lsp.locations import path_in
from revlsp.lsp.repository import Repository
from revlsp.lsp.restore import restoration
from revlsp.lsp.workspace import Workspace
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import FileReview, Revision, View
from revlsp.revisions.verdict import RevisionType

_CHOICES = 50


@dataclass(frozen=True, slots=True)
class File:
    uri: str


@dataclass(frozen=True, slots=True)
class Scope:
    uri: str | None = None


@dataclass(frozen=True, slots=True)
class Read(File):
    ids: list[str] | None = None
    minor: bool = False


@dataclass(frozen=True, slots=True)
class OneRevision(File):
    id: str


@dataclass(frozen=True, slots=True)
class OlderSide(File):
    view: View | None = None
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Comparison(File):
    revision: str | None = None
    person: str | None = None


@dataclass(frozen=True, slots=True)
class Place(File):
    position: types.Position
    show: bool = False


class RevisionCommands:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._editor = workspace.editor

    def commands(self) -> Mapping[str, Command]:
        return {
            "revlsp.revisions": self.revisions,
            "revlsp.markRead": self.mark_read,
            "revlsp.clearMarks": self.clear_marks,
            "revlsp.restore": self.restore,
            "revlsp.baseline": self.baseline,
            "revlsp.explain": self.explain,
            "revlsp.compare": self.compare,
            "revlsp.choices": self.choices,
            "revlsp.history": self.history,
        }

    async def revisions(self, scope: Scope) -> Json:
        return await list_revisions(self._workspace, scope.uri)

    async def mark_read(self, read: Read) -> Json:
        repository, analysis = await self._analyse(read.uri, read.ids or ())
        if analysis.compared:
            raise RevlspError("A comparison shows every revision, read or not. End it first.")
        if read.ids is not None:
            findings = [_find(analysis, wanted) for wanted in read.ids]
        else:
            findings = [one for one in analysis.findings if one.grade == "minor" or not read.minor]
        path = path_in(repository.git, read.uri)
        items: list[Revision | FileReview] = [finding.revision for finding in findings]
        if read.ids is None and not read.minor:
            items += analysis.reviews
        await repository.change_marks(path, lambda reviewer: reviewer.mark_read(items))
        return {"marked": len(findings)}

    async def clear_marks(self, file: File) -> None:
        repository, path = await self._locate(file.uri)
        await repository.change_marks(path, lambda reviewer: reviewer.clear_marks([path]))

    async def restore(self, wanted: OneRevision) -> Json:
        _, analysis = await self._analyse(wanted.uri, [wanted.id])
        finding = _find(analysis, wanted.id)
        if (edit := restoration(finding.revision, finding.review)) is None:
            raise RevlspError(
                "This revision cannot be restored in place. Compare the file with its baseline."
            )
        document = self._workspace.document(wanted.uri)
        if document and document.buffer is not analysis.buffer:
            raise RevlspError("The text changed meanwhile, so nothing was restored. Try again.")
        return {
            "applied": await self._editor.apply(analysis.buffer, edit, "Restore the earlier text")
        }

    async def baseline(self, side: OlderSide) -> Json:
        repository, analysis = await self._analyse(side.uri, [side.id] if side.id else ())
        if side.id:
            return _before(_find(analysis, side.id), analysis.buffer)
        fitting = [review for review in analysis.reviews if side.view in (None, review.view)]
        if not fitting:
            raise RevlspError(analysis.skipped or "That view of this file is not shown.")
        # After a pull the outgoing view is empty, and the incoming one is what there is to see.
        review = next((one for one in fitting if one.revisions), fitting[0])
        credit, text = review.baseline.credit, ""
        if commit := credit.commit:
            text = await repository.run(lambda reviewer: reviewer.source_at(commit, review.path))
        return {
            "text": text,
            "commit": commit,
            "label": phrases.commit_label(credit),
            "range": None,
        }

    async def explain(self, file: File) -> None:
        analysis = self._open(file.uri).analysis
        if analysis:
            self._editor.tell(phrases.baselines(analysis) or " ".join(phrases.summaries(analysis)))

    async def compare(self, wanted: Comparison) -> None:
        document = self._open(wanted.uri)
        repository, path = await self._locate(wanted.uri)

        def find_base(reviewer: Reviewer) -> str | None:
            if wanted.person:
                return reviewer.last_commit_by(wanted.person, path)
            return wanted.revision and merge_base(reviewer.git, wanted.revision, ["HEAD"])

        document.base = await repository.run(find_base) or None
        document.review()

    async def choices(self, file: File) -> Json:
        repository, path = await self._locate(file.uri)
        commits = await repository.survey(
            lambda reviewer, _: list(islice(reviewer.commits(path), _CHOICES))
        )
        people = dict.fromkeys(commit.author for commit in commits)
        return {"people": list(people), "commits": [convert.credit(commit) for commit in commits]}

    async def history(self, place: Place) -> Json:
        buffer = self._open(place.uri).buffer
        repository, path = await self._locate(place.uri)
        offset = buffer.offset(place.position)
        revisions = await repository.survey(
            lambda reviewer, models: reviewer.sentence_history(path, buffer.text, offset, models)
        )
        significant = [one for one in revisions if one.verdict.reaches(RevisionType.MICRO)]
        if place.show:
            self._editor.tell(phrases.history(significant))
        return {"revisions": [convert.change(revision) for revision in significant]}

    async def _analyse(self, uri: str, ids: Sequence[str] = ()) -> tuple[Repository, Analysis]:
        """Find a file's revisions as they are now, with no wait for the model."""
        repository, path = await self._locate(uri)
        document = self._workspace.document(uri)
        if document and document.analysis and not document.is_stale:
            shown = replace(document.analysis, is_complete=True)
            if {finding.id for finding in shown.findings}.issuperset(ids):
                return repository, shown
        buffer = document.buffer if document else Buffer(uri, "", self._editor.encoding)
        # An id that the comparison on screen does not hold is from the list of the usual views.
        base = document.base if document and (not ids or document.is_stale) else None
        subject = Subject(buffer, path, self._workspace.buffers(repository), base)
        cached = self._workspace.models.cached
        analysis = await repository.run(lambda reviewer: analyse(subject, reviewer, cached))
        if document is None and analysis.reviews:
            on_disk = replace(buffer, text=analysis.reviews[0].document.source)
            analysis = replace(analysis, buffer=on_disk)
        return repository, analysis

    async def _locate(self, uri: str) -> tuple[Repository, str]:
        repository = await self._workspace.repository(uri)
        return repository, path_in(repository.git, uri)

    def _open(self, uri: str) -> OpenDocument:
        if document := self._workspace.document(uri):
            return document
        raise RevlspError("Open the file first: this command works on an open document.")


def _find(analysis: Analysis, wanted: str) -> Finding:
    if found := next((finding for finding in analysis.findings if finding.id == wanted), None):
        return found
    raise RevlspError(analysis.skipped or "That revision is gone: it was read, or changed again.")


def _before(finding: Finding, buffer: Buffer) -> Json:
    revision = finding.revision
    older = replace(buffer, text=revision.before.source)
    if revision.old:
        start, end = revision.old[0].start, max(sentence.end for sentence in revision.old)
    else:
        following = revision.before.sentences[revision.before_at :]
        start = end = following[0].start if following else len(older.text)
    credit = finding.review.baseline.credit
    if finding.review.view is View.INCOMING:
        commit, label = None, f"before {phrases.commit_label(revision.credit)}"
    else:
        commit, label = credit.commit, phrases.commit_label(credit)
    return {"text": older.text, "commit": commit, "label": label, "range": older.range(start, end)}
