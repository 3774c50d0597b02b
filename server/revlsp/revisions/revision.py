"""What a review finds: the values that every edge presents."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

from revlsp.prose.document import Document, Role, Sentence, text_of
from revlsp.revisions.verdict import RevisionType, Verdict

EMPTY = Document("", ())


class Operation(StrEnum):
    EDIT = "edit"
    ADD = "add"
    DELETE = "delete"
    MOVE = "move"


class Intent(StrEnum):
    EVIDENCE = "evidence"
    FACT_UPDATE = "fact-update"
    POINT_OF_VIEW = "point-of-view"
    ADD_INFORMATION = "add-information"
    REMOVE_INFORMATION = "remove-information"
    WORD_SMITHING = "word-smithing"
    OTHER = "other"


class View(StrEnum):
    OUTGOING = "outgoing"
    INCOMING = "incoming"


@dataclass(frozen=True, slots=True)
class Credit:
    """Who made a version. Uncommitted text has an author alone, and a plain file not even that."""

    author: str | None = None
    commit: str | None = None
    time: datetime | None = None
    subject: str = ""


@dataclass(frozen=True, slots=True)
class Revision:
    operation: Operation
    verdict: Verdict
    old: tuple[Sentence, ...]
    new: tuple[Sentence, ...]
    old_source: str
    new_source: str
    start: int
    """With `end`, its place in the newer version. A deletion is empty, and lies where it stood."""
    end: int
    line: int
    """Counted from 1, like `end_line`."""
    end_line: int
    before: Document = EMPTY
    """The older version, in which `old` starts at the sentence `before_at`, or would stand."""
    before_at: int = 0
    credit: Credit = Credit()
    intent: Intent | None = None
    moved_from: str | None = None
    """The other file that the text came from."""
    moved_to: str | None = None
    """The other file that it went to, whose own view does not reach back to this edit."""
    overrides: bool = False
    """Whether this is my uncommitted change to a sentence that someone else wrote."""
    marks: tuple[str, ...] = ()
    """What to store so that it counts as read."""

    @property
    def section(self) -> str:
        return (self.new or self.old)[0].section

    @property
    def crosses_cells(self) -> bool:
        """Wider than a sentence's own test: the line break may lie between two of its cells."""
        in_cell = any(one.role is Role.CELL for one in self.old + self.new)
        return in_cell and "\n" in self.old_source + self.new_source

    @property
    def quoted(self) -> tuple[str, str]:
        """The old and the new side, to show to a reader."""
        if self.crosses_cells:
            old, new = text_of(self.old), text_of(self.new)
            if old != new:  # Or else only the source shows the change, as of a link's target.
                return old, new
        return self.old_source, self.new_source


@dataclass(frozen=True, slots=True)
class Baseline:
    credit: Credit
    reason: str


@dataclass(frozen=True, slots=True)
class FileReview:
    path: str
    """From the repository's root, with forward slashes."""
    view: View
    baseline: Baseline
    document: Document
    """The newer version; empty if the file was deleted."""
    revisions: tuple[Revision, ...]
    """Of every type, in document order."""
    before: Document = EMPTY
    """The older version, where there is just one: the two views start sentence by sentence."""
    notice: str | None = None
    """Said once about the whole file: that it is new, renamed or copied."""
    renamed_from: str | None = None
    is_new: bool = False
    is_deleted: bool = False
    marks: tuple[str, ...] = ()
    """What to store so that the whole file, as committed, counts as read."""


@dataclass(frozen=True, slots=True)
class Skipped:
    path: str
    reason: str


@dataclass(frozen=True, slots=True)
class Complaint:
    """A commit whose message hides a change of meaning, placed at that change."""

    path: str
    line: int
    message: str


@dataclass(slots=True)
class Report:
    files: list[FileReview] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Advice for the reader, such as that incoming changes wait."""
    misdescribed: list[Complaint] = field(default_factory=list)
    least: RevisionType = RevisionType.FORMAL
    """Revisions of lesser types were left out."""

    def __add__(self, other: "Report") -> "Report":
        return Report(
            self.files + other.files,
            self.skipped + other.skipped,
            self.notes + other.notes,
            self.misdescribed + other.misdescribed,
        )

    def renamed(self, name: Callable[[str], str]) -> "Report":
        return replace(
            self,
            files=[replace(one, path=name(one.path)) for one in self.files],
            skipped=[replace(one, path=name(one.path)) for one in self.skipped],
            misdescribed=[replace(one, path=name(one.path)) for one in self.misdescribed],
        )

    def reaching(self, least: RevisionType) -> "Report":
        files = [
            replace(file, revisions=tuple(r for r in file.revisions if r.verdict.reaches(least)))
            for file in self.files
        ]
        return replace(self, files=files, least=least)
