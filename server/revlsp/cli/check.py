"""`revlsp check`: the revisions in a repository."""

import os
from pathlib import Path

import click

from revlsp.cli.output import Outcome, conclude, report_options
from revlsp.cli.paths import by_repository
from revlsp.cli.repeat import remembered
from revlsp.history.ci import in_ci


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
    targets = by_repository(paths)
    # A terminal opens paths from the current folder, and other readers from the repository's root.
    folder = Path(os.path.commonpath([git.root for git in targets]))
    if format_name == "text" and Path.cwd().is_relative_to(folder):
        folder = Path.cwd()

    def review() -> Outcome:
        # Importing the engine takes longer than all of a repeated check.
        from revlsp.cli.request import Request

        request = Request(incoming, base, head, staged, author, fail_on == "misdescribed")
        return conclude(request.review(targets, folder), format_name, min_type, fail_on)

    revisions = [revision for revision in (base, head) if revision]
    options = folder, sorted(click.get_current_context().params.items())
    # A CI job runs once, and takes its base from the environment.
    outcome = review() if in_ci() else remembered(targets, revisions, options, review)
    outcome.exit()
