"""Review real commits in all three ways, and count crashes, skips and wrong credits.

python -m benchmarks.replay --histories FOLDER
"""

import random
import statistics
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from revlsp.history.git import Git
from revlsp.history.people import Identity
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Models
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Report
from revlsp_models.datasets import histories

_FILES_PER_VIEW = 2
_COUNTED = ("revisions", "crashes", "skips", "wrong credits", "no credit", "of those not formal")


@click.command(help=__doc__)
@click.option("--histories", "folder", type=click.Path(exists=True, path_type=Path), required=True)
@click.option("--only", multiple=True, help="A history's name; all by default.")
@click.option("--commits", default=200, show_default=True, help="Drawn at random from each.")
@click.option("--model/--no-model", default=True, help="Without it, some pairs stay unjudged.")
def main(folder: Path, only: Sequence[str], commits: int, model: bool) -> None:
    client = ModelClient()
    models = client.session() if model else client.cached_only()
    click.echo(", ".join(["history", "commits", *_COUNTED, "median s", "slowest s"]))
    for name, root in histories(folder, only or None):
        git = Git(root)
        candidates = git.text("rev-list", "--min-parents=1", "HEAD").split()
        chosen = random.Random(13).sample(candidates, min(commits, len(candidates)))
        counts: Counter[str] = Counter()
        seconds = []
        for commit in sorted(chosen, key=candidates.index):
            started = time.perf_counter()
            try:
                counts += replay(git, commit, models)
            except Exception:
                counts["crashes"] += 1
                click.echo(f"{name} {commit}: {traceback.format_exc()}", err=True)
            seconds.append(time.perf_counter() - started)
        figures = [counts[key] for key in _COUNTED]
        times = f"{statistics.median(seconds):.2f}, {max(seconds):.1f}"
        click.echo(", ".join(map(str, [name, len(chosen), *figures, times])))


def replay(git: Git, commit: str, models: Models) -> Counter[str]:
    """Review the commit, and then both views of its first files as its author saw them."""
    author = git.text("log", "-1", "--format=%an <%ae>", commit)
    reviewer = Reviewer(git, author)
    own = reviewer.since(f"{commit}^", (), models, head=commit)
    paths = [file.path for file in own.files if not file.is_deleted][:_FILES_PER_VIEW]
    outgoing = reviewer.outgoing(paths, models, head=commit) if paths else Report()
    incoming = reviewer.incoming(paths, models, head=commit) if paths else Report()

    everything = own + outgoing + incoming
    for skipped in everything.skipped:
        click.echo(f"{commit[:10]} skipped {skipped.path}: {skipped.reason}", err=True)
    wrong = _credits(git, outgoing, author).count(False)
    wrong += _credits(git, incoming, author).count(True)
    if wrong:
        click.echo(f"{commit[:10]} has {wrong} wrong credits", err=True)
    uncredited = [one for file in own.files for one in file.revisions if not one.credit.commit]
    return Counter(
        {
            "revisions": sum(len(file.revisions) for file in everything.files),
            "skips": len(everything.skipped),
            "wrong credits": wrong,
            "no credit": len(uncredited),
            "of those not formal": sum(one.verdict.type != "formal" for one in uncredited),
        }
    )


def _credits(git: Git, report: Report, author: str) -> list[bool]:
    """Say for each revision whether git names `author` in the commit that it is credited to."""
    name = Identity.parse(author).name
    commits = [one.credit.commit or "" for file in report.files for one in file.revisions]
    names = "--format=%an%n%(trailers:key=Co-authored-by)"
    theirs = {one: name in git.text("log", "-1", names, one) for one in set(commits)}
    return [theirs[one] for one in commits]


if __name__ == "__main__":
    main()
