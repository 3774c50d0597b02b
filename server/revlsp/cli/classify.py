"""`revlsp classify`: verdicts on pairs of texts, for scripts and evaluation."""

import json
from typing import BinaryIO

import click

from revlsp.cli.progress import terminal_progress
from revlsp.errors import UnreadableError
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Json, Models
from revlsp.prose.formats import decode, parse_fragment
from revlsp.revisions.intent import intents
from revlsp.revisions.judge import judge
from revlsp.revisions.verdict import Pair

_FORM = 'Write each line as {"old": "…", "new": "…"}.'


@click.command()
@click.argument("pairs", type=click.File("rb"))
@click.option("--describe", is_flag=True, help="Add a one-line description of each edit.")
def classify(pairs: BinaryIO, describe: bool) -> None:
    """Judge each {"old", "new"} line of PAIRS, a JSON Lines file or - for standard input.

    Each line is echoed with `type`, `reason`, `confidence` and `intent`. One that cannot be read or
    judged gets the type null and a reason, and the exit status is then 2.
    """
    # Not splitlines: a JSON string may hold U+2028 as it is.
    lines = enumerate(decode(pairs.read()).split("\n"), 1)
    rows = {number: _read_row(line) for number, line in lines if line.strip()}
    readable = {}
    for number, row in rows.items():
        try:
            readable[number] = _pair(row)
        except UnreadableError as error:
            row |= {"type": None, "reason": str(error), "confidence": None, "intent": None}
            row |= {"description": None} if describe else {}
    with terminal_progress() as progress:
        models = ModelClient().session(progress=progress)
        results = _results(list(readable.values()), models, describe)
    for number, result in zip(readable, results, strict=True):
        rows[number] |= result
    for row in rows.values():
        # A lone surrogate has no UTF-8, and this handler writes it as JSON's own escape.
        click.echo(json.dumps(row, ensure_ascii=False).encode(errors="backslashreplace"))
    if failed := [number for number, row in rows.items() if row["type"] is None]:
        raise UnreadableError(
            f"{len(failed)} of {len(rows)} lines could not be judged. "
            f"The first is line {failed[0]}: {rows[failed[0]]['reason']}"
        )


def _read_row(line: str) -> Json:
    """A line that is no JSON object is kept as text, under `input`."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    return row if isinstance(row, dict) else {"input": line.removesuffix("\r")}


def _pair(row: Json) -> Pair:
    old, new = row.get("old"), row.get("new")
    if not (isinstance(old, str) and isinstance(new, str)):
        raise UnreadableError(f"This is not a JSON object with the strings old and new. {_FORM}")
    return Pair(parse_fragment(old), parse_fragment(new))


def _results(pairs: list[Pair], models: Models, describe: bool) -> list[Json]:
    verdicts = judge(pairs, models)
    found = intents(pairs, verdicts)
    results: list[Json] = [
        {
            "type": verdict.type,
            "reason": verdict.reason,
            "confidence": verdict.confidence,
            "intent": intent,
        }
        for verdict, intent in zip(verdicts, found, strict=True)
    ]
    if describe:
        from revlsp.messages.description import describe_edits

        for result, text in zip(
            results, describe_edits(pairs, verdicts, found, models), strict=True
        ):
            result["description"] = text
    return results
