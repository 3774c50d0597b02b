"""Why an edit was made: one of seven intents."""

from collections.abc import Sequence
from functools import lru_cache

from revlsp.prose.document import Sentence
from revlsp.revisions.intent_features import features
from revlsp.revisions.intent_model import shipped_model
from revlsp.revisions.revision import Intent
from revlsp.revisions.verdict import Pair, Verdict


def intents(pairs: Sequence[Pair], verdicts: Sequence[Verdict]) -> list[Intent | None]:
    return [intent_of(pair, verdict) for pair, verdict in zip(pairs, verdicts, strict=True)]


def intent_of(pair: Pair, verdict: Verdict | None = None) -> Intent | None:
    """Return None for an edit that only a reader of English could tell, in another language."""
    if not pair.old:
        return Intent.ADD_INFORMATION
    if not pair.new:
        return Intent.REMOVE_INFORMATION
    if _keys(pair.old) == _keys(pair.new):
        return Intent.OTHER
    if pair.language != "en":
        return None
    return _ranked(_source(pair.old), _source(pair.new))[0]


@lru_cache(maxsize=4096)
def _ranked(old: str, new: str) -> tuple[Intent, ...]:
    scores = shipped_model().scores(features(old, new))
    return tuple(sorted(scores, key=scores.__getitem__, reverse=True))


def _source(sentences: Sequence[Sentence]) -> str:
    return " ".join(word for sentence in sentences for word in sentence.wording.source.split())


def _keys(sentences: Sequence[Sentence]) -> list[str]:
    return [sentence.wording.key for sentence in sentences]
