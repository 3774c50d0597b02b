"""Everything that a message is written from, read from git in one go."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from revlsp.errors import RevlspError
from revlsp.history.commits import lookup, merge_base, resolve
from revlsp.history.git import Git
from revlsp.inference.models import Models
from revlsp.messages.habit import PastCommit, recent_commits
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Report

_VERBS = {"A": "add", "D": "remove"}


class OtherFile(NamedTuple):
    """A changed file that was not read as prose."""

    verb: str
    path: str


@dataclass(frozen=True, slots=True)
class Changeset:
    report: Report
    unread: list[OtherFile]
    """Prose files that could not be read."""
    others: list[OtherFile]
    past: list[PastCommit]

    @classmethod
    def staged(cls, reviewer: Reviewer, models: Models, base: str | None = None) -> Self:
        """Read the index, against HEAD or else the commit at which `base` branched off."""
        start = merge_base(reviewer.git, base, ["HEAD"]) if base else None
        report = reviewer.since(base, (), models, staged=True)
        changed = _changed(reviewer.git, "--cached", *filter(None, [start]))
        return cls._of(report, changed, reviewer.git, start)

    @classmethod
    def committed(cls, reviewer: Reviewer, models: Models, base: str | None, head: str) -> Self:
        """Without `base`, read that one commit."""
        tip = resolve(reviewer.git, head)
        if not (base := base or lookup(reviewer.git, f"{tip}^")):
            raise RevlspError(f"{head} has no parent here to compare with. Name a later commit.")
        start = merge_base(reviewer.git, base, [tip])
        report = reviewer.since(start, (), models, head=tip)
        return cls._of(report, _changed(reviewer.git, start, tip), reviewer.git, start)

    @classmethod
    def pending(cls, reviewer: Reviewer, models: Models) -> Self:
        """Read what an editor's commit button takes: the index, or with nothing there, all."""
        if _changed(reviewer.git, "--cached"):
            return cls.staged(reviewer, models)
        changed = _changed(reviewer.git, "HEAD") if lookup(reviewer.git, "HEAD") else []
        return cls._of(reviewer.since(None, (), models), changed, reviewer.git, None)

    @classmethod
    def _of(cls, report: Report, changed: list[OtherFile], git: Git, start: str | None) -> Self:
        read = {path for file in report.files for path in (file.path, file.renamed_from)}
        skipped = {one.path for one in report.skipped}
        return cls(
            report,
            unread=[one for one in changed if one.path in skipped],
            others=[one for one in changed if one.path not in read and one.path not in skipped],
            past=recent_commits(git, start or "HEAD") if read or skipped else [],
        )


def _changed(git: Git, *sides: str) -> list[OtherFile]:
    options = ("-z", "--name-status", "--no-renames", "--ignore-submodules=dirty")
    fields = git.fields("diff", *options, *sides, "--")
    return [
        OtherFile(_VERBS.get(status, "update"), path)
        for status, path in zip(fields[::2], fields[1::2], strict=True)
    ]
