"""`revlsp suggest`: the edits that I would make next."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from revlsp.cli.paths import by_repository
from revlsp.cli.progress import terminal_progress
from revlsp.errors import RevlspError, UnreadableError
from revlsp.history.git import NoRepositoryError
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Json
from revlsp.printable import printable
from revlsp.prose.document import Document
from revlsp.prose.formats import decode, is_prose, parse
from revlsp.prose.lines import LineIndex
from revlsp.settings import Settings
from revlsp.suggestions.predictions import Style, suggest_predictions
from revlsp.suggestions.suggestion import Suggestion, selected
from revlsp.suggestions.writer import Writer

_STUDY_SECONDS = 10


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
)
@click.option(
    "--min-confidence",
    "least",
    type=click.FloatRange(0, 1),
    help="0 lists the best candidate of every sentence.  [default: as in the editor]",
)
@click.option("--dismiss", metavar="ID", multiple=True, help="Never offer this suggestion again.")
@click.option("--clear-dismissed", is_flag=True, help="Offer all dismissed suggestions again.")
def suggest(
    file: Path, format_name: str, least: float | None, dismiss: Sequence[str], clear_dismissed: bool
) -> None:
    """Suggest edits to FILE: repeats of my own changes, and the next-edit model's."""
    writer, path = _writer_of(file)
    document = _read(file, path, writer)
    if (dismiss or clear_dismissed) and not writer:
        raise RevlspError(f"{file} is in no git repository, where dismissals could be kept.")
    if writer and clear_dismissed:
        writer.forget_dismissals()
    found, failure = _find(document, path, writer, least)
    if unknown := set(dismiss).difference(one.id for one in found):
        raise RevlspError(f"{file} has no suggestion {min(unknown)}. `revlsp suggest` lists ids.")
    if writer and dismiss:
        writer.dismiss(dismiss)
    suggestions = selected(found, writer.dismissed() if writer else ())
    lines = LineIndex(document.source)
    if format_name == "json":
        listed = [_as_json(one, document, lines) for one in suggestions]
        click.echo(json.dumps({"version": 1, "suggestions": listed}, indent=2))
    elif suggestions or not failure:
        click.echo("\n".join(_as_text(one, file, lines) for one in suggestions) or _none(document))
    if failure:
        raise failure


def _writer_of(file: Path) -> tuple[Writer | None, str]:
    try:
        [(git, [path])] = by_repository([file]).items()
    except NoRepositoryError:
        return None, file.name
    return Writer(git, Settings.load(git.root)), path


def _read(file: Path, path: str, writer: Writer | None) -> Document:
    settings = writer.settings if writer else Settings.load(Path.cwd())
    if not (is_prose(path) or path.lower().endswith(".txt") or settings.includes(path)):
        raise RevlspError(f"{file} is not a prose file. The setting `include` can make it one.")
    try:
        if writer:
            return writer.document(path, file.read_bytes())
        return parse(decode(file.read_bytes()), path, settings)
    except (OSError, UnreadableError) as error:
        raise RevlspError(f"Cannot read {file}: {error}") from error


def _find(
    document: Document, path: str, writer: Writer | None, least: float | None
) -> tuple[list[Suggestion], RevlspError | None]:
    """Repeats need no next-edit model, so they are listed even where it fails."""
    found = []
    with terminal_progress() as progress:
        models = ModelClient().session(progress=progress)
        if writer:
            writer.study(_STUDY_SECONDS)
            found += writer.repeats(path, document, models, least)
        style = writer.style() if writer else Style()
        try:
            found += suggest_predictions(document, document.sentences, style, models, least)
        except RevlspError as error:
            return found, error
    return found, None


def _as_json(suggestion: Suggestion, document: Document, lines: LineIndex) -> Json:
    start, end, text = suggestion.replacement
    return {
        "start": start,
        "end": end,
        "replacement": text,
        "source": suggestion.source,
        "confidence": round(suggestion.confidence, 4),
        "old": document.source[start:end],
        "line": lines.line(start) + 1,
        "title": suggestion.title,
        "reason": suggestion.reason,
        "id": suggestion.id,
    }


def _as_text(suggestion: Suggestion, file: Path, lines: LineIndex) -> str:
    line, column = lines.position(suggestion.replacement.start, "utf-32")
    said = f"{suggestion.title}: {suggestion.reason}"
    return printable(f"{file}:{line + 1}:{column + 1}: {said} [{suggestion.id}]")


def _none(document: Document) -> str:
    if document.language == "en":
        return "No suggestions."
    return "No repeats. The next-edit model reads English only."
