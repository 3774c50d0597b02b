"""The verdict on an edit: two-way entailment, held to what the changed words prove."""

from collections.abc import Sequence

from revlsp.revisions.decision import Estimate, estimate, estimate_swap, shipped, two_way_rule
from revlsp.revisions.entailment import Entailment, Question
from revlsp.revisions.evidence import english_checks, exact_checks, reasons
from revlsp.revisions.evidence.comparison import compare, is_word_swap, language_of_pair, turnover
from revlsp.revisions.evidence.excerpts import excerpts
from revlsp.revisions.verdict import Pair, RevisionType, Verdict

# In the order in which their reasons help a reader most.
_ENGLISH_CHECKS = (
    english_checks.check_idioms,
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
        language = language_of_pair(pair)
        comparison = compare(pair, language)
        checks = _ENGLISH_CHECKS if language == "en" else _OTHER_CHECKS
        findings = [finding for check in checks for finding in check(comparison)]
        heaviest = max(findings, key=lambda finding: finding.least.rank, default=None)
        self.proven = heaviest if heaviest and heaviest.least is not RevisionType.FORMAL else None
        texts = excerpts(comparison) if comparison.changes_words else []
        self.questions = [Question(old, new, language) for old, new in texts]
        self.size = max(turnover(comparison))
        self._is_word_swap = is_word_swap(comparison)
        self._is_english = language == "en"
        self._if_kept = reasons.if_kept(pair, comparison)
        self._if_changed = {
            RevisionType.MICRO: reasons.if_micro(comparison, heaviest),
            RevisionType.MACRO: reasons.if_macro(comparison, heaviest),
        }

    def verdict(self, answers: Sequence[Entailment]) -> Verdict:
        if not answers:
            return Verdict(*(self.proven or self._if_kept), 1.0)
        entailment = min(answers, key=lambda answer: answer.weaker)
        changed, type = self._estimate(entailment)
        if self.proven:
            changed = max(changed, shipped()["proven"])
        if self.proven and (type is None or self.proven.least.rank > type.rank):
            return Verdict(*self.proven, round(changed, 2))
        if type:
            return Verdict(type, self._if_changed[type], round(changed, 2))
        return Verdict(*self._if_kept, round(1 - changed, 2))

    def _estimate(self, entailment: Entailment) -> Estimate:
        if not self._is_english:
            return two_way_rule(entailment)
        return estimate_swap(entailment) if self._is_word_swap else estimate(entailment, self.size)
