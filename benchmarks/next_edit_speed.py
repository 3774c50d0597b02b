"""The time for one suggestion, beside the time that E2E needs for the same sentence.

python -m benchmarks.next_edit_speed --data FOLDER
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from benchmarks.rewriters import Task, end_to_end
from revlsp.suggestions.predictions import LEAST_CONFIDENCE
from revlsp_models.datasets import rows
from revlsp_models.host import Host
from revlsp_models.next_edit.backbone import Voice
from revlsp_models.next_edit.model import NextEditModel, general_path
from revlsp_models.next_edit.splits import edits, from_rows

# Enough for E2E to learn to write out a whole sentence, which is all that its speed depends on.
_E2E_EXAMPLES = 300
_TIMED = 20


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
def main(data: Path) -> None:
    host = Host()
    model = NextEditModel.load(general_path(host), host).frozen()
    training, test = (edits(from_rows(rows(data, "tetra", part))) for part in ("train", "dev"))
    rewriter = end_to_end(model.backbone, [(edit, Voice()) for edit in training[:_E2E_EXAMPLES]])
    sentences = list(dict.fromkeys(edit.words for edit in test))
    found = model.predict(sentences, Voice())
    offered = [
        words
        for words, some in zip(sentences, found, strict=True)
        if some and some[0].confidence >= LEAST_CONFIDENCE
    ]
    print("| Sentences | revlsp, ms | E2E, ms | Ratio |\n" + "|---" * 4 + "|")
    for name, chosen in (("With a suggestion", offered[:_TIMED]), ("Any", sentences[:_TIMED])):
        times = [
            (
                _seconds(partial(model.predict, [words], Voice())),
                _seconds(partial(rewriter.write, [Task(words, Voice())])),
            )
            for words in chosen
        ]
        ours, theirs = (1000 * statistics.mean(column) for column in zip(*times, strict=True))
        print(f"| {name} ({len(chosen)}) | {ours:.0f} | {theirs:.0f} | {ours / theirs:.2f} |")


def _seconds(work: Callable[[], object]) -> float:
    """The processor time of a second run: the first compiles kernels for the sentence's length."""
    work()
    started = time.process_time()
    work()
    return time.process_time() - started


if __name__ == "__main__":
    main()
