"""From findings to revisions: verdicts, intents, credit and place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from revlsp.inference.models import Models
from revlsp.prose.document import Document, Sentence
from revlsp.prose.lines import LineIndex
from revlsp.review.findings import FileFindings, Finding, passages
from revlsp.revisions.comparison import Difference, keys
from revlsp.revisions.intent import intents
from revlsp.revisions.judge import judge
from revlsp.revisions.revision import Credit, FileReview, Intent, Operation, Revision
from revlsp.revisions.verdict import Pair, RevisionType, Verdict


def judge_files(files: Sequence[FileFindings], models: Models) -> list[FileReview]:
    """Judge all the files at once, so that the model gets full batches."""
    grouped = [FileFindings(review, _visible(review.document, found)) for review, found in files]
    pairs = [pair for file in grouped for pair in _pairs(file)]
    verdicts = judge(pairs, models)
    judged = zip(verdicts, intents(pairs, verdicts), strict=True)
    return [replace(file.review, revisions=_revisions(file, judged, models)) for file in grouped]


def _visible(document: Document, findings: Sequence[Finding]) -> list[Finding]:
    def is_muted(finding: Finding) -> bool:
        start, _ = _place(document, finding.difference)
        return any(start in muted for muted in document.muted)

    return list(passages(one for one in findings if not is_muted(one)))


def _pairs(file: FileFindings) -> Iterator[Pair]:
    document = file.review.document
    differences = [one.difference for one in file.findings if one.operation is not Operation.MOVE]
    changed = {
        key for one in differences if not one.same_wording for key in keys(one.old + one.new)
    }
    for one in differences:
        own, at = (document, one.new_at) if one.new else (one.before, one.before_at)
        neighbours = _paragraph(own.sentences, at) if len(one.old + one.new) == 1 else ()
        context = tuple(other for other in neighbours if other.wording.key not in changed)
        yield Pair(one.old, one.new, context, own.language)


def _paragraph(sentences: Sequence[Sentence], at: int) -> Sequence[Sentence]:
    start, stop = at, at + 1
    while start > 0 and sentences[start - 1].paragraph == sentences[at].paragraph:
        start -= 1
    while stop < len(sentences) and sentences[stop].paragraph == sentences[at].paragraph:
        stop += 1
    return sentences[start:stop]


def _revisions(
    file: FileFindings, judged: Iterator[tuple[Verdict, Intent | None]], models: Models
) -> tuple[Revision, ...]:
    if not file.findings:
        return ()
    document = file.review.document
    lines = LineIndex(document.source)
    revisions = []
    for finding in file.findings:
        difference = finding.difference
        is_move = finding.operation is Operation.MOVE
        verdict, intent = (_moved(difference), Intent.OTHER) if is_move else next(judged)
        start, end = _place(document, difference)
        revision = Revision(
            operation=finding.operation,
            verdict=verdict,
            old=difference.old,
            new=difference.new,
            old_source=_source(difference.before, difference.before_at, difference.old),
            new_source=_source(document, difference.new_at, difference.new),
            start=start,
            end=end,
            line=lines.line(start) + 1,
            end_line=lines.line(max(start, end - 1)) + 1,
            before=difference.before,
            before_at=difference.before_at,
            credit=_credit(finding, verdict, document.language, models),
            intent=intent,
            moved_from=difference.moved_from,
            moved_to=difference.moved_to,
            marks=finding.marks,
        )
        revisions.append(revision)
    return tuple(sorted(revisions, key=lambda revision: (revision.start, revision.end)))


def _moved(difference: Difference) -> Verdict:
    origin = f" from {difference.moved_from}" if difference.moved_from else ""
    return Verdict(RevisionType.FORMAL, f"moved{origin}", 1.0)


def _credit(finding: Finding, verdict: Verdict, language: str, models: Models) -> Credit:
    """Of several people who edited a sentence, name the one who changed its meaning most."""
    rivals = finding.rivals
    if not rivals:
        return Credit()
    if len({one.credit.author for one in rivals}) == 1 or not verdict.reaches(RevisionType.MICRO):
        return rivals[-1].credit
    pairs = [Pair(one.difference.old, one.difference.new, (), language) for one in rivals]
    ranks = [one.rank for one in judge(pairs, models)]
    return rivals[max(range(len(rivals)), key=lambda at: (ranks[at], at))].credit


def _place(document: Document, difference: Difference) -> tuple[int, int]:
    if difference.new:
        return difference.new[0].start, max(one.end for one in difference.new)
    sentences, at = document.sentences, difference.new_at
    # Text cut from the end of a paragraph stood after its neighbour, not before the next one.
    older, older_at = difference.before.sentences, difference.before_at
    continued = older_at > 0 and older[older_at - 1].paragraph == older[older_at].paragraph
    if at < len(sentences) and not (continued and at > 0):
        return sentences[at].start, sentences[at].start
    end = sentences[at - 1].end if at else 0
    return end, end


def _source(document: Document, at: int, sentences: Sequence[Sentence]) -> str:
    """Keep what lies between the sentences, if they stand together in the document."""
    if sentences and tuple(sentences) == document.sentences[at : at + len(sentences)]:
        return document.source[sentences[0].start : max(one.end for one in sentences)]
    return " ".join(one.wording.source for one in sentences)
