"""`revlsp read`: set and clear read marks."""

from pathlib import Path

import click

from revlsp.cli.output import unchecked
from revlsp.cli.paths import by_repository
from revlsp.cli.progress import terminal_progress
from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.reports.wording import counted
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Report, Revision
from revlsp.revisions.verdict import RevisionType


@click.command()
@click.argument("places", nargs=-1, metavar="[PATH[:LINE]]...")
@click.option("--minor", is_flag=True, help="Leave the micro and macro revisions unread.")
@click.option("--clear", is_flag=True, help="Remove the marks, so that all is unread again.")
@click.option("--author", metavar="WHO", help="Act as this name or address.")
def read(places: tuple[str, ...], minor: bool, clear: bool, author: str | None) -> None:
    """Mark incoming revisions as read: all, a file's, or those on one line."""
    located = [_split(place) for place in places]
    if clear and (minor or any(line for _, line in located)):
        raise click.UsageError("--clear takes whole files, and no --minor.")
    if clear:
        for git, paths in by_repository([path for path, _ in located]).items():
            Reviewer(git, author).clear_marks(paths)
        click.echo("Cleared the read marks.")
        return
    client = ModelClient()
    with terminal_progress() as progress:
        models = client.session(progress=progress) if minor else client.cached_only()
        for path, line in located or [(Git.discover(Path.cwd()).root, None)]:
            [(git, paths)] = by_repository([path]).items()
            reviewer = Reviewer(git, author)
            if line is None and not minor:
                report = reviewer.mark_files_read(paths)
                marked = counted(len(report.files), "file")
            else:
                report = reviewer.incoming(paths, models)
                revisions = _chosen(report, line, minor)
                reviewer.mark_read(revisions)
                marked = counted(len(revisions), "revision")
            click.echo(f"Marked {marked} as read.")
            if problems := unchecked(report if minor else Report(skipped=report.skipped)):
                raise RevlspError(" ".join(problems))


def _chosen(report: Report, line: int | None, minor: bool) -> list[Revision]:
    revisions = [one for file in report.files for one in file.revisions]
    if line is not None:
        revisions = [one for one in revisions if one.line <= line <= one.end_line]
        if not revisions and not report.skipped:
            raise RevlspError(
                f"No unread revision is on line {line}. See `revlsp check --incoming`."
            )
    return [one for one in revisions if not (minor and one.verdict.reaches(RevisionType.MICRO))]


def _split(place: str) -> tuple[Path, int | None]:
    path, _, line = place.rpartition(":")
    if path and line.isdecimal() and not Path(place).exists():
        return Path(path), int(line)
    return Path(place), None
