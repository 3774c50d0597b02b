"""How `check` and `diff` print a report and end."""

from collections.abc import Callable
from importlib import import_module
from typing import NoReturn, TypeVar

import click

from revlsp.printable import printable
from revlsp.reports import text
from revlsp.revisions.revision import Report
from revlsp.revisions.verdict import RevisionType

_Command = TypeVar("_Command", bound=Callable[..., None])


def report_options(command: _Command) -> _Command:
    formats = click.option(
        "--format",
        "format_name",
        type=click.Choice(["text", "json", "sarif", "github", "markdown", "html"]),
        default="text",
        show_default=True,
    )
    least = click.option(
        "--min-type",
        type=click.Choice([one.value for one in RevisionType]),
        help="The least significant type to show.  [default: micro]",
    )
    failure = click.option(
        "--fail-on",
        type=click.Choice(["macro", "micro", "misdescribed", "never"]),
        default="macro",
        show_default=True,
        help="What gives exit status 1.",
    )
    return formats(least(failure(command)))


def finish(report: Report, format_name: str, min_type: str | None, fail_on: str) -> NoReturn:
    """Exit with 2 if anything went unchecked, with 1 for findings, and otherwise with 0."""
    # The page has a filter of its own, which needs the minor revisions to show.
    least = RevisionType(min_type or ("formal" if format_name == "html" else "micro"))
    if format_name == "text":
        click.echo(text.render(report, least), nl=False)
    else:
        rendered = import_module(f"revlsp.reports.{format_name}").render(report.reaching(least))
        click.echo(rendered.encode(errors="replace"), nl=False)

    problems = unchecked(report)
    for problem in problems:
        click.echo(f"Error: {problem}", err=True)
    types = {revision.verdict.type for file in report.files for revision in file.revisions}
    failing = {"macro": {RevisionType.MACRO}, "micro": {RevisionType.MACRO, RevisionType.MICRO}}
    found = bool(report.misdescribed) or not types.isdisjoint(failing.get(fail_on, ()))
    raise SystemExit(2 if problems else int(found))


def unchecked(report: Report) -> list[str]:
    """Name each cause once, however many files or sentences it hit."""
    paths: dict[str, list[str]] = {}
    for skipped in report.skipped:
        paths.setdefault(skipped.reason, []).append(skipped.path)
    problems = [f"Skipped {_some(names)}: {reason}" for reason, names in paths.items()]
    verdicts = (revision.verdict for file in report.files for revision in file.revisions)
    problems += dict.fromkeys(verdict.reason for verdict in verdicts if verdict.type is None)
    return list(map(printable, problems))


def _some(names: list[str]) -> str:
    return (
        ", ".join(names) if len(names) <= 5 else f"{', '.join(names[:3])} and {len(names) - 3} more"
    )
