"""Gives each aligned pair its verdict, with one batch of questions to the model."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from revlsp.inference.models import Models, Unanswered
from revlsp.prose.document import Sentence
from revlsp.revisions.edits import Edit
from revlsp.revisions.entailment import Entailment, Question, ask_entailment
from revlsp.revisions.passages import Passage
from revlsp.revisions.verdict import Pair, RevisionType, Verdict

_FORMATTING = Verdict(RevisionType.FORMAL, "formatting", 1.0)


def judge(pairs: Sequence[Pair], models: Models) -> list[Verdict]:
    """A pair that needed the model and got no answer has the type None."""
    cases = [_case(_placeless(pair)) for pair in pairs]
    answers = ask_entailment([asked for case in cases if case for asked in case.questions], models)
    return [_verdict(case, answers) if case else _FORMATTING for case in cases]


def _placeless(pair: Pair) -> Pair:
    """The same wherever it stands, so that typing above it does not make it new to the cache."""
    old, new, context = (
        tuple(Sentence(one.wording, 0, 0, one.role, 0, "") for one in sentences)
        for sentences in (pair.old, pair.new, pair.context)
    )
    return Pair(old, new, context, pair.language)


@lru_cache(maxsize=1024)
def _case(pair: Pair) -> Edit | Passage | None:
    """None if only wrapping, quote style or markup differs."""
    old, new = (" ".join(one.wording.key for one in side) for side in (pair.old, pair.new))
    if old == new:
        return None
    return Edit(pair) if pair.old and pair.new else Passage(pair)


def _verdict(case: Edit | Passage, answers: Mapping[Question, Entailment | Unanswered]) -> Verdict:
    entailments = []
    for question in case.questions:
        if isinstance(answer := answers[question], Unanswered):
            return Verdict(None, answer.reason, None)
        entailments.append(answer)
    return case.verdict(entailments)
