"""The one-line texts: a diagnostic's message, and a file's summary."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rapidfuzz.distance import Prefix

from revlsp.lsp.analysis import Analysis, Finding
from revlsp.printable import printable
from revlsp.prose.document import Sentence
from revlsp.reports.wording import date, tally
from revlsp.revisions.revision import Credit, FileReview, Revision, View

_GRADES = ("macro", "micro", "minor", "unjudged")
_QUOTED_WORDS = 20
_WORDS_BEFORE = 6
_QUOTED_CHARACTERS = 200
"""For languages without spaces."""
_NAMED_AUTHORS = 3


def message(finding: Finding) -> str:
    """Say who changed what, and what it said before."""
    revision = finding.revision
    who = "You" if finding.is_mine else revision.credit.author or "Someone"
    said = f"{who}: {_reason(revision)}"
    if not revision.old or revision.old_source == revision.new_source:
        return printable(said)
    return printable(f"{said} Before: {_quoted(revision.old, revision.new)}")


def unjudged(findings: Sequence[Finding]) -> str:
    count = "This revision" if len(findings) == 1 else f"This revision and {len(findings) - 1} more"
    return f"{count} could not be judged: {findings[0].revision.verdict.reason}"


def notice(review: FileReview) -> str:
    return f"{_sentence(review.notice or '')} Its sentences are not marked one by one."


def summaries(analysis: Analysis) -> list[str]:
    """Sum up each view that has revisions, and whatever keeps the file from being reviewed."""
    if not analysis.is_covered:
        return ["Not a prose file, or excluded by the settings"]
    lines = [problem for problem in (analysis.failure, analysis.skipped) if problem]
    for review in sorted(analysis.reviews, key=lambda one: one.view is View.OUTGOING):
        found = [finding for finding in analysis.findings if finding.review is review]
        if found and review.view is View.INCOMING:
            lines.append(printable(f"Unread, by {_authors(found)}: {_tally(found)}"))
        elif found:
            lines.append(f"{_since(review, analysis)}: {_tally(found)}")
    if not analysis.is_complete:
        return [*lines, "Judging revisions…"]
    if lines or not analysis.reviews:
        return lines
    first = analysis.reviews[0]
    if first.view is View.INCOMING:
        return ["Nothing is unread"]
    if first.is_new:
        return [_sentence(first.notice or "")]
    return [f"{_since(first, analysis)}: no revisions"]


def baselines(analysis: Analysis) -> str:
    return " ".join(
        f"{review.view.capitalize()}: compared with {commit_label(review.baseline.credit)} "
        f"({review.baseline.reason})."
        for review in analysis.reviews
    )


def history(revisions: Sequence[Revision]) -> str:
    lines = [
        f"{commit_label(one.credit)}: {_reason(one)} {_quoted(one.new, one.old)}"
        for one in revisions
    ]
    return "\n".join(map(printable, lines)) or "No commit has changed the meaning of this sentence."


def commit_label(credit: Credit) -> str:
    if credit.commit is None or credit.time is None:
        return f"{credit.author}'s uncommitted text" if credit.author else "no commit"
    return f"{credit.author}'s commit {credit.commit[:7]} of {date(credit.time)}"


def counts(findings: Iterable[Finding]) -> dict[str, int]:
    counted = Counter(finding.grade for finding in findings)
    return {grade: counted[grade] for grade in _GRADES}


def _since(review: FileReview, analysis: Analysis) -> str:
    credit = review.baseline.credit
    if credit.time is None:
        return "Before the first commit"
    since = "Everyone, since" if analysis.compared else "Since"
    return printable(f"{since} {credit.author}'s commit on {date(credit.time)}")


def _tally(findings: Iterable[Finding]) -> str:
    return tally(finding.revision for finding in findings)


def _authors(findings: Iterable[Finding]) -> str:
    ranked = Counter(finding.revision.credit.author or "someone" for finding in findings)
    names = [name for name, _ in ranked.most_common()]
    if len(names) > _NAMED_AUTHORS:
        names[_NAMED_AUTHORS - 1 :] = [f"{len(names) - _NAMED_AUTHORS + 1} others"]
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _reason(revision: Revision) -> str:
    return revision.verdict.reason.removesuffix(".") + "."


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def _quoted(sentences: Iterable[Sentence], other: Iterable[Sentence]) -> str:
    """Quote a long text from shortly before it departs from the other version."""
    words, other_words = (
        [word for one in side for word in one.wording.text.split()] for side in (sentences, other)
    )
    first = Prefix.similarity(words, other_words) - _WORDS_BEFORE
    start = max(min(first, len(words) - _QUOTED_WORDS), 0)
    text = " ".join(words[start : start + _QUOTED_WORDS])
    is_cut = start + _QUOTED_WORDS < len(words) or len(text) > _QUOTED_CHARACTERS
    return f"“{'…' if start else ''}{text[:_QUOTED_CHARACTERS]}{'…' if is_cut else ''}”"
