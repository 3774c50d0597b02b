"""Everyone's revisions between a base commit and a later state."""

from collections.abc import Sequence
from dataclasses import replace

from revlsp.history.attribution import attribute
from revlsp.history.commits import Ancestry
from revlsp.history.lineage import Lineage
from revlsp.history.steps import Step
from revlsp.review.findings import FileFindings
from revlsp.review.notices import with_origin
from revlsp.review.views import Views
from revlsp.revisions.revision import Baseline, Credit, FileReview, View


class Span:
    def __init__(self, views: Views, whole: Step, last: Sequence[Step], reason: str) -> None:
        """`whole` starts at the base. `last` leads from the heads to the same end, if need be."""
        timeline = views.timeline
        self.whole = whole
        self._views = views
        self._last = last
        credit = timeline.authorship.credit(timeline.graph[whole.base]) if whole.base else Credit()
        self._baseline = Baseline(credit, reason)
        self._old = Ancestry(timeline.graph, [whole.base] if whole.base else [])

    def review(self, path: str) -> FileFindings | None:
        """Return None for a file that is the same at both ends."""
        old, new = self.whole.change(path)
        if old == new:
            return None
        comparison = self.whole.compare(path)
        if old and new and comparison.before.source == comparison.after.source:
            return None
        review = FileReview(path, View.OUTGOING, self._baseline, comparison.after, ())
        review = with_origin(
            replace(review, before=comparison.before, is_deleted=new is None), [self.whole]
        )
        differences = [one for one in comparison.differences if one.old or not review.is_new]
        if not differences:
            return FileFindings(review, [])
        timeline = self._views.timeline
        # A shallow clone may hide who wrote what, and still hold both ends.
        cut = timeline.graph.cut
        lineage = Lineage(timeline.versions, lambda v: v.commit in self._old or v.commit.id in cut)
        trace = timeline.today(path, self._last).trace(lineage)
        found = attribute(replace(comparison, differences=differences), trace)
        return FileFindings(review, [self._views.finding(one) for one in found])
