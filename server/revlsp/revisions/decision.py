"""From entailment and the changed words to the probability that the meaning changed."""

from typing import NamedTuple

from revlsp.revisions.entailment import Entailment
from revlsp.revisions.evidence.comparison import Comparison
from revlsp.revisions.evidence.findings import Finding
from revlsp.revisions.verdict import RevisionType

Features = dict[str, float]


class Estimate(NamedTuple):
    changed: float
    type: RevisionType | None
    """Micro or macro; None if the meaning was kept."""


def estimate(words: Features | None, entailment: Entailment) -> Estimate:
    failed = sum(direction.entailment < 0.5 for direction in entailment)
    return Estimate(1 - entailment.both, (None, RevisionType.MICRO, RevisionType.MACRO)[failed])


def word_features(comparison: Comparison, proven: Finding | None) -> Features:
    return {}
