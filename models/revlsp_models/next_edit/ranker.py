"""The chance that the writer makes a candidate change: a logistic regression on its scores."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from revlsp.revisions.evidence.english import FUNCTION_WORDS
from revlsp.suggestions.predictions import LEAST_CONFIDENCE
from revlsp.suggestions.words import Change, split
from revlsp_models.next_edit import spelling
from revlsp_models.next_edit.annotator import label_of

_DOUBTFUL = 0.95 * LEAST_CONFIDENCE
"""What may do harm keeps its order, but stays below this and so is not offered."""
_OWN_MANNER = 0.7
_COMMON = 10_000
# For each kind of change that is offered: the annotator's least probability, and the least gain.
_BARS = {
    "doubled": (0.1, 0),
    "typical slip": (0.05, 4),
    "other letter": (0.15, 25),
    "spelling": (0.15, 17),
    "insert comma": (0.35, 0),
    "delete comma": (0.4, 6),
    "insert hyphen": (0.4, 1),
    "insert": (0.35, 2.5),
    "inflect": (0.35, 8),
    "replace": (0.35, 8),
}


class Candidate(NamedTuple):
    words: Sequence[str]
    change: Change
    located: float
    """The annotator's log probability of this span and label."""
    written: float = 0.0
    """The generator's log probability of this text."""
    is_spelling: bool = False
    fluency_before: float = 0.0
    """Pretrained T5's log probability of the span and its neighbours, like `fluency_after`."""
    fluency_after: float = 0.0


@dataclass(frozen=True, slots=True)
class Ranker:
    weights: Mapping[str, float]

    @classmethod
    def fit(cls, candidates: Sequence[Candidate], were_made: Sequence[bool]) -> "Ranker":
        from sklearn.feature_extraction import DictVectorizer
        from sklearn.linear_model import LogisticRegression

        columns = DictVectorizer(sparse=False)
        rows = columns.fit_transform([_features(candidate) for candidate in candidates])
        regression = LogisticRegression(C=0.5, max_iter=2000).fit(rows, were_made)
        weights = dict(zip(columns.feature_names_, regression.coef_[0].tolist(), strict=True))
        return cls(weights | {"bias": weights["bias"] + float(regression.intercept_[0])})

    def confidence(self, candidate: Candidate, *, is_personal: bool = False) -> float:
        features = _features(candidate).items()
        chance = 1 / (1 + math.exp(-sum(self.weights.get(name, 0) * x for name, x in features)))
        # The ranker knows writers in general, so it doubts what is one writer's own manner.
        own = math.exp(candidate.located + candidate.written)
        if is_personal and own >= _OWN_MANNER and not candidate.is_spelling:
            return max(chance, own / 2)
        if not _is_harmless(candidate):
            return _DOUBTFUL * math.tanh(chance / _DOUBTFUL)
        # Writers overlook their typos, which lowers the chance but not the worth of mending them.
        return max(chance, LEAST_CONFIDENCE) if candidate.is_spelling else chance


def _is_harmless(candidate: Candidate) -> bool:
    """Whether annotator, generator and pretrained T5 each vouch for it.

    The chance of being made says little about the harm when it is not, and most are not.
    """
    kind, (start, _, new) = _kind(candidate), candidate.change
    if candidate.is_spelling:
        typed = candidate.words[start].lstrip()
        if spelling.is_typical_slip(typed, new) and spelling.frequency(new) >= _COMMON:
            kind = "typical slip"
        elif len(typed) == len(new) and sorted(typed) != sorted(new):
            kind = "other letter"
    located, gain = _BARS.get(kind, (1, 0))
    is_fluent = candidate.fluency_after - candidate.fluency_before >= gain
    return is_fluent and math.exp(candidate.located) >= located and candidate.written > -0.7


def _features(candidate: Candidate) -> dict[str, float]:
    start, end, new = candidate.change
    old = "".join(candidate.words[start:end]).lstrip()
    gain = candidate.fluency_after - candidate.fluency_before
    scores = {
        "bias": 1.0,
        "located": max(candidate.located, -10) / 2,
        "written": max(candidate.written, -8) / 2,
        "gain": math.asinh(gain / 2),
    }
    kind = _kind(candidate)
    features = scores | {f"{kind} {name}": score for name, score in scores.items()}
    features["fluency"] = math.asinh(candidate.fluency_after / 5)
    features["words"] = end - start + len(split(new))
    # What only a small word or a mark can teach, since only they come up often enough.
    following = "".join(candidate.words[end : end + 1]).lstrip()
    if all(word in FUNCTION_WORDS or len(word) <= 1 for word in (old, new)):
        features[f"{old} → {new}"] = 1
    if old + new == ",":
        features[f"{old} → {new} early"] = start <= 4
        features[f"{old} → {new} before {following * (following in FUNCTION_WORDS)}"] = 1
    if candidate.is_spelling:
        features["length"] = math.log(len(old))
        features["frequency"] = math.log10(1 + spelling.frequency(new)) / 2
        features["ending"] = old.startswith(new) or new.startswith(old)
    return features


def _kind(candidate: Candidate) -> str:
    start, end, new = candidate.change
    old = "".join(candidate.words[start:end]).lstrip()
    operation = label_of(candidate.change).operation
    neighbours = (*candidate.words[max(0, start - 1) : start], *candidate.words[end : end + 1])
    if candidate.is_spelling:
        return "spelling"
    if not new and old in (word.lstrip() for word in neighbours):
        return "doubled"
    if old.lower() == new.lower():
        return "case"
    if not any(map(str.isalpha, old + new)):
        return {",": f"{operation} comma", "-": f"{operation} hyphen"}.get(old + new, "mark")
    return "inflect" if OSA.normalized_similarity(old, new) >= 0.5 else operation
