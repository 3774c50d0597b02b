"""The outgoing and the incoming view of one file."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from revlsp.history.attribution import Attributed, Lens, isolate
from revlsp.history.commits import Ancestry
from revlsp.history.lineage import Lineage
from revlsp.history.reading import digest, mark
from revlsp.history.timeline import Timeline, Today
from revlsp.history.traces import Change
from revlsp.history.versions import Version
from revlsp.review.findings import Contribution, FileFindings, Finding
from revlsp.review.notices import with_origin
from revlsp.revisions.comparison import keys
from revlsp.revisions.revision import Baseline, Credit, FileReview, View

_BACKLOG = 12

Tips = tuple[Version | None, ...]


class _Start(NamedTuple):
    baseline: Baseline
    lineage: Lineage
    unread: Sequence[Version] = ()
    """Newest first."""
    joined: bool = False
    """Whether I have committed to the file since."""


class Views:
    """Valid for one timeline and one set of read marks."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._authorship = timeline.authorship
        self._versions = timeline.versions
        # What is committed is replayed once, so a pause in typing replays the buffer alone.
        self._outgoing_start = lru_cache(maxsize=32)(self._start_outgoing)
        self._incoming_start = lru_cache(maxsize=32)(self._start_incoming)

    def outgoing(self, today: Today) -> FileFindings:
        start = self._outgoing_start(today.tips)
        review = _review(today, View.OUTGOING, start)
        if today.steps and not any(tip and tip.content is None for tip in today.tips):
            review = with_origin(review, today.steps)
        lens = Lens(
            belongs=lambda change: self._authorship.is_mine(change.version.commit),
            incidental=lambda change: (
                change.difference.same_words
                or not self._authorship.co_author(change.version.commit)
            ),
            shown_in=partial(self._reaches, self._outgoing_start),
        )
        findings = []
        for one in isolate(today.document, today.trace(start.lineage), lens):
            facts = (today.path, keys(one.difference.old), keys(one.difference.new))
            if digest(*facts) not in self._read and (one.difference.old or not review.is_new):
                findings.append(self.finding(one, [mark(today.path, *facts)]))
        return FileFindings(review, findings)

    def incoming(self, today: Today) -> FileFindings:
        start = self._incoming_start(today.tips)
        review = self.unread(today)
        if not start.unread and self._authorship.is_mine(self.timeline.pending):
            return FileFindings(review, [])
        creation = next((v for v in start.unread[-1:] if not any(self._versions.parents(v))), None)
        if creation and today.exists and not start.joined:
            author = self._authorship.credit(creation.commit).author
            review = replace(review, notice=f"new file by {author}", is_new=True)

        def belongs(change: Change) -> bool:
            if self._authorship.is_mine(change.version.commit):
                return False
            if change.version == creation and not change.difference.old:
                return False  # The notice stands for these.
            return digest(*_change_facts(change)) not in self._read

        lens = Lens(
            belongs,
            incidental=lambda change: change.difference.same_wording,
            shown_in=partial(self._reaches, self._incoming_start),
        )
        findings = [
            self.finding(one, [mark(today.path, *_change_facts(change)) for change in one.changes])
            for one in isolate(today.document, today.trace(start.lineage), lens)
        ]
        return FileFindings(review, findings)

    def unread(self, today: Today) -> FileReview:
        """Return the incoming view without its revisions, which is enough to mark it read."""
        start = self._incoming_start(today.tips)
        # Others' commits are marked, not the newest, since a rebase may replace mine.
        contained = {parent for one in start.unread for parent in self._versions.parents(one)}
        newest = (version for version in start.unread if version not in contained)
        marks = tuple(mark(today.path, *_version_facts(version)) for version in newest)
        return replace(_review(today, View.INCOMING, start), marks=marks)

    def has_backlog(self, today: Today) -> bool:
        """Whether so many commits are unread, with no mark set, that some of them will matter."""
        unread = self._incoming_start(today.tips).unread
        return len(unread) >= _BACKLOG and not self.timeline.has_marks(today.path)

    def finding(self, attributed: Attributed, marks: Sequence[str] = ()) -> Finding:
        contributions = (
            Contribution(self._authorship.credit(change.version.commit), change.difference)
            for change in attributed.changes
        )
        return Finding.of(attributed.difference, contributions, marks)

    @cached_property
    def _read(self) -> frozenset[str]:
        return self.timeline.read_marks()

    def _reaches(self, start: Callable[[Tips], _Start], path: str, change: Change) -> bool:
        tips = tuple(self._versions.at(head, path) for head in self.timeline.heads.commits)
        return not change.version.commit.id or not start(tips).lineage.is_old(change.version)

    def _start_outgoing(self, tips: Tips) -> _Start:
        graph, head = self.timeline.graph, self.timeline.head
        if version := self.timeline.baselines.last_co_author(tips):
            commit = version.commit
            credit = self._authorship.credit(commit, self._authorship.co_author(commit))
            baseline, old = Baseline(credit, "last co-author commit"), Ancestry(graph, [commit.id])
        elif head:
            credit = self._authorship.credit(graph[head])
            baseline = Baseline(credit, "HEAD, as no co-author has written in this file")
            old = Ancestry(graph, self.timeline.heads.commits)
        else:
            baseline, old = Baseline(Credit(), "no commits yet"), Ancestry(graph)
        return _Start(baseline, Lineage(self._versions, lambda version: version.commit in old))

    def _start_incoming(self, tips: Tips) -> _Start:
        graph, head = self.timeline.graph, self.timeline.head
        old = Ancestry(graph, self.timeline.baselines.unread_after(tips, self.timeline.start))
        unread, joined = [], False
        for version in self._versions.walk(tips, stop=old):
            if digest(*_version_facts(version)) in self._read:
                old.add([version.commit.id])
            elif self._authorship.is_mine(version.commit):
                joined = True
            else:
                unread.append(version)
        before, reason = head, "nothing is unread"
        if unread:
            parent = self._versions.parents(unread[-1])[0]
            before = parent.commit.id if parent else next(iter(unread[-1].commit.parents), None)
            reason = "before the first unread commit"
        credit = self._authorship.credit(graph[before]) if before else Credit()
        lineage = Lineage(self._versions, lambda version: not unread or version.commit in old)
        return _Start(Baseline(credit, reason), lineage, unread, joined)


def _review(today: Today, view: View, start: _Start) -> FileReview:
    deleted = not today.exists
    return FileReview(today.path, view, start.baseline, today.document, (), is_deleted=deleted)


def _version_facts(version: Version) -> tuple[object, ...]:
    return version.commit.id, version.path


def _change_facts(change: Change) -> tuple[object, ...]:
    """A rebase changes a commit's hash and keeps its date."""
    version, difference = change.version, change.difference
    return str(version.commit.time), version.path, keys(difference.old), keys(difference.new)
