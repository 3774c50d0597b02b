"""`revlsp hook`: the git hook that drafts commit messages."""

import threading
from pathlib import Path

import click

from revlsp.cli.progress import terminal_progress
from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.messages import hook as git_hook

_PATIENCE_SECONDS = 15
_SILENCE_SECONDS = 1


@click.group()
def hook() -> None:
    """Have `git commit` open with a drafted message."""


@hook.command()
def install() -> None:
    """Install the prepare-commit-msg hook, and fetch its models."""
    path = git_hook.install(Git.discover(Path.cwd()))
    click.echo(
        f"Installed {path}. `git commit` now opens with a drafted message.\n"
        "Closing the editor commits that draft. To abort, delete the message and save, "
        "or quit with an error (:cq in Vim)."
    )
    try:
        with terminal_progress() as progress:
            ModelClient().fetch(("entailment", "description"), progress)
    except RevlspError as error:
        raise RevlspError(
            f"{error}\nThe hook never downloads, so it will name only the changed words until "
            "you run `revlsp hook install` again."
        ) from error


@hook.command()
def uninstall() -> None:
    """Remove the hook."""
    path = git_hook.uninstall(Git.discover(Path.cwd()))
    click.echo(f"Removed {path}." if path else "The hook is not installed.")


@hook.command()
@click.argument("file", type=Path)
@click.argument("source", default="", envvar="PRE_COMMIT_COMMIT_MSG_SOURCE")
@click.argument("commit", default="", expose_value=False)
def run(file: Path, source: str) -> None:
    """Draft the message in FILE. For hook managers: it takes git's arguments, and never fails."""
    if source not in git_hook.BLANK_SOURCES:
        return
    waiting = f"revlsp: drafting the message; waiting up to {_PATIENCE_SECONDS} s for the model"
    notice = threading.Timer(_SILENCE_SECONDS, lambda: click.echo(waiting, err=True))
    notice.start()
    try:
        models = ModelClient().session(download=False, timeout=_PATIENCE_SECONDS)
        git_hook.prefill(file, Git.discover(Path.cwd()), models)
    except Exception as error:  # No draft is worth a failed commit.
        click.echo(f"revlsp: no message drafted: {error}", err=True)
    finally:
        notice.cancel()
