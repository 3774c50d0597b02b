"""Whole commit messages on real histories: `python -m benchmarks.messages COMMAND --help`."""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

import click

from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.messages.changeset import Changeset
from revlsp.messages.message import write_messages
from revlsp.messages.misdescribed import claims_little, misdescribed_commits
from revlsp.messages.wording import WIDTH
from revlsp.prose.document import Role
from revlsp.review.reviewer import Reviewer
from revlsp_models.datasets import histories
from revlsp_models.description.rouge import rouge_l

# Larger commits take minutes of entailment each, and their subjects only name sections.
_MOST_LINES = 300
_NAME_OR_NUMBER = re.compile(r"\d+|(?<![\w\\])[A-Z]\w*")
_FIRST_WORD = re.compile(r"^(?:- |\S+: )?[A-Z][a-z]+", re.MULTILINE)

_histories = click.option("--histories", "folder", type=Path, required=True)


class Commit(NamedTuple):
    history: str
    git: Git
    id: str
    message: str

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]

    def __str__(self) -> str:
        return f"{self.history} {self.id[:10]} {self.subject}"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@_histories
@click.option("--count", default=200, show_default=True)
@click.option("--show", is_flag=True, help="Print each message beside its author's.")
def truth(folder: Path, count: int, show: bool) -> None:
    """Describe commits of each history's latest tenth, and look for invented names and numbers."""
    models, scores, generated, faults = ModelClient().session(), [], 0, 0
    for commit in _sample(folder, latest=0.1):
        changeset = Changeset.committed(Reviewer(commit.git), models, None, commit.id)
        if not (messages := write_messages(changeset, models)):
            continue
        invented = _invented(str(messages[0]), commit, changeset)
        if show or invented:
            print(f"=== {commit}\n{messages[0]}\n{f'INVENTED: {invented}' if invented else ''}")
        scores.append(rouge_l(messages[0].subject, commit.subject))
        generated += messages[0].is_generated
        faults += bool(invented) or len(messages[0].subject) > WIDTH
        if len(scores) == count:
            break
    print(f"{len(scores)} commits, {faults} with an invented name or number or a long subject")
    print(f"ROUGE-L of subjects {100 * fmean(scores):.1f}; the generator wrote {generated}")


@main.command()
@_histories
@click.option("--count", default=100, show_default=True)
@click.option("--seed", default=0, show_default=True)
def typos(folder: Path, count: int, seed: int) -> None:
    """List the commits that claim only typos and fail `--fail-on misdescribed`."""
    models, failed = ModelClient().session(), 0
    sample = _sample(folder, _claims_typos, seed=seed)
    for _, commit in zip(range(count), sample, strict=False):
        found = misdescribed_commits(Reviewer(commit.git), f"{commit.id}^", commit.id, models)
        if found:
            print(commit, *(f"    {one.warning}" for one in found), sep="\n")
        failed += bool(found)
    print(f"{failed} of {count} fail")


@main.command()
@_histories
@click.option("--count", default=15, show_default=True)
def speed(folder: Path, count: int) -> None:
    """Time `describe` against `check --staged`, each with an empty cache. Needs Linux."""
    with tempfile.TemporaryDirectory() as scratch:
        cache = Path(scratch, "cache")
        timings = []
        for _, commit in zip(range(count), _sample(folder, latest=0.1), strict=False):
            root = _staged(commit, Path(scratch, commit.id))
            # The first run loads whichever models this commit needs.
            timings.append([_seconds(root, cache, *one) for one in _TIMED])
        first, checks, describes = zip(*timings, strict=True)
        ratios = [ours / theirs for ours, theirs in zip(describes, checks, strict=True)]
        print(f"Medians: check {median(checks):.2f} s, describe {median(describes):.2f} s")
        print(f"Ratio: median {median(ratios):.2f}, highest {max(ratios):.2f}")
        print(f"Slowest first run, with a cold model process: {max(first):.1f} s")


_TIMED = (["describe"], ["check", "--staged", "--fail-on=never"], ["describe"])


def _sample(
    folder: Path, wanted: Callable[[str], bool] = bool, latest: float = 1, seed: int = 0
) -> Iterator[Commit]:
    commits: list[Commit] = []
    for name, root in histories(folder):
        git = Git(root)
        log = git.fields("log", "-z", "--min-parents=1", "--max-parents=1", "--format=%H%x00%B")
        found = [Commit(name, git, *fields) for fields in zip(log[::2], log[1::2], strict=True)]
        commits += (one for one in found[: round(latest * len(found))] if wanted(one.message))
    for commit in random.Random(seed).sample(commits, len(commits)):
        counts = commit.git.text("show", "--format=", "--shortstat", commit.id)
        if sum(map(int, re.findall(r"(\d+) (?:insertion|deletion)", counts))) <= _MOST_LINES:
            yield commit


def _claims_typos(message: str) -> bool:
    return bool(re.search(r"\btypos?\b", message.partition("\n")[0], re.I)) and claims_little(
        message
    )


def _invented(message: str, commit: Commit, changeset: Changeset) -> set[str]:
    """The change is git's changed lines and paths, the changed sentences, and the headings."""
    lines = commit.git.text("show", "--format=", "--unified=0", commit.id).split("\n")
    known = [line for line in lines if not line.startswith(("@@", "index ", "similarity "))]
    for file in changeset.report.files:
        known += (one.old_source + "\n" + one.new_source for one in file.revisions)
        sentences = (*file.before.sentences, *file.document.sentences)
        known += (one.wording.text for one in sentences if one.role is Role.HEADING)
    stated = set(_NAME_OR_NUMBER.findall(_FIRST_WORD.sub("", message)))
    return stated - set(re.findall(r"(?=(\d+|[A-Z]\w*))", "\n".join(known)))


def _staged(commit: Commit, root: Path) -> Path:
    commit.git.run("clone", "--quiet", "--shared", "--no-checkout", ".", str(root))
    Git(root).run("checkout", "--quiet", "--detach", commit.id)
    Git(root).run("reset", "--quiet", "--soft", "HEAD^")
    return root


def _seconds(root: Path, cache: Path, *arguments: str) -> float:
    for answers in cache.glob("revlsp/answers-*"):
        shutil.rmtree(answers)
    home = os.environ.get("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
    environment = os.environ | {"XDG_CACHE_HOME": str(cache), "HF_HOME": home}
    started = time.perf_counter()
    command = [sys.executable, "-m", "revlsp", *arguments]
    subprocess.run(command, cwd=root, env=environment, capture_output=True, check=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
