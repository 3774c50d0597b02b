"""How well verdicts agree with people's labels, beside the methods of Tan's thesis.

python -m benchmarks.verdicts --data FOLDER
"""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

import click
from rapidfuzz.distance import JaroWinkler, Levenshtein
from sklearn.metrics import f1_score, recall_score

from benchmarks.classifying import classify, edited, empty_cache
from revlsp.revisions.verdict import RevisionType
from revlsp_models.base_models import ENGLISH
from revlsp_models.datasets import Row, rows
from revlsp_models.entailment.reader import Reader
from revlsp_models.host import Host

SOURCES = ("re3", "argrewrite", "arxivedits")
TYPES = tuple(RevisionType)
CHANGES = (RevisionType.MICRO, RevisionType.MACRO)


@click.command()
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--split", default="dev", show_default=True)
def main(data: Path, split: str) -> None:
    labelled = [row for source in SOURCES for row in edited(rows(data, source, split))]
    lines = (data / "minimal-pairs.jsonl").read_text(encoding="utf-8").splitlines()
    minimal = [json.loads(line) for line in lines]
    training = [row for source in SOURCES for row in edited(rows(data, source, "train"))]
    every = labelled + minimal
    with empty_cache():
        verdicts = classify(every)
    methods = {
        "revlsp": [RevisionType(row["type"]) for row in verdicts],
        "Two-way rule": _two_way_rule(every),
        "Word Levenshtein": _by_distance(every, training, str.split),
        "Character Levenshtein": _by_distance(every, training, list),
    }
    sizes = Counter(row["source"] for row in labelled)
    print(
        f"| Method | {' | '.join(f'{name} ({sizes[name]})' for name in SOURCES)} | Mean | Recall |"
    )
    for name, types in methods.items():
        print(f"| {name} | {_changed_or_not(labelled, types[: len(labelled)])} |")
    print("\n| Method | Changes missed | Type accepted | Formal as macro | Reworded as macro |")
    for name, types in methods.items():
        alarms = _false_alarms(labelled, types[: len(labelled)])
        print(f"| {name} | {_on_minimal_pairs(minimal, types[len(labelled) :])} | {alarms} |")
    _print_confusion(verdicts[: len(labelled)])
    _print_calibration(verdicts[: len(labelled)])


def _two_way_rule(pairs: Sequence[Row]) -> list[RevisionType]:
    """The published rule, on whole sentences and without the adapter."""
    host = Host()
    reader = Reader(host.fetch(ENGLISH))
    reader.network.place(host.device, host.dtype)
    texts = [(row["old"], row["new"]) for row in pairs]
    failures = (reader.read(texts).argmax(-1) != 0).sum(-1).tolist()
    return [
        TYPES[failed + 1 if failed or JaroWinkler.similarity(*pair) < 0.9 else 0]
        for pair, failed in zip(texts, failures, strict=True)
    ]


def _by_distance(
    pairs: Sequence[Row], training: Sequence[Row], cut: Callable[[str], list[str]]
) -> list[RevisionType]:
    """Take the type whose mean distance is nearest, which cuts at the midpoints between them."""

    def distance(row: Row) -> int:
        return Levenshtein.distance(cut(row["old"]), cut(row["new"]))

    means = {
        type: fmean(distance(row) for row in training if _proxy(row) == type) for type in TYPES
    }
    return [min(TYPES, key=lambda type: abs(means[type] - far)) for far in map(distance, pairs)]


def _changed_or_not(labelled: Sequence[Row], types: Sequence[RevisionType]) -> str:
    outcomes = defaultdict(list)
    for row, type in zip(labelled, types, strict=True):
        outcomes[row["source"]].append((row["meaning_changed"], type in CHANGES))
    columns = [list(zip(*outcomes[source], strict=True)) for source in SOURCES]
    scores = [f1_score(truth, marked, average="macro") for truth, marked in columns]
    recall = fmean(recall_score(truth, marked) for truth, marked in columns)
    return " | ".join(f"{value:.3f}" for value in (*scores, fmean(scores), recall))


def _on_minimal_pairs(minimal: Sequence[Row], types: Sequence[RevisionType]) -> str:
    judged = list(zip(minimal, types, strict=True))
    changes = [type for row, type in judged if set(row["accept"]) <= set(CHANGES)]
    missed = sum(type not in CHANGES for type in changes)
    accepted = sum(type in row["accept"] for row, type in judged)
    return f"{missed} of {len(changes)} | {accepted} of {len(minimal)}"


def _false_alarms(labelled: Sequence[Row], types: Sequence[RevisionType]) -> str:
    judged = list(zip(labelled, types, strict=True))
    shares = (
        fmean(type is RevisionType.MACRO for row, type in judged if _proxy(row) == harmless)
        for harmless in TYPES[:2]
    )
    return " | ".join(f"{share:.1%}" for share in shares)


def _print_confusion(verdicts: Sequence[Row]) -> None:
    counts = Counter((_proxy(row), row["type"]) for row in verdicts)
    print(f"\n| Proxy label | {' | '.join(TYPES)} |")
    for label in TYPES:
        print(f"| {label} | {' | '.join(str(counts[label, type]) for type in TYPES)} |")


def _print_calibration(verdicts: Sequence[Row]) -> None:
    bins = defaultdict(list)
    for row in verdicts:
        bins[min(9, max(5, int(row["confidence"] * 10)))].append(row)
    print("\n| Confidence | Pairs | Mean confidence | Right about changed or not |")
    for tenth, members in sorted(bins.items()):
        right = fmean((row["type"] in CHANGES) == row["meaning_changed"] for row in members)
        stated = fmean(row["confidence"] for row in members)
        span = "below 0.6" if tenth == 5 else f"from 0.{tenth}"
        print(f"| {span} | {len(members)} | {stated:.2f} | {right:.2f} |")


def _proxy(row: Row) -> str | None:
    proxy: str | None = row["extra"].get("fw_proxy")
    return proxy


if __name__ == "__main__":
    main()
