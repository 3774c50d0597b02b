"""From entailment and the changed words to the probability that the meaning changed."""

from collections.abc import Sequence
from typing import NamedTuple

from revlsp.revisions.entailment import Entailment
from revlsp.revisions.evidence.comparison import Comparison
from revlsp.revisions.evidence.findings import Finding
from revlsp.revisions.verdict import RevisionType


class Estimate(NamedTuple):
    changed: float
    type: RevisionType | None
    """Micro or macro; None if the meaning was kept."""


def estimate(
    comparison: Comparison, findings: Sequence[Finding], entailment: Entailment
) -> Estimate:
    failed = sum(direction.entailment < 0.5 for direction in entailment)
    return Estimate(1 - entailment.both, (None, RevisionType.MICRO, RevisionType.MACRO)[failed])
