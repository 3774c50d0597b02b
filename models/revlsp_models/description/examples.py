"""Real edits with their authors' comments, and the intent that the classifier gives them."""

import functools
import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from revlsp.messages.edit import Edit
from revlsp.messages.prompt import fits_a_line, prompt
from revlsp.prose.document import Sentence
from revlsp.prose.formats import parse_fragment
from revlsp.revisions.intent import intent_of
from revlsp.revisions.verdict import Pair, RevisionType
from revlsp_models import corpus
from revlsp_models.datasets import OPEN_HISTORIES, Row, rows
from revlsp_models.description.targets import Target, target


class Commented(NamedTuple):
    edit: Edit
    comment: str


class Example(NamedTuple):
    edit: Edit
    prompt: str
    target: Target


def examples(commented: Iterable[Commented]) -> list[Example]:
    return [
        Example(edit, prompt(edit)["prompt"], line)
        for edit, comment in commented
        if fits_a_line(edit) and (line := target(edit, comment))
    ]


def training_examples(data: Path, mined: Path) -> list[Example]:
    names = [name for name in corpus.names(mined) if name in OPEN_HISTORIES]
    from_histories = [edit for name in names for edit in history_edits(mined, name, "train")]
    return examples([*wikiins_edits(data, "train"), *from_histories])


def wikiins_rows(data: Path, split: str) -> list[Row]:
    """Leave out the comments that the AutoWikiBrowser tool wrote."""
    return [row for row in rows(data, "wikiins", split) if "AWB" not in str(row["comment"])]


def wikiins_edits(data: Path, split: str) -> list[Commented]:
    return [
        Commented(
            _edit(parse_fragment(row["old"]), parse_fragment(row["new"])), str(row["comment"])
        )
        for row in wikiins_rows(data, split)
    ]


def history_edits(mined: Path, name: str, split: str) -> list[Commented]:
    """Take the commits that made one edit, since only their subject is about that edit."""
    first_dev = dev_start(mined, name)
    return [
        Commented(_edit(one.old, one.new), _subject(one.comment))
        for one in corpus.read(mined, name, edits_only=True, largest_commit=1)
        if not (one.bot or one.repeat) and one.language == "en"
        if (one.time >= first_dev) == (split == "dev")
    ]


@functools.cache
def dev_start(mined: Path, name: str) -> datetime:
    """When the latest tenth of a history's commits begins. No training sees those."""
    times = sorted({one.commit: one.time for one in corpus.read(mined, name)}.values())
    return times[len(times) * 9 // 10]


def _subject(message: str) -> str:
    return re.sub(r" *\((?:GH-|#)\d+\)", "", message.partition("\n")[0])


def _edit(old: Sequence[Sentence], new: Sequence[Sentence]) -> Edit:
    # An author who calls an edit a typo is believed here. In use, the verdict decides.
    return Edit(old, new, RevisionType.FORMAL, intent_of(Pair(tuple(old), tuple(new))))
