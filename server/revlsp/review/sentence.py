"""The past of single sentences."""

from collections.abc import Iterator
from dataclasses import replace

from revlsp.errors import UnreadableError
from revlsp.history.timeline import Timeline, Today
from revlsp.history.versions import Version
from revlsp.prose.document import Sentence
from revlsp.review.findings import Contribution, FileFindings, Finding
from revlsp.revisions.revision import Baseline, Credit, FileReview, Revision, View
from revlsp.revisions.verdict import RevisionType


def with_overrides(timeline: Timeline, today: Today, review: FileReview) -> FileReview:
    """Flag my uncommitted macro revisions to sentences that someone else wrote."""

    def overrides(revision: Revision) -> bool:
        if revision.verdict.type is not RevisionType.MACRO or revision.credit.commit:
            return False
        return any(_is_theirs(timeline, today, sentence) for sentence in revision.old)

    revisions = [
        replace(one, overrides=True) if overrides(one) else one for one in review.revisions
    ]
    return replace(review, revisions=tuple(revisions))


def past(timeline: Timeline, today: Today, offset: int) -> Iterator[FileFindings]:
    """Yield each change behind the sentence at `offset`, newest first, in its own version."""
    sentences = today.document.sentences
    here = (one for one in reversed(sentences) if one.start <= offset <= one.end)
    pending = [(today.uncommitted, sentence.wording.key) for sentence in list(here)[:1]]
    seen = set()
    while pending:
        version, key = pending.pop()
        if version is None:
            continue
        version = timeline.versions.introducing(version, key) if version.commit.id else version
        step = timeline.versions.steps(version)[0] if version.commit.id else today.steps[0]
        parent = timeline.versions.before(step, version.path)
        comparison = step.compare(version.path)
        holding = (d for d in comparison.differences if any(s.wording.key == key for s in d.new))
        difference = next(holding, None)
        if difference is None:
            pending.append((parent, key))
        elif (version, difference.new_at) not in seen:
            seen.add((version, difference.new_at))
            credit = timeline.authorship.credit(version.commit)
            baseline = Baseline(Credit(), "the commit's parent")
            review = FileReview(version.path, View.OUTGOING, baseline, comparison.after, ())
            yield FileFindings(review, [Finding.of(difference, [Contribution(credit, difference)])])
            if difference.moved_from and step.base:
                parent = timeline.versions.at(step.base, difference.moved_from)
            pending += [(parent, sentence.wording.key) for sentence in difference.old]
        pending.sort(key=lambda one: -one[0].commit.age if one[0] else 0)


def _is_theirs(timeline: Timeline, today: Today, sentence: Sentence) -> bool:
    if not timeline.authorship.has_committed:
        return True
    tip: Version | None = next(filter(None, today.tips), None)
    try:
        writer = tip and timeline.versions.introducing(tip, sentence.wording.key)
    except UnreadableError:
        return True  # A shallow clone hides who wrote it.
    return writer is not None and not timeline.authorship.is_mine(writer.commit)
