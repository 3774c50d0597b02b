"""The verdict on text that was added or deleted."""

from collections.abc import Sequence

from revlsp.prose.document import Role, Sentence
from revlsp.revisions.entailment import Entailment, Question
from revlsp.revisions.evidence.comparison import content, language_of_pair
from revlsp.revisions.evidence.exact_checks import NOUNS, unmatched_numbers
from revlsp.revisions.evidence.excerpts import readable
from revlsp.revisions.evidence.terms import Kind, read_terms
from revlsp.revisions.verdict import Pair, RevisionType, Verdict

# A paragraph that lacks more of a sentence's words than this is not worth asking about.
_MOST_NEW_WORDS = 0.4
_PREMISE_SENTENCES = 3
_RESTATES = 0.8
_ROLES = {Role.HEADING: "heading", Role.CELL: "table cell"}


class Passage:
    """It is macro, unless it claims nothing or its paragraph already says as much."""

    def __init__(self, pair: Pair) -> None:
        self._verb = "added" if pair.new else "deleted"
        self._type, self._what = _describe(pair.new or pair.old)
        is_lone = len(pair.new or pair.old) == 1 and self._type is RevisionType.MACRO
        self.questions = _questions(pair) if is_lone and pair.context else []

    def verdict(self, answers: Sequence[Entailment]) -> Verdict:
        reason = f"{self._what} {self._verb}"
        if answers and (follows := answers[0].forward.entailment) >= _RESTATES:
            reason += "; its paragraph implies it"
            return Verdict(RevisionType.MICRO, reason, round(follows, 2))
        return Verdict(self._type, reason, 1.0)


def _describe(sentences: Sequence[Sentence]) -> tuple[RevisionType, str]:
    roles = {sentence.role for sentence in sentences}
    noun = _ROLES.get(sentences[0].role, "sentence") if len(roles) == 1 else "sentence"
    what = noun if len(sentences) == 1 else f"{len(sentences)} {noun}s"
    if roles == {Role.HEADING} or what == _ROLES[Role.CELL]:
        return RevisionType.MICRO, what
    if any(map(_claims, sentences)):
        return RevisionType.MACRO, what
    if terms := read_terms(sentences, ""):
        return RevisionType.MICRO, NOUNS.get(terms[0].kind, "number")
    return RevisionType.FORMAL, "punctuation"


def _claims(sentence: Sentence) -> bool:
    return any(term.kind in (Kind.WORD, Kind.MATH) for term in read_terms([sentence], ""))


def _questions(pair: Pair) -> list[Question]:
    """Ask whether the sentences that share most words with the lone one entail it."""
    language = language_of_pair(pair)
    terms = read_terms(pair.new or pair.old, language)
    words = content(terms)
    context = [read_terms([sentence], language) for sentence in pair.context]
    closest = sorted(context, key=lambda other: -len(words & content(other)))[:_PREMISE_SENTENCES]
    premise = [term for other in context if other in closest for term in other]
    keys = {term.key for term in premise}
    if (
        not words
        or len(words - content(premise)) > _MOST_NEW_WORDS * len(words)
        or unmatched_numbers(terms, premise)
        or any(term.is_literal and term.key not in keys for term in terms)
    ):
        return []
    return [Question(readable(premise), readable(terms), language)]
