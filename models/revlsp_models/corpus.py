"""Examples mined once from histories and wiki exports, and stored for training and benchmarks.

python -m revlsp_models.corpus --histories FOLDER --out FOLDER
"""

import gzip
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from revlsp.errors import RevlspError
from revlsp.history.examples import Example
from revlsp.history.git import Git
from revlsp.history.mediawiki import mine_export
from revlsp.history.mining import mine_git
from revlsp.prose.document import Role, Sentence, Token, TokenKind, Wording
from revlsp_models.datasets import histories

_HEADER = {"format": "revlsp-examples", "version": 1}
_SENTENCE_FIELDS = ("old", "new", "untouched")
_SUFFIX = ".jsonl.gz"


def read(
    folder: Path, name: str, *, edits_only: bool = False, largest_commit: int | None = None
) -> list[Example]:
    """Read one history's examples. A filter saves the time and memory of those it leaves out."""
    path = folder / f"{name}{_SUFFIX}"
    cure = f"Run `python -m revlsp_models.corpus --histories FOLDER --out {folder}`."
    if not path.is_file():
        raise RevlspError(f"{path} does not exist. {cure}")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        records = map(json.loads, lines)
        if next(records, None) != _HEADER:
            raise RevlspError(f"{path} was not written by this version of revlsp. {cure}")
        return [
            _example(record)
            for record in records
            if not edits_only or (record["old"] and record["new"])
            if largest_commit is None or record["edits_in_commit"] <= largest_commit
        ]


def names(folder: Path) -> list[str]:
    return sorted(path.name.removesuffix(_SUFFIX) for path in folder.glob(f"*{_SUFFIX}"))


def write(folder: Path, name: str, examples: Iterable[Example]) -> int:
    """Store the examples, whole or not at all, and return their number."""
    folder.mkdir(parents=True, exist_ok=True)
    unfinished = folder / f"{name}.partial"
    count = 0
    with gzip.open(unfinished, "wt", encoding="utf-8", compresslevel=3) as file:
        print(json.dumps(_HEADER), file=file)
        for example in examples:
            print(json.dumps(_record(example), separators=(",", ":")), file=file)
            count += 1
    unfinished.replace(folder / f"{name}{_SUFFIX}")
    return count


@click.command()
@click.option("--histories", "folder", type=Path, help="A folder of .bundle files or clones.")
@click.option("--only", multiple=True, help="The name of a history to mine. [default: all]")
@click.option("--export", "exports", type=Path, multiple=True, help="A MediaWiki XML export.")
@click.option("--out", type=Path, required=True, help="Where to write each NAME.jsonl.gz.")
def main(folder: Path | None, only: Sequence[str], exports: Sequence[Path], out: Path) -> None:
    """Mine git histories and MediaWiki exports for examples of edits."""
    if not (folder or exports):
        raise click.UsageError("Give --histories or --export.")
    try:
        for name, root in histories(folder, only or None) if folder else ():
            count = write(out, name, _crediting_the_first(list(mine_git(Git(root)))))
            click.echo(f"{name}: {count} examples")
        for path in exports:
            name = path.name.partition(".xml")[0]
            click.echo(f"{name}: {write(out, name, mine_export(path))} examples")
    except RevlspError as error:
        raise click.UsageError(str(error)) from error


def _crediting_the_first(examples: Sequence[Example]) -> Iterator[Example]:
    """Mining meets the latest copy of a change first, but the earliest is by its real author."""
    changes = [(example.before, example.after) for example in examples]
    earliest = {change: index for index, change in enumerate(changes)}
    untouched = {(one.before, one.after): one.untouched for one in examples if one.untouched}
    for index, (change, example) in enumerate(zip(changes, examples, strict=True)):
        repeat = earliest[change] != index
        yield replace(example, repeat=repeat, untouched=() if repeat else untouched.get(change, ()))


def _record(example: Example) -> dict[str, Any]:
    record = {field.name: getattr(example, field.name) for field in fields(example)}
    for side in _SENTENCE_FIELDS:
        record[side] = [
            [wording.source, wording.text, wording.key, json.dumps(wording.tokens), *place]
            for wording, *place in record[side]
        ]
    return record | {"time": example.time.isoformat()}


def _example(record: dict[str, Any]) -> Example:
    for side in _SENTENCE_FIELDS:
        record[side] = tuple(_sentence(*sentence) for sentence in record[side])
    record["time"] = datetime.fromisoformat(record["time"])
    return Example(**record)


def _sentence(source: str, text: str, key: str, tokens: str, *place: Any) -> Sentence:
    start, end, role, paragraph, section = place
    wording = Wording(source, text, key, partial(_tokens, tokens))
    return Sentence(wording, start, end, Role(role), paragraph, section)


def _tokens(stored: str) -> tuple[Token, ...]:
    """They stay one string until they are asked for, which saves most of the memory."""
    return tuple(Token(TokenKind(kind), *rest) for kind, *rest in json.loads(stored))


if __name__ == "__main__":
    main()
