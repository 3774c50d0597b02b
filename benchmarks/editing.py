"""Edit a long chapter sentence by sentence: pairs sent, time to diagnostics, and memory.

python -m benchmarks.editing --histories FOLDER
"""

import asyncio
import json
import os
import random
import re
import signal
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.baseline import PlainTransformers
from benchmarks.lsp_client import Editor, become_busiest_author, check, started, working_copy
from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.lsp.buffer import Edit
from revlsp.prose.document import Role
from revlsp.prose.formats import parse

_FILE = "reals.tex"
_CHECKS = 7
_LONG_WORD = re.compile(r"(?<= )[a-z]{6,}(?= )")
_REPLACEMENTS = ("ordinary", "familiar", "separate", "relevant")


class Measurement(NamedTuple):
    pairs: int
    seconds: float
    baseline_seconds: float
    megabytes: float


@click.command(help=__doc__)
@click.option("--histories", "folder", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--edits", default=40, show_default=True)
def main(folder: Path, edits: int) -> None:
    baseline, chance = PlainTransformers(), random.Random(13)

    def session(name: str, *, suggestions: bool) -> None:
        git.run("checkout", "--", _FILE)
        measured = asyncio.run(edit_chapter(git.root / _FILE, edits, suggestions, baseline, chance))
        click.echo(f"{name}: {summary(measured)}")

    with working_copy(folder, "hott-book") as git:
        git.run("config", "user.name", "Newcomer")
        session("A newcomer", suggestions=False)
        become_busiest_author(git, _FILE)
        session("The busiest author", suggestions=False)
        session("The same, with suggestions", suggestions=True)
        repeat_check(git)


async def edit_chapter(
    file: Path, edits: int, suggestions: bool, baseline: PlainTransformers, chance: random.Random
) -> list[Measurement]:
    async with started(suggestions=suggestions) as editor:
        editor.open(file)
        await editor.reviewed(file)
        await measure(editor, file, baseline, chance)  # This one may load the model.
        measured = [await measure(editor, file, baseline, chance) for _ in range(edits)]
        editor.save_all()
    return measured


def summary(measured: list[Measurement]) -> str:
    ours = statistics.median(one.seconds for one in measured)
    plain = statistics.median(one.baseline_seconds for one in measured)
    return (
        f"edit to diagnostics {_ratio(ours, plain, 'plain transformers')}; "
        f"edits by pairs sent {dict(Counter(one.pairs for one in measured))}; "
        f"server at most {max(one.megabytes for one in measured):.0f} MB"
    )


async def measure(
    editor: Editor, file: Path, baseline: PlainTransformers, chance: random.Random
) -> Measurement:
    """Replace a word in a random sentence. The baseline runs next, under the same load."""
    sentences = parse(editor.buffers[file].text, _FILE).sentences
    editable = [
        (sentence, word)
        for sentence in sentences
        if sentence.role is Role.BODY
        and (word := _LONG_WORD.search(sentence.wording.source))
        and f" {word[0]} " in sentence.wording.text
    ]
    sentence, word = chance.choice(editable)
    replacement, before = chance.choice(_REPLACEMENTS), _pairs_answered()
    began = time.perf_counter()
    editor.edit(file, Edit(sentence.start + word.start(), sentence.start + word.end(), replacement))
    await editor.reviewed(file)
    seconds = time.perf_counter() - began
    old = sentence.wording.text
    plain = _seconds(lambda: baseline(old, old.replace(word[0], replacement, 1)))
    return Measurement(_pairs_answered() - before, seconds, plain, editor.megabytes)


def repeat_check(git: Git) -> None:
    """Time `check` with every answer cached and the model process gone."""
    client = ModelClient()
    check(git, _FILE)
    if pid := client.status().pid:
        os.kill(pid, signal.SIGTERM)
    while client.status().pid:
        time.sleep(0.1)
    older, file = git.root.with_name(_FILE), git.root / _FILE
    baseline = json.loads(check(git, "--format=json", _FILE))["files"][0]["baseline"]["commit"]
    older.write_bytes(git.run("show", f"{baseline}:{_FILE}"))
    latexdiff = partial(subprocess.run, ["latexdiff", older, file], capture_output=True, check=True)
    for name, change in (("Repeated check", ""), ("After a comment is added", "%\n")):
        rounds = []
        for _ in range(_CHECKS):
            file.write_bytes(file.read_bytes() + change.encode())
            rounds.append((_seconds(lambda: check(git, _FILE)), _seconds(latexdiff)))
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        click.echo(f"{name}: {_ratio(ours, theirs, 'latexdiff')}; model {client.status().state}")


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _pairs_answered() -> int:
    return (ModelClient().status().answered or {}).get("entailment", 0)


def _ratio(ours: float, theirs: float, name: str) -> str:
    return f"{1000 * ours:.0f} ms, {ours / theirs:.2f} of {name} ({1000 * theirs:.0f} ms)"


if __name__ == "__main__":
    main()
