"""Rebuild the shipped intent classifier: `python -m revlsp_models.intent.train --data FOLDER`."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
from safetensors.numpy import save
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from revlsp.revisions.intent_features import Features, features, lost_words
from revlsp.revisions.intent_model import INTENTS
from revlsp.revisions.revision import Intent
from revlsp_models.datasets import Row, rows
from revlsp_models.host import Host

# Only yang has all seven intents. The others show what prose outside Wikipedia looks like.
_FURTHER_ROWS = {"wnc": 900, "tetra": 300, "iterater": 300, "argrewrite": 200}
_FURTHER_WEIGHT = 0.15
_ORDINARY_SOURCES = ("wikiins", "iterater", "tetra", "argrewrite")
# Training weighs the intents equally, which makes too little of the commonest.
_PRIOR = {Intent.OTHER: 1.5}

Tensors = dict[str, np.ndarray[Any, Any]]


class Example(NamedTuple):
    features: Features
    intent: str
    weight: float


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--out", type=Path, default=Host().weights("intent"))
def main(data: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    examples = _examples(rows(data, "yang", "train"), _further_rows(data))
    prior = np.array([_PRIOR.get(intent, 1) for intent in INTENTS], np.float32)
    tensors = {"prior": prior, "slanted": _joined(_slanted_words(data))}
    (out / "model.safetensors").write_bytes(save(tensors | _linear(examples) | _forest(examples)))


def _further_rows(data: Path) -> list[Row]:
    chance = random.Random(0)
    return [
        row
        for source, count in _FURTHER_ROWS.items()
        for row in chance.sample(
            list(filter(_is_labelled_edit, rows(data, source, "train"))), count
        )
    ]


def _examples(main_rows: Sequence[Row], further: Sequence[Row]) -> list[Example]:
    labelled = [row for row in main_rows if row["intent"]]
    counts = Counter(row["intent"] for row in labelled)
    return [
        *(_example(row, len(labelled) / len(counts) / counts[row["intent"]]) for row in labelled),
        *(_example(row, _FURTHER_WEIGHT) for row in further),
    ]


def _slanted_words(data: Path) -> list[str]:
    """The words that more edits remove for neutrality than for any other reason."""
    slanted = _removed_words(data, "wnc")
    for source in _ORDINARY_SOURCES:
        slanted -= _removed_words(data, source)
    return sorted(slanted)


def _removed_words(data: Path, source: str) -> Counter[str]:
    edits = (row for row in rows(data, source, "train") if row["old"] and row["new"])
    return Counter(word for row in edits for word in lost_words(row["old"], row["new"]))


def _linear(examples: Sequence[Example]) -> Tensors:
    seen = Counter(word for example in examples for word in example.features.words)
    vectorizer = DictVectorizer()
    inputs = vectorizer.fit_transform(
        {name: value for name, value in example.features.scaled().items() if seen[name] != 1}
        for example in examples
    )
    model = _fitted(LogisticRegression(max_iter=1000), inputs, examples)
    return {
        "linear.names": _joined(vectorizer.feature_names_),
        "linear.weight": np.ascontiguousarray(model.coef_.T, np.float32),
        "linear.bias": model.intercept_.astype(np.float32),
    }


def _forest(examples: Sequence[Example]) -> Tensors:
    vectorizer = DictVectorizer(sparse=False)
    inputs = vectorizer.fit_transform(example.features.measures for example in examples)
    forest = ExtraTreesClassifier(60, min_samples_leaf=2, max_features=0.3, random_state=0)
    trees = [tree.tree_ for tree in _fitted(forest, inputs, examples).estimators_]
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])], dtype=np.int32)
    rights = [tree.children_right + root for tree, root in zip(trees, roots, strict=True)]
    shares = np.concatenate([tree.value[:, 0] for tree in trees])
    return {
        "forest.names": _joined(vectorizer.feature_names_),
        "forest.roots": roots,
        "forest.measure": np.concatenate([tree.feature for tree in trees]).astype(np.int32),
        "forest.threshold": np.concatenate([tree.threshold for tree in trees]).astype(np.float32),
        "forest.right": np.concatenate(rights).astype(np.int32),
        "forest.shares": np.round(255 * shares).astype(np.uint8),
    }


def _fitted(model: Any, inputs: Any, examples: Sequence[Example]) -> Any:
    _, intents, weights = zip(*examples, strict=True)
    return model.fit(inputs, np.array(intents), sample_weight=np.array(weights))


def _example(row: Row, weight: float) -> Example:
    return Example(features(row["old"], row["new"]), row["intent"], weight)


def _is_labelled_edit(row: Row) -> bool:
    return bool(row["intent"] and row["old"] and row["new"] and row["old"] != row["new"])


def _joined(names: Sequence[str]) -> np.ndarray[Any, Any]:
    return np.frombuffer("\n".join(names).encode(), np.uint8)


if __name__ == "__main__":
    main()
