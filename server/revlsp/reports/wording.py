"""The phrases and the order that all formats share."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from revlsp.revisions.revision import Baseline, Credit, FileReview, Operation, Report, Revision
from revlsp.revisions.verdict import RevisionType


def by_significance(report: Report) -> list[tuple[FileReview, Revision]]:
    """Within a type, edits come first: a changed claim is easier to miss than a new passage."""
    found = [(file, revision) for file in report.files for revision in file.revisions]
    return sorted(found, key=lambda one: (-one[1].verdict.rank, one[1].operation != Operation.EDIT))


def type_name(revision: Revision) -> str:
    return revision.verdict.type or "unjudged"


def tally(revisions: Iterable[Revision]) -> str:
    """Count as in "2 macro, 5 micro, 31 minor"."""
    counts = Counter(
        type_name(one) if one.verdict.reaches(RevisionType.MICRO) else "minor" for one in revisions
    )
    names = ("unjudged", "macro", "micro", "minor")
    return ", ".join(f"{counts[name]} {name}" for name in names if counts[name]) or "no revisions"


def who(credit: Credit) -> str:
    """Say "Ana, 3f2a1b9" or "Mia, uncommitted", and nothing of a file outside git."""
    if credit.author is None:
        return ""
    return f"{credit.author}, {credit.commit[:7] if credit.commit else 'uncommitted'}"


def since(baseline: Baseline) -> str:
    """Say "since Ana's commit 3f2a1b9 of 3 May 2026 (last co-author commit)"."""
    credit = baseline.credit
    if not (credit.commit and credit.time):
        return f"({baseline.reason})"
    commit = f"{credit.author}'s commit {credit.commit[:7]} of {date(credit.time)}"
    return f"since {commit} ({baseline.reason})"


def date(time: datetime) -> str:
    local = time.astimezone()
    return f"{local.day} {local:%B %Y}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def conclusion(report: Report) -> str:
    """Sum up in a sentence, which calls nothing clean that was not read or is not shown."""
    types = [revision.verdict.type for file in report.files for revision in file.revisions]
    count = types.count(RevisionType.MICRO) + types.count(RevisionType.MACRO)
    kind = "macro change" if report.least is RevisionType.MACRO else "change"
    changes = f"{counted(count, kind)} of meaning"
    if report.skipped or None in types:
        return f"Not everything could be checked; {changes} so far."
    if not report.files:
        return "No prose to compare."
    if count:
        return f"{changes}."
    aside = ", new files aside" if any(file.is_new for file in report.files) else ""
    return f"No {kind} of meaning{aside}."
