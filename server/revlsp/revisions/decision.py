"""From entailment and the size of an edit to the probability that the meaning changed."""

import json
import math
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from revlsp.revisions.entailment import Entailment
from revlsp.revisions.verdict import RevisionType

FITTED = Path(__file__).with_name("decision.json")

# Below even odds, since missing a significant revision is worse than a false alarm.
_MACRO_FROM = 0.3
_SYNONYM_FROM = 0.95
_RELATED_FROM = 0.8
# Beyond these odds the model's probabilities say nothing more.
_MOST_LOG_ODDS = 7


class Fitted(TypedDict):
    """Made by `revlsp_models.entailment.training`, for the English model with its adapter."""

    changed: dict[str, float]
    """The weights of a logistic regression on `features`, like `macro`."""
    macro: dict[str, float]
    threshold: float
    """An edit is marked from this probability of change on."""
    proven: float
    """How often the meaning changed when a check of the words said so."""


class Estimate(NamedTuple):
    changed: float
    type: RevisionType | None
    """Micro or macro; None if the meaning was kept."""


def estimate(entailment: Entailment, size: int) -> Estimate:
    """`size` counts the words with meaning that the edit lost, or gained if those are more."""
    fitted = shipped()
    values = features(entailment, size)
    changed = predict(fitted["changed"], values)
    if changed < fitted["threshold"]:
        return Estimate(changed, None)
    is_macro = changed * predict(fitted["macro"], values) >= _MACRO_FROM
    return Estimate(changed, RevisionType.MACRO if is_macro else RevisionType.MICRO)


def estimate_swap(entailment: Entailment) -> Estimate:
    """For one word in place of another. The model is sure of synonyms, so doubt means a change."""
    changed, type = estimate(entailment, 1)
    if entailment.weaker >= _SYNONYM_FROM:
        return Estimate(changed, type)
    is_macro = predict(shipped()["macro"], features(entailment, 1)) >= 0.5
    is_macro &= entailment.weaker < _RELATED_FROM
    return Estimate(changed, RevisionType.MACRO if is_macro else type or RevisionType.MICRO)


def two_way_rule(entailment: Entailment) -> Estimate:
    """The published rule, for a model to which nothing was fitted."""
    failed = sum(direction.entailment < 0.5 for direction in entailment)
    return Estimate(1 - entailment.weaker, (None, RevisionType.MICRO, RevisionType.MACRO)[failed])


def features(entailment: Entailment, size: int) -> dict[str, float]:
    return {
        "intercept": 1,
        "weaker": _log_odds(entailment.weaker),
        "neither": _log_odds(entailment.neither),
        "contradiction": _log_odds(entailment.contradiction),
        "size": math.log1p(max(size, 1)),
    }


@cache
def shipped() -> Fitted:
    fitted: Fitted = json.loads(FITTED.read_text(encoding="utf-8"))
    return fitted


def predict(weights: dict[str, float], values: dict[str, float]) -> float:
    return 1 / (1 + math.exp(-sum(weight * values[name] for name, weight in weights.items())))


def _log_odds(probability: float) -> float:
    least = 1 / (1 + math.exp(_MOST_LOG_ODDS))
    bounded = min(max(probability, least), 1 - least)
    return math.log(bounded / (1 - bounded))
