"""The intent classifier: a vote of a logistic regression and a forest of randomised trees.

It runs for every revision at every pause in typing, so it is evaluated here, straight from its
weights, and never waits for the model process.
"""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import safetensors

from revlsp.revisions.intent_features import Features
from revlsp.revisions.revision import Intent

INTENTS = tuple(sorted(Intent))
"""In the order of the weights' columns."""

_FOREST_VOTES = 2
_FORMATS: Mapping[str, Any] = {"F32": "f", "I32": "i", "U8": "B"}


@cache
def shipped_model() -> "IntentModel":
    return IntentModel((files("revlsp_models") / "weights/intent/model.safetensors").read_bytes())


class IntentModel:
    def __init__(self, weights: bytes) -> None:
        tensors = {
            name: memoryview(tensor["data"]).cast(_FORMATS[tensor["dtype"]])
            for name, tensor in safetensors.deserialize(weights)  # type: ignore[no-untyped-call]
        }
        self._rows = {name: row for row, name in enumerate(_names(tensors["linear.names"]))}
        self._measures = _names(tensors["forest.names"])
        self.slanted = frozenset(_names(tensors["slanted"]))
        """The words that editors tend to remove for neutrality."""
        self._tensors: Mapping[str, Sequence[Any]] = tensors

    def scores(self, features: Features) -> dict[Intent, float]:
        """Score each intent. The likeliest has the highest score."""
        votes = zip(self._linear(features), self._forest(features), strict=True)
        return {
            intent: prior * (linear + _FOREST_VOTES * forest)
            for intent, prior, (linear, forest) in zip(
                INTENTS, self._tensors["prior"], votes, strict=True
            )
        }

    def _linear(self, features: Features) -> list[float]:
        weights, width = self._tensors["linear.weight"], len(INTENTS)
        logits = list(self._tensors["linear.bias"])
        for name, value in features.scaled().items():
            if value and (row := self._rows.get(name)) is not None:
                for column in range(width):
                    logits[column] += value * weights[row * width + column]
        odds = [math.exp(logit - max(logits)) for logit in logits]
        return [one / sum(odds) for one in odds]

    def _forest(self, features: Features) -> list[float]:
        values = [features.measures[name] for name in self._measures]
        measure, threshold, right, shares, roots = (
            self._tensors[f"forest.{part}"]
            for part in ("measure", "threshold", "right", "shares", "roots")
        )
        leaves = []
        for node in roots:
            # Nodes lie in depth-first order, so a left child follows its parent.
            while measure[node] >= 0:
                node = node + 1 if values[measure[node]] <= threshold[node] else right[node]
            leaves.append(shares[node * len(INTENTS) : (node + 1) * len(INTENTS)])
        return [sum(column) / (255 * len(leaves)) for column in zip(*leaves, strict=True)]


def _names(joined: memoryview) -> list[str]:
    return bytes(joined).decode().split("\n")
