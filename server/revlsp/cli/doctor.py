"""`revlsp doctor`: what revlsp would use, and why."""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

import click

from revlsp.cli.paths import by_repository
from revlsp.cli.progress import terminal_progress
from revlsp.errors import RevlspError
from revlsp.history.git import NoRepositoryError
from revlsp.inference.cache import AnswerCache
from revlsp.inference.client import ModelClient
from revlsp.inference.folders import log_file
from revlsp.inference.models import TASKS, Json, Models, Status, Unanswered
from revlsp.printable import printable
from revlsp.reports.wording import counted, since
from revlsp.review.reviewer import Reviewer
from revlsp.revisions.revision import Report


class _Line(NamedTuple):
    label: str
    text: str
    is_problem: bool = False


@click.command()
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option("--author", metavar="WHO", help="Look through the eyes of this name or address.")
@click.option("--fetch", is_flag=True, help="Download the models for English first.")
@click.option("--fetch-all", is_flag=True, help="Download the models for every language first.")
def doctor(file: Path | None, author: str | None, fetch: bool, fetch_all: bool) -> None:
    """Show the device, the models, who I am, and FILE's baselines."""
    client = ModelClient()
    status = client.status()
    if fetch or fetch_all:
        with terminal_progress() as progress:
            client.fetch(TASKS, progress, on_demand=fetch_all)
    sections = (_installation(status), _models(client), _repository(file, author, client))
    is_well = True
    for label, text, is_problem in (line for section in sections for line in section):
        warning = click.style("PROBLEM: ", fg="red", bold=True) if is_problem else ""
        click.echo(f"{label:<12}{warning}{printable(text)}")
        is_well &= not is_problem
    raise SystemExit(0 if is_well else 2)


def _installation(status: Status) -> Iterator[_Line]:
    python = f"Python {platform.python_version()}, torch {version('torch')}"
    yield _Line("Version", f"revlsp {version('revlsp')} ({python}, {platform.system()})")
    yield _Line("Cache", AnswerCache().describe())
    yield _Line("Log", str(log_file()))
    running = f"{status.state}, id {status.pid}" if status.pid else status.state
    answered = sum(count for task, count in (status.answered or {}).items() if task in TASKS)
    yield _Line("Process", f"{running}, {counted(answered, 'answer')}" if answered else running)


def _models(client: ModelClient) -> Iterator[_Line]:
    answers = dict(zip(TASKS, client.inventory(), strict=True))
    found = {task: one for task, one in answers.items() if not isinstance(one, Unanswered)}
    for device in {answer["device"] for answer in found.values()}:
        yield _Line("Device", device)
    for task, answer in found.items():
        yield from (_Line("Model", f"{task}: {_model(model)}") for model in answer["models"])
    for failure in dict.fromkeys(one for one in answers.values() if isinstance(one, Unanswered)):
        yield _Line("Model", failure.reason, is_problem=True)


def _model(model: Json) -> str:
    flag = "--fetch-all" if model["on_demand"] else "--fetch"
    state = "ready" if model["folder"] else f"downloaded at first use, or by `revlsp doctor {flag}`"
    return f"{model['name']} at {model['commit'][:7]}, {state}"


def _repository(file: Path | None, author: str | None, client: ModelClient) -> Iterator[_Line]:
    try:
        [(git, paths)] = by_repository([file] if file else []).items()
        yield _Line("Repository", str(git.root))
        reviewer = Reviewer(git, author)
        me = reviewer.me
        yield _Line("Me", f"{me.name} <{me.address}>" if me else "unknown: set git's user.name")
        for path in paths:
            yield from _baselines(reviewer, path, client.cached_only())
    except RevlspError as error:
        is_optional = file is None and isinstance(error, NoRepositoryError)
        yield _Line("Repository", str(error), is_problem=not is_optional)


def _baselines(reviewer: Reviewer, path: str, cached: Models) -> Iterator[_Line]:
    yield _Line("File", path)
    yield _view("Outgoing", reviewer.outgoing([path], cached))
    yield _view("Incoming", reviewer.incoming([path], cached))


def _view(label: str, report: Report) -> _Line:
    if report.skipped:
        return _Line(label, report.skipped[0].reason, is_problem=True)
    if not report.files:
        return _Line(label, "not checked: it is excluded in the settings, or is not prose")
    [file] = report.files
    notice = f"; {file.notice}" if file.notice else ""
    return _Line(
        label, f"{counted(len(file.revisions), 'revision')} {since(file.baseline)}{notice}"
    )
