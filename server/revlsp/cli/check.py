"""`revlsp check`: the revisions in a repository."""

from collections.abc import Iterator
from pathlib import Path

import click

from revlsp.cli.output import finish, report_options
from revlsp.cli.paths import by_repository
from revlsp.cli.progress import terminal_progress
from revlsp.history.ci import ci_base, in_ci
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Models
from revlsp.reports.wording import who
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Complaint, Report


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path, readable=False))
@click.option("--incoming", is_flag=True, help="Show what others changed that I have not read.")
@click.option("--base", metavar="REV", help="Show everyone's revisions since REV branched off.")
@click.option("--head", metavar="REV", help="Check this commit in place of the working tree.")
@click.option("--staged", is_flag=True, help="Check what is staged, against HEAD or --base.")
@click.option("--author", metavar="WHO", help="Look through the eyes of this name or address.")
@report_options
def check(
    paths: tuple[Path, ...],
    incoming: bool,
    base: str | None,
    head: str | None,
    staged: bool,
    author: str | None,
    format_name: str,
    min_type: str | None,
    fail_on: str,
) -> None:
    """Show what I changed in meaning since a co-author last worked on each file."""
    if incoming and (base or staged):
        raise click.UsageError("--incoming finds its own baseline: leave out --base and --staged.")
    if staged and head:
        raise click.UsageError("--staged and --head each name the newer version: give one.")
    if "" in (base, head, author):
        raise click.UsageError("--base, --head and --author cannot be empty.")
    client, report = ModelClient(), Report()
    with terminal_progress() as progress:
        models = client.session(progress=progress)
        for git, inside in by_repository(paths).items():
            reviewer = Reviewer(git, author)
            start = ci_base(git) if in_ci() and not (base or author or staged) else base
            if fail_on == "misdescribed" and not start:
                raise click.UsageError("--fail-on misdescribed reads commits: give --base REV.")
            if start or staged:
                report += reviewer.since(start, inside, models, head=head, staged=staged)
            elif incoming:
                report += reviewer.incoming(inside, models, head=head)
            else:
                report += reviewer.outgoing(inside, models, head=head)
                # What the model has not seen may matter, so it counts as waiting.
                if not head and (path := reviewer.first_waiting(inside, client.cached_only())):
                    report.notes.append(
                        f"Incoming changes wait, first in {path}. "
                        "See them with `revlsp check --incoming`."
                    )
            if start and fail_on == "misdescribed":
                report.misdescribed += _misdescribed(reviewer, start, head, models)
    finish(report, format_name, min_type, fail_on)


def _misdescribed(
    reviewer: Reviewer, base: str, head: str | None, models: Models
) -> Iterator[Complaint]:
    from revlsp.messages.misdescribed import misdescribed_commits  # Few checks need it.

    for one in misdescribed_commits(reviewer, base, head, models):
        commit = f'The commit "{one.credit.subject}" ({who(one.credit)})'
        change = f"it changes the meaning ({one.revision.verdict.reason})"
        yield Complaint(one.path, one.revision.line, f"{commit} is misdescribed: {change}.")
