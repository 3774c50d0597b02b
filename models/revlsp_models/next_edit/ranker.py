"""The chance that the writer makes a candidate change: a logistic regression on its scores."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rapidfuzz.distance import OSA

from revlsp.suggestions.words import Change, split
from revlsp_models.next_edit import spelling
from revlsp_models.next_edit.annotator import label_of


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

    def confidence(self, candidate: Candidate) -> float:
        features = _features(candidate).items()
        return 1 / (1 + math.exp(-sum(self.weights.get(name, 0) * x for name, x in features)))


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
    kind = _kind(candidate, old)
    features = scores | {f"{kind} {name}": score for name, score in scores.items()}
    features["fluency"] = math.asinh(candidate.fluency_after / 5)
    features["words"] = end - start + len(split(new))
    if candidate.is_spelling:
        features["distance"] = OSA.distance(old, new)
        features["length"] = math.log(len(old))
        features["frequency"] = math.log10(1 + spelling.frequency(new)) / 2
        features["ending"] = old.startswith(new) or new.startswith(old)
    return features


def _kind(candidate: Candidate, old: str) -> str:
    start, end, new = candidate.change
    operation = label_of(candidate.change).operation
    neighbours = (*candidate.words[max(0, start - 1) : start], *candidate.words[end : end + 1])
    if candidate.is_spelling:
        return "spelling"
    if not new and old in (word.lstrip() for word in neighbours):
        return "doubled"
    if old.lower() == new.lower():
        return "case"
    if not any(map(str.isalpha, old + new)):
        return "hyphen" if "-" in (old, new) else f"{operation} mark"
    return "inflect" if OSA.normalized_similarity(old, new) >= 0.5 else operation
