from dataclasses import replace
from datetime import UTC, datetime

import pytest

from revlsp.review.files import compare
from revlsp.revisions.revision import Baseline, Credit, Report
from revlsp.revisions.verdict import RevisionType, Verdict
from tests.scripted import ScriptedModels

TIME = datetime(2026, 5, 3, 12, tzinfo=UTC)


@pytest.fixture
def report_of():
    """Compare two texts, and give the revisions, in order, the types and authors named."""

    def report(old, new, *types, path="paper.md", authors=("Ana",), reason="changed"):
        file = compare(old, new, path, ScriptedModels())
        revisions = tuple(
            replace(
                revision,
                verdict=Verdict(kind and RevisionType(kind), reason, kind and 0.9),
                credit=Credit(authors[at % len(authors)], "3f2a1b9" + "0" * 33, TIME, reason),
            )
            for at, (revision, kind) in enumerate(zip(file.revisions, types, strict=True))
        )
        baseline = Baseline(Credit(authors[0], "a" * 40, TIME), "last co-author commit")
        return Report([replace(file, revisions=revisions, baseline=baseline)])

    return report
