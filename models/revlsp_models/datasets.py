"""The revision data and the git histories that training and benchmarks read."""

import functools
import gzip
import json
import tempfile
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from revlsp.errors import RevlspError
from revlsp.history.git import Git

Row = dict[str, Any]

# Shipped weights learn only from text whose licence lets us pass them on for any use. The other
# sources may serve to choose a model or a threshold, and to measure.
OPEN_SOURCES = ("argrewrite", "iterater", "tetra", "wikiins", "wikisplit", "wnc", "yang")
OPEN_HISTORIES = (
    "build-systems-paper",
    "deep-review",
    "devguide",
    "rust-book",
    "site-policy",
    "sympy-paper",
    "typst-tutorial-zh",
)


class History(NamedTuple):
    name: str
    root: Path
    """A clone with a working tree. Do not change it: it may be the user's own."""


def rows(folder: Path, source: str, split: str) -> list[Row]:
    """Read `SOURCE.SPLIT.jsonl.gz`."""
    path = folder / f"{source}.{split}.jsonl.gz"
    if not path.is_file():
        raise RevlspError(f"{path} does not exist. Name the folder that holds the revision data.")
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def histories(folder: Path, only: Container[str] | None = None) -> Iterator[History]:
    """Yield the clones in `folder`, and a clone of each bundle that lasts until Python exits."""
    found = {path.stem: path for path in folder.glob("*.bundle")}
    found |= {path.parent.name: path.parent for path in folder.glob("*/.git")}
    wanted = sorted(name for name in found if only is None or name in only)
    if not wanted:
        raise RevlspError(f"{folder} holds none of the histories, as a .bundle file or a clone.")
    for name in wanted:
        path = found[name].resolve()
        yield History(name, path if path.is_dir() else _clone(path))


@functools.cache
def _clone(bundle: Path) -> Path:
    parent = Path(tempfile.mkdtemp(dir=_scratch().name))
    Git(parent).run("clone", "--quiet", str(bundle), bundle.stem)
    return parent / bundle.stem


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="revlsp-histories-")
