"""`revlsp diff`: the revisions between two files."""

from pathlib import Path

import click

from revlsp.cli.output import conclude, report_options
from revlsp.cli.progress import terminal_progress
from revlsp.errors import UnreadableError
from revlsp.inference.client import ModelClient
from revlsp.prose.formats import decode, is_prose, parse
from revlsp.review.files import compare_documents
from revlsp.revisions.revision import Report, Skipped
from revlsp.settings import Settings

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("old", type=_FILE)
@click.argument("new", type=_FILE)
@report_options
def diff(old: Path, new: Path, format_name: str, min_type: str | None, fail_on: str) -> None:
    """Show the revisions between two files, without git."""
    settings, report, documents = Settings.load(Path.cwd()), Report(), []
    for file, other in ((old, new), (new, old)):
        # A backup or a pipe has no telling name, and is then read like the other file.
        name = file.name if is_prose(file.name) else other.name
        try:
            documents.append(parse(decode(file.read_bytes()), name, settings))
        except (OSError, UnreadableError) as error:
            report.skipped.append(Skipped(file.as_posix(), str(error)))
    if not report.skipped:
        before, after = documents
        with terminal_progress() as progress:
            models = ModelClient().session(progress=progress)
            reason = f"compared with {old}"
            report.files.append(compare_documents(before, after, new.as_posix(), reason, models))
    conclude(report, format_name, min_type, fail_on).exit()
