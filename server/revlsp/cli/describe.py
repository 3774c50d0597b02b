"""`revlsp describe`: a commit message."""

from pathlib import Path

import click

from revlsp.cli.output import unchecked
from revlsp.cli.progress import terminal_progress
from revlsp.inference.client import ModelClient
from revlsp.messages.changeset import Changeset
from revlsp.messages.message import write_messages
from revlsp.review.reviewer import Reviewer


@click.command()
@click.option("--base", metavar="REV", help="Describe everything since REV branched off.")
@click.option("--head", metavar="REV", help="Describe this commit, or all from --base up to it.")
def describe(base: str | None, head: str | None) -> None:
    """Print a commit message for the staged changes. With no prose among them, print nothing."""
    if "" in (base, head):
        raise click.UsageError("--base and --head cannot be empty.")
    with terminal_progress() as progress:
        models = ModelClient().session(progress=progress)
        reviewer = Reviewer.open(Path.cwd())
        if head:
            changeset = Changeset.committed(reviewer, models, base, head)
        else:
            changeset = Changeset.staged(reviewer, models, base)
        messages = write_messages(changeset, models)
    for problem in unchecked(changeset.report):
        click.echo(f"Warning: {problem}", err=True)
    if messages:
        click.echo(str(messages[0]).encode())
    else:
        click.echo("No prose changed." if base or head else "No prose is staged.", err=True)
