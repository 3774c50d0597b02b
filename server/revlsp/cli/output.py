"""How `check` and `diff` print a report and end."""

import os
import re
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple, NoReturn, TypeVar

import click

from revlsp.printable import printable
from revlsp.revisions.revision import Report
from revlsp.revisions.verdict import RevisionType

_Command = TypeVar("_Command", bound=Callable[..., None])

_FAILING = {"macro": {RevisionType.MACRO}, "micro": {RevisionType.MACRO, RevisionType.MICRO}}
_MOST_NAMES = 5
_WORKFLOW_COMMAND = re.compile(r"^(\s*:)(?=:)|(##)(?=\[)", re.MULTILINE)


class Outcome(NamedTuple):
    output: str
    is_text: bool
    """Whether it is for a terminal. The other formats are UTF-8 whatever the locale."""
    problems: list[str]
    status: int
    """2 if anything went unchecked, 1 for findings, and otherwise 0."""

    def exit(self) -> NoReturn:
        output = _for_log(self.output) if self.is_text else self.output.encode(errors="replace")
        click.echo(output, nl=False)
        for problem in self.problems:
            click.echo(_for_log(f"Error: {problem}"), err=True)
        raise SystemExit(self.status)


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


def conclude(report: Report, format_name: str, min_type: str | None, fail_on: str) -> Outcome:
    # The page has a filter of its own, which needs the minor revisions to show.
    least = RevisionType(min_type or ("formal" if format_name == "html" else "micro"))
    render = import_module(f"revlsp.reports.{format_name}").render
    is_text = format_name == "text"
    output = render(report, least) if is_text else render(report.reaching(least))
    types = {revision.verdict.type for file in report.files for revision in file.revisions}
    found = bool(report.misdescribed) or not types.isdisjoint(_FAILING.get(fail_on, ()))
    problems = unchecked(report)
    return Outcome(output, is_text, problems, 2 if problems else int(found))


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
    shown, more = ", ".join(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return f"{shown} and {more} more" if more > 0 else shown


def _for_log(text: str) -> str:
    """GitHub's runner obeys commands in whatever a job prints, a quoted sentence included."""
    if not os.environ.get("GITHUB_ACTIONS"):
        return text
    return _WORKFLOW_COMMAND.sub(r"\1\2 ", click.unstyle(text))
