"""How a review's time and memory grow with the document and with the history.

python -m benchmarks.scale
"""

import random
import resource
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click

from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.review.reviewer import Reviewer

SENTENCES, COMMITS = 1_500, 30
_ROUNDS = 3


@click.command(help=__doc__)
@click.option("--review", type=Path, hidden=True)
def main(review: Path | None) -> None:
    if review:
        print(*_review(review))
        return
    small = _measure(SENTENCES, COMMITS)
    print(f"{SENTENCES} sentences, {COMMITS} commits: {small[0]:.2f} s, {small[1]:.0f} MB")
    for name, size in (
        ("document", (SENTENCES * 10, COMMITS)),
        ("history", (SENTENCES, COMMITS * 10)),
    ):
        seconds, megabytes = _measure(*size)
        ratios = f"{seconds / small[0]:.1f} × time, {megabytes / small[1]:.1f} × memory"
        print(f"Ten times the {name}: {ratios}")


def _measure(sentences: int, commits: int) -> tuple[float, float]:
    """Review in a fresh process each time, so that nothing is cached."""
    with tempfile.TemporaryDirectory() as folder:
        _build(Git(Path(folder)), sentences, commits)
        command = [sys.executable, "-m", "benchmarks.scale", "--review", folder]
        runs = [subprocess.check_output(command).split() for _ in range(_ROUNDS)]
    seconds, megabytes = (statistics.median(map(float, side)) for side in zip(*runs, strict=True))
    return seconds, megabytes


def _review(root: Path) -> tuple[float, float]:
    """Return the processor time, git's included, and the memory beyond that of the imports."""
    memory, seconds = _peak_megabytes(), _processor_seconds()
    [file] = Reviewer.open(root, "Mia").incoming((), ModelClient().cached_only()).files
    assert file.revisions
    return _processor_seconds() - seconds, _peak_megabytes() - memory


def _build(git: Git, sentences: int, commits: int) -> None:
    """Mia writes a document. Each of Ana's commits, all unread, changes one number in 500."""
    rng = random.Random(13)
    vocabulary = ["".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(5_000)]
    claims = [" ".join(rng.choices(vocabulary, k=16)) for _ in range(sentences)]
    numbers = [1] * sentences
    git.run("init", "--quiet")
    for name in ("Mia", *["Ana"] * commits):
        lines = [
            f"The {claim} is {number}.\n" for claim, number in zip(claims, numbers, strict=True)
        ]
        paragraphs = ("".join(lines[at : at + 5]) for at in range(0, sentences, 5))
        (git.root / "paper.md").write_text("\n".join(paragraphs))
        git.run("add", "paper.md")
        identity = ("-c", f"user.name={name}", "-c", f"user.email={name}@example.org")
        git.run(*identity, "commit", "--quiet", "--no-gpg-sign", "--message", "Edit")
        for at in rng.sample(range(sentences), sentences // 500):
            numbers[at] += 1


def _processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


if __name__ == "__main__":
    main()
