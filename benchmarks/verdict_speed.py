"""Pairs a second through `revlsp classify`, against plain transformers in the same run.

python -m benchmarks.verdict_speed --data FOLDER
"""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from benchmarks.baseline import PlainTransformers
from benchmarks.classifying import classify, edited, empty_cache
from revlsp.inference.client import ModelClient
from revlsp_models.datasets import Row, rows

_WARM_UP = {"old": "The kettle is on.", "new": "The kettle is off."}


class Run(NamedTuple):
    seconds: float
    asked: int
    types: list[str]
    device: str | None
    megabytes: float


@click.command()
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--pairs", "count", default=500, show_default=True)
def main(data: Path, count: int) -> None:
    pairs = random.Random(0).sample(edited(rows(data, "re3", "dev")), count)
    baseline = count / _plain_seconds(pairs)
    exact = _run(pairs, REVLSP_PRECISION="float32")
    print("| Path | Pairs a second | Ratio | Model pairs a second | Ratio | Same verdict | MB |")
    print(f"| transformers, float32 | {baseline:.1f} | 1 | {baseline:.1f} | 1 | | |")
    for run in (exact, _run(pairs)):
        rates = (count / run.seconds, run.asked / run.seconds)
        speeds = " | ".join(f"{rate:.1f} | {rate / baseline:.1f}" for rate in rates)
        same = sum(ours == theirs for ours, theirs in zip(run.types, exact.types, strict=True))
        print(f"| revlsp, {run.device} | {speeds} | {same / count:.1%} | {run.megabytes:.0f} |")
    print(f"\n{exact.asked} of {count} pairs reach the model.")


def _plain_seconds(pairs: Sequence[Row]) -> float:
    model = PlainTransformers()
    model(**_WARM_UP)
    start = time.perf_counter()
    for row in pairs:
        model(row["old"], row["new"])
    return time.perf_counter() - start


def _run(pairs: Sequence[Row], **variables: str) -> Run:
    """Time the whole command, with its start-up, against a warm model process."""
    with empty_cache(**variables):
        classify([_WARM_UP])
        start = time.perf_counter()
        types = [row["type"] for row in classify(pairs)]
        seconds = time.perf_counter() - start
        status = ModelClient().status()
        megabytes = psutil.Process(status.pid).memory_info().rss / 1e6
    asked = (status.answered or {})["entailment"] - 1
    return Run(seconds, asked, types, status.device, megabytes)


if __name__ == "__main__":
    main()
