"""The verdict on an edit: two-way entailment, held to what the changed words prove."""

from collections.abc import Sequence

from revlsp.prose.language import pair_language
from revlsp.revisions.decision import estimate, word_features
from revlsp.revisions.entailment import Entailment, Question
from revlsp.revisions.evidence import english_checks, exact_checks, reasons
from revlsp.revisions.evidence.comparison import compare
from revlsp.revisions.evidence.excerpts import excerpts
from revlsp.revisions.verdict import Pair, RevisionType, Verdict

# In the order in which their reasons help a reader most.
_ENGLISH_CHECKS = (
    english_checks.check_negation,
    english_checks.check_scales,
    english_checks.check_roles,
    exact_checks.check_numbers,
    english_checks.check_names,
    english_checks.check_limiters,
    exact_checks.check_literals,
)
_OTHER_CHECKS = (exact_checks.check_numbers, exact_checks.check_literals)


class Edit:
    """All that the words say. It keeps none of them, so that many fit in a cache."""

    def __init__(self, pair: Pair) -> None:
        language = pair_language(pair.old, pair.new, pair.language)
        comparison = compare(pair, language)
        checks = _ENGLISH_CHECKS if language == "en" else _OTHER_CHECKS
        findings = [finding for check in checks for finding in check(comparison)]
        heaviest = max(findings, key=lambda finding: finding.least.rank, default=None)
        self.proven = heaviest if heaviest and heaviest.least is not RevisionType.FORMAL else None
        texts = excerpts(comparison) if comparison.changes_words else []
        self.questions = [Question(old, new, language) for old, new in texts]
        self.features = word_features(comparison, self.proven) if language == "en" else None
        self._if_kept = reasons.if_kept(pair, comparison)
        words = reasons.telling_words(comparison, heaviest)
        self._if_changed = {
            RevisionType.MICRO: words or reasons.detail_change(comparison),
            RevisionType.MACRO: words or "claim changed",
        }

    def verdict(self, answers: Sequence[Entailment]) -> Verdict:
        if not answers:
            return Verdict(*(self.proven or self._if_kept), 1.0)
        changed, type = estimate(self.features, min(answers, key=lambda answer: answer.both))
        if self.proven and (type is None or self.proven.least.rank > type.rank):
            return Verdict(*self.proven, round(max(changed, 0.8), 2))
        if type:
            return Verdict(type, self._if_changed[type], round(changed, 2))
        return Verdict(*self._if_kept, round(1 - changed, 2))
