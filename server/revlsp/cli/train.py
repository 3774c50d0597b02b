"""`revlsp train`: learn my way of editing from this repository."""

import sys
from pathlib import Path

import click

from revlsp.history.git import Git
from revlsp.printable import printable
from revlsp.suggestions.training import BASES, DEFAULT_MINUTES, Training


@click.command()
@click.option(
    "--minutes", default=DEFAULT_MINUTES, show_default=True, help="About how long it may take."
)
@click.option(
    "--base",
    type=click.Choice(BASES),
    default=BASES[0],
    show_default=True,
    help="The pretrained model. t5-base starts from nothing, and wants a GPU.",
)
def train(minutes: float, base: str) -> None:
    """Train a next-edit model on my commits, and keep it if it beats the general one."""
    training = Training(Git.discover(Path.cwd()).root, minutes, base)
    outcome = _with_bar(training) if sys.stderr.isatty() else _with_log(training)
    if outcome:
        click.echo(printable(outcome))


def _with_bar(training: Training) -> str:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        return training.follow(
            lambda stage, done: bar.update(task, description=stage, completed=done)
        )


def _with_log(training: Training) -> str:
    stages: set[str] = set()

    def announce(stage: str, done: float) -> None:
        if stage not in stages:
            stages.add(stage)
            click.echo(f"{stage} ({done:.0%})", err=True)

    return training.follow(announce)
