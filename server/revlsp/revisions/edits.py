"""The verdict on an edit: two-way entailment, held to what the changed words prove."""

from collections.abc import Sequence

from revlsp.prose.document import Sentence
from revlsp.prose.language import pair_language
from revlsp.revisions.decision import Estimate, estimate
from revlsp.revisions.entailment import Entailment, Question
from revlsp.revisions.evidence import english_checks, exact_checks
from revlsp.revisions.evidence.comparison import Comparison, compare, content
from revlsp.revisions.evidence.excerpts import excerpts
from revlsp.revisions.evidence.findings import Finding, arrow
from revlsp.revisions.evidence.spelling import looks_alike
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
_LONGEST_QUOTED = 3
_MOST_GRAMMAR = 4


class Edit:
    def __init__(self, pair: Pair) -> None:
        self._pair = pair
        language = pair_language(pair.old, pair.new, pair.language)
        self.comparison = compare(pair, language)
        checks = _ENGLISH_CHECKS if language == "en" else _OTHER_CHECKS
        self.findings = [finding for check in checks for finding in check(self.comparison)]
        self.questions = (
            [Question(old, new, language) for old, new in excerpts(self.comparison)]
            if self.comparison.changes_words
            else []
        )

    def verdict(self, answers: Sequence[Entailment]) -> Verdict:
        proven = max(self.findings, key=lambda finding: finding.least.rank, default=None)
        if not answers:
            return Verdict(*(proven or Finding(RevisionType.FORMAL, self._formality())), 1.0)
        entailment = min(answers, key=lambda answer: answer.both)
        guess = estimate(self.comparison, self.findings, entailment)
        if proven and proven.least.rank >= (guess.type or RevisionType.MICRO).rank:
            return Verdict(proven.least, proven.reason, round(guess.changed, 2))
        if guess.type:
            return Verdict(guess.type, self._change(guess, entailment), round(guess.changed, 2))
        return Verdict(*_rewording(self.comparison), round(1 - guess.changed, 2))

    def _formality(self) -> str:
        if self.comparison.fixes:
            return " and ".join(sorted(set(self.comparison.fixes)))
        if self.comparison.hunks:
            return "reordered"
        old, new = _text(self._pair.old), _text(self._pair.new)
        if old == new:
            return "formatting"
        if old.casefold() == new.casefold():
            return "capitalisation"
        if "".join(filter(str.isalnum, old.casefold())) == "".join(
            filter(str.isalnum, new.casefold())
        ):
            return "punctuation"
        return "notation"

    def _change(self, guess: Estimate, entailment: Entailment) -> str:
        if hint := next((one for one in self.findings if one.least is RevisionType.FORMAL), None):
            return hint.reason
        if quoted := _replacement(self.comparison):
            return quoted
        if guess.type is RevisionType.MACRO:
            return "claim changed"
        old, new = content(self.comparison.old), content(self.comparison.new)
        balance = len(new - old) - len(old - new)
        if abs(balance) < min(len(new - old), len(old - new)) or not balance:
            return "detail changed"
        return "detail added" if balance > 0 else "detail removed"


def _rewording(comparison: Comparison) -> tuple[RevisionType, str]:
    """With the meaning kept, an edit is formal if it only mends small words and endings."""
    old, new = comparison.removed, comparison.added
    if len(comparison.hunks) == len(old) == len(new) == 1 and looks_alike(old[0].key, new[0].key):
        return RevisionType.FORMAL, "spelling"
    if len(old) + len(new) <= _MOST_GRAMMAR and content(old) == content(new):
        return RevisionType.FORMAL, "grammar"
    return RevisionType.MEANING_PRESERVING, "reworded"


def _replacement(comparison: Comparison) -> str | None:
    """Quote an edit that is one short replacement."""
    [hunk, *others] = comparison.hunks
    if not others and 0 < len(hunk.old) <= _LONGEST_QUOTED >= len(hunk.new) > 0:
        return arrow(hunk.old, hunk.new)
    return None


def _text(sentences: Sequence[Sentence]) -> str:
    return " ".join(sentence.wording.text for sentence in sentences)
