"""ROUGE-L of the description of one edit against its author's comment.

python -m benchmarks.descriptions --data FOLDER --mined FOLDER
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import click

from benchmarks.classify import classify
from revlsp.inference.client import ModelClient
from revlsp.messages.changes import written
from revlsp.messages.description import composed_line, generated_lines
from revlsp.messages.edit import Edit
from revlsp.prose.formats import parse_fragment
from revlsp.prose.language import pair_language
from revlsp.revisions.revision import Intent
from revlsp.revisions.verdict import RevisionType
from revlsp_models import corpus
from revlsp_models.datasets import Row
from revlsp_models.description.examples import history_edits, wikiins_rows
from revlsp_models.description.rouge import rouge_l
from revlsp_models.description.targets import plainest_line


@click.command(help=__doc__)
@click.option("--data", type=Path, required=True, help="The folder of revision data.")
@click.option("--mined", type=Path, required=True, help="What `revlsp_models.corpus` wrote.")
def main(data: Path, mined: Path) -> None:
    commits = [one for name in corpus.names(mined) for one in history_edits(mined, name, "dev")]
    print("| Data | Rows | Template | Composed | Rule | `revlsp classify` | Generated |")
    print("|---" * 7 + "|")
    _report("wikiins dev", wikiins_rows(data, "dev"))
    _report("Commits of one edit", [_row(edit, comment) for edit, comment in commits])


def _report(name: str, rows: Sequence[Row]) -> None:
    answers = classify(rows, "--describe")
    edits = list(map(_edit, answers))
    ways = (
        map(_template, edits),
        map(composed_line, edits),
        map(plainest_line, edits),
        (answer["description"] for answer in answers),
    )
    comments = [str(row["comment"]) for row in rows]
    scores = " | ".join(f"{100 * fmean(map(rouge_l, lines, comments)):.1f}" for lines in ways)
    share = fmean(map(bool, generated_lines(edits, ModelClient().session())))
    print(f"| {name} | {len(rows)} | {scores} | {share:.0%} |")


def _template(edit: Edit) -> str:
    old = " ".join(written(change.removed) for change in edit.changes).strip()
    new = " ".join(written(change.added) for change in edit.changes).strip()
    return f"changed {old} to {new}" if old and new else f"added {new}" if new else f"removed {old}"


def _row(edit: Edit, comment: str) -> Row:
    old, new = (" ".join(one.wording.source for one in side) for side in (edit.old, edit.new))
    return {"old": old, "new": new, "comment": comment}


def _edit(answer: Row) -> Edit:
    old, new = parse_fragment(answer["old"]), parse_fragment(answer["new"])
    intent = answer["intent"] and Intent(answer["intent"])
    return Edit(old, new, RevisionType(answer["type"]), intent, pair_language(old, new))


if __name__ == "__main__":
    main()
