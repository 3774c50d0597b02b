"""Why an edit was made: one of seven intents."""

from collections.abc import Sequence
from functools import lru_cache

from revlsp.prose.document import Sentence, TokenKind
from revlsp.revisions.intent_features import features, lost_words
from revlsp.revisions.intent_model import shipped_model
from revlsp.revisions.revision import Intent
from revlsp.revisions.verdict import Pair, RevisionType, Verdict

_INFORMATIVE = (Intent.FACT_UPDATE, Intent.ADD_INFORMATION, Intent.REMOVE_INFORMATION)
_FEW_WORDS = 2


def intents(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> list[Intent | None]:
    return [intent_of(pair, verdict.type) for pair, verdict in zip(pairs, verdicts, strict=True)]


def intent_of(pair: Pair, type_: RevisionType | None = None) -> Intent | None:
    """An intent never contradicts the verdict. An edit that is not in English has none."""
    if not (pair.old and pair.new):
        if type_ is RevisionType.FORMAL:
            return Intent.OTHER
        return Intent.ADD_INFORMATION if pair.new else Intent.REMOVE_INFORMATION
    old, new = _words(pair.old), _words(pair.new)
    if old == new:
        return Intent.OTHER
    if _only_cites(pair):
        return Intent.EVIDENCE
    if pair.language != "en":
        return None
    ranked = _ranked(_source(pair.old), _source(pair.new))
    if type_ is RevisionType.FORMAL:
        return next(intent for intent in ranked if intent not in _INFORMATIVE)
    growth = len(new) - len(old)
    is_detail = abs(growth) > _FEW_WORDS and (set(old) <= set(new) or set(new) <= set(old))
    informs = type_ is RevisionType.MACRO or (type_ is RevisionType.MICRO and is_detail)
    if informs and ranked[0] is Intent.WORD_SMITHING:
        return _by_growth(growth)
    return ranked[0]


def _only_cites(pair: Pair) -> bool:
    old, new = (
        {(token.kind, token.text) for sentence in side for token in sentence.wording.tokens}
        for side in (pair.old, pair.new)
    )
    changed = {kind for kind, _ in old ^ new} - {TokenKind.PUNCTUATION}
    return changed == {TokenKind.CITATION} and any(kind in changed for kind, _ in new - old)


def _by_growth(growth: int) -> Intent:
    if abs(growth) <= _FEW_WORDS:
        return Intent.FACT_UPDATE
    return Intent.ADD_INFORMATION if growth > 0 else Intent.REMOVE_INFORMATION


@lru_cache(maxsize=4096)
def _ranked(old: str, new: str) -> tuple[Intent, ...]:
    model = shipped_model()
    scores = model.scores(features(old, new))
    # By its shape alone, any swap of one word looks like a change of stance.
    if model.slanted.isdisjoint(lost_words(old, new)):
        stance = scores.pop(Intent.POINT_OF_VIEW)
        scores[Intent.WORD_SMITHING] = max(scores[Intent.WORD_SMITHING], stance)
    return tuple(sorted(scores, key=scores.__getitem__, reverse=True))


def _source(sentences: Sequence[Sentence]) -> str:
    return " ".join(word for sentence in sentences for word in sentence.wording.source.split())


def _words(sentences: Sequence[Sentence]) -> list[str]:
    return [word for sentence in sentences for word in sentence.wording.key.split()]
