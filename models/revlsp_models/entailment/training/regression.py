"""Fits the decision to the adapted model's answers on examples that it has not learnt from."""

import math
from collections.abc import Sequence
from statistics import fmean

from sklearn.linear_model import LogisticRegression

from revlsp.revisions.decision import Fitted, features, predict
from revlsp.revisions.entailment import Entailment
from revlsp_models.entailment.training.examples import Example

Weights = dict[str, float]


def fit_decision(examples: Sequence[Example], answers: Sequence[Entailment]) -> Fitted:
    rows = [
        (features(answer, example.edit.size), example)
        for example, answer in zip(examples, answers, strict=True)
    ]
    real = [(values, example.changed) for values, example in rows if example.is_real]
    by_entailment = _fit([(values, example.changed) for values, example in rows], "weaker")
    # Fitted together, size gets no weight and changes inside long rewordings are missed more often.
    slopes = {"weaker": by_entailment["weaker"], "size": _fit(real, "size")["size"]}
    summed = [({"sum": _dot(slopes, values)}, changed) for values, changed in real]
    calibration = _fit(summed, "sum")
    changed = {name: slope * calibration["sum"] for name, slope in slopes.items()}
    changed["intercept"] = calibration["intercept"]
    # A one-word edit is marked from even odds by entailment alone, and a larger one sooner.
    even = -by_entailment["intercept"] / by_entailment["weaker"]
    threshold = predict(changed, {"intercept": 1, "weaker": even, "size": math.log1p(1)})
    typed = [(values, one.macro) for values, one in rows if one.changed and one.macro is not None]
    return Fitted(
        changed=_rounded(changed),
        macro=_rounded(_fit(typed, "contradiction", "neither")),
        threshold=round(threshold, 4),
        proven=round(fmean(one.changed for one in examples if one.is_real and one.edit.proven), 2),
    )


def _fit(rows: Sequence[tuple[Weights, bool]], *names: str) -> Weights:
    model = LogisticRegression().fit(
        [[values[name] for name in names] for values, _ in rows], [label for _, label in rows]
    )
    weights = dict(zip(names, model.coef_[0].tolist(), strict=True))
    return weights | {"intercept": float(model.intercept_[0])}


def _dot(weights: Weights, values: Weights) -> float:
    return sum(weight * values[name] for name, weight in weights.items())


def _rounded(weights: Weights) -> Weights:
    return {name: round(weight, 4) for name, weight in weights.items()}
