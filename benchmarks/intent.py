"""The seven intents on yang dev, beside a logistic regression on bags of words.

python -m benchmarks.intent --data FOLDER
"""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.pipeline import make_pipeline

from benchmarks.classify import classify
from revlsp.revisions.revision import Intent
from revlsp_models.datasets import Row, rows


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
def main(data: Path) -> None:
    train, dev = ([r for r in rows(data, "yang", one) if r["intent"]] for one in ("train", "dev"))
    gold, labels = [row["intent"] for row in dev], list(map(str, Intent))
    print(f"{len(dev)} rows\n\n| | Macro F1 | Accuracy | {' | '.join(labels)} |")
    print("|---" * (len(labels) + 3) + "|")
    for name, found in (
        ("Bags of added and removed words", _baseline(train, dev)),
        ("`revlsp classify`", [str(row["intent"]) for row in classify(dev)]),
    ):
        each = f1_score(gold, found, labels=labels, average=None)
        figures = (each.mean(), accuracy_score(gold, found), *each)
        print(f"| {name} | {' | '.join(f'{figure:.3f}' for figure in figures)} |")


def _baseline(train: Sequence[Row], dev: Sequence[Row]) -> list[str]:
    model = make_pipeline(
        CountVectorizer(analyzer=_changed_words, binary=True),
        LogisticRegression(class_weight="balanced", max_iter=1000),
    )
    return list(model.fit(train, [row["intent"] for row in train]).predict(dev))


def _changed_words(row: Row) -> list[str]:
    old, new = (Counter(re.findall(r"\w+|[^\w\s]", row[side].lower())) for side in ("old", "new"))
    return [f"-{word}" for word in old - new] + [f"+{word}" for word in new - old]


if __name__ == "__main__":
    main()
