"""The outgoing and the incoming view of one file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from revlsp.history.attribution import Attributed, isolate
from revlsp.history.commits import Ancestry
from revlsp.history.lineage import Change, Lineage
from revlsp.history.reading import digest, mark
from revlsp.history.timeline import Timeline, Today
from revlsp.history.versions import Version
from revlsp.review.findings import Contribution, FileFindings, Finding
from revlsp.review.notices import with_origin
from revlsp.revisions.comparison import keys
from revlsp.revisions.revision import Baseline, Credit, FileReview, View

_BACKLOG = 12

Tips = tuple[Version | None, ...]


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
        baseline, lineage = self._outgoing_start(today.tips)
        review = FileReview(today.path, View.OUTGOING, baseline, today.document, ())
        review = replace(review, is_deleted=not today.exists)
        if today.steps:
            review = with_origin(review, today.steps)
        found = isolate(
            today.document,
            today.trace(lineage),
            belongs=lambda change: self._authorship.is_mine(change.version.commit),
            incidental=lambda change: (
                change.difference.same_words
                or not self._authorship.co_author(change.version.commit)
            ),
        )
        findings = []
        for one in found:
            facts = (today.path, keys(one.difference.old), keys(one.difference.new))
            if digest(*facts) not in self._read and (one.difference.old or not review.is_new):
                findings.append(self.finding(one, [mark(today.path, *facts)]))
        return FileFindings(review, findings)

    def incoming(self, today: Today) -> FileFindings:
        baseline, lineage, unread = self._incoming_start(today.tips)
        marks = tuple(mark(today.path, *_version_facts(tip)) for tip in today.tips if tip)
        review = FileReview(today.path, View.INCOMING, baseline, today.document, (), marks=marks)
        review = replace(review, is_deleted=not today.exists)
        if not unread:
            return FileFindings(review, [])
        creation = None if any(self._versions.parents(unread[-1])) else unread[-1]
        if creation and today.exists:
            author = self._authorship.credit(creation.commit).author
            review = replace(review, notice=f"new file by {author}", is_new=True)

        def belongs(change: Change) -> bool:
            if self._authorship.is_mine(change.version.commit):
                return False
            if change.version == creation and not change.difference.old:
                return False  # The notice stands for these.
            return digest(*_change_facts(change)) not in self._read

        found = isolate(
            today.document,
            today.trace(lineage),
            belongs,
            incidental=lambda change: change.difference.same_wording,
        )
        findings = [
            self.finding(one, [mark(today.path, *_change_facts(change)) for change in one.changes])
            for one in found
        ]
        return FileFindings(review, findings)

    def has_backlog(self, today: Today) -> bool:
        """Whether so many commits are unread, with no mark set, that some of them will matter."""
        _, _, unread = self._incoming_start(today.tips)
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

    def _start_outgoing(self, tips: Tips) -> tuple[Baseline, Lineage]:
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
        return baseline, Lineage(self._versions, lambda version: version.commit in old)

    def _start_incoming(self, tips: Tips) -> tuple[Baseline, Lineage, list[Version]]:
        """Return the baseline, the replay, and the unread versions from the newest on."""
        graph = self.timeline.graph
        old = Ancestry(graph, self.timeline.baselines.unread_after(tips, self.timeline.start))
        unread = []
        for version in self._versions.walk(tips, stop=old):
            if digest(*_version_facts(version)) in self._read:
                old.add([version.commit.id])
            elif not self._authorship.is_mine(version.commit):
                unread.append(version)
        lineage = Lineage(self._versions, lambda version: version.commit in old)
        if not unread:
            head = self.timeline.head
            credit = self._authorship.credit(graph[head]) if head else Credit()
            return Baseline(credit, "nothing is unread"), lineage, unread
        oldest = unread[-1]
        parent = self._versions.parents(oldest)[0]
        before = parent.commit.id if parent else next(iter(oldest.commit.parents), None)
        credit = self._authorship.credit(graph[before]) if before else Credit()
        return Baseline(credit, "before the first unread commit"), lineage, unread


def _version_facts(version: Version) -> tuple[object, ...]:
    return version.commit.id, version.path


def _change_facts(change: Change) -> tuple[object, ...]:
    """A rebase changes a commit's hash and keeps its date."""
    version, difference = change.version, change.difference
    return str(version.commit.time), version.path, keys(difference.old), keys(difference.new)
