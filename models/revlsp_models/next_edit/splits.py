"""Cutting edits into what a model learns from, is calibrated on, and is scored on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from revlsp.history.examples import Example
from revlsp.prose.document import Role, Sentence
from revlsp.prose.formats import parse_fragment
from revlsp.suggestions.edits import EditedSentence
from revlsp.suggestions.predictions import LENGTHS
from revlsp_models.datasets import Row


class Record(NamedTuple):
    """An edited sentence, and one near it that the same writer left alone."""

    edit: EditedSentence
    untouched: EditedSentence | None
    author: str
    batch: str
    """The commit or the paper, which is never cut in two."""
    sentences: tuple[Sentence, ...] = ()
    """As the edited one stood in its source, and then the untouched one."""


def from_history(examples: Iterable[Example]) -> list[Record]:
    """People's edits to English sentences, oldest first."""
    records = []
    for one in sorted(examples, key=lambda one: one.time):
        if one.repeat or one.bot or one.language != "en" or not one.new:
            continue
        if _is_prose(one.old) and (edit := EditedSentence.between(one.old, one.new)).changes:
            untouched = EditedSentence.between(one.untouched, one.untouched)
            fits = _is_prose(one.untouched)
            record = Record(edit, untouched, one.author, one.commit, one.old + one.untouched)
            records.append(record if fits else record._replace(untouched=None))
    return records


def from_rows(rows: Iterable[Row]) -> list[Record]:
    """Each edited row takes an unedited one of its paper, while there are any."""
    edited: list[Record] = []
    unedited: dict[str, list[tuple[Sentence, ...]]] = {}
    for row in rows:
        old, new = parse_fragment(row["old"]), parse_fragment(row["new"])
        if not (new and _is_prose(old)):
            continue
        if (edit := EditedSentence.between(old, new)).changes:
            edited.append(Record(edit, None, row["author"] or "", row["doc"], old))
        else:
            unedited.setdefault(row["doc"], []).append(old)
    records = []
    for record in edited:
        spare = unedited[record.batch].pop() if unedited.get(record.batch) else ()
        untouched = EditedSentence.between(spare, spare) if spare else None
        records.append(record._replace(untouched=untouched, sentences=record.sentences + spare))
    return records


def cut(records: Sequence[Record], share: float) -> tuple[list[Record], list[Record]]:
    """Hold out the last `share`. The earlier part loses every sentence that the later one has."""
    index = boundary = len(records) - max(1, round(share * len(records)))
    while index > 0 and records[index - 1].batch == records[index].batch:
        index -= 1
    # One sweep can be most of a history. It is then cut after all, or little would be left.
    index = index if index > boundary * 0.9 else boundary
    return without(records[:index], records[index:]), list(records[index:])


def without(records: Iterable[Record], held_out: Iterable[Record]) -> list[Record]:
    """Leave out what shares a sentence with `held_out`, before or after its edit."""
    taken = {key for edit in edits(held_out) for key in _keys(edit)}
    return [
        record._replace(untouched=None) if _keys(record.untouched) & taken else record
        for record in records
        if not _keys(record.edit) & taken
    ]


def without_sweeps(records: Iterable[Record], most: int = 4) -> list[Record]:
    """Keep only the first few times that one commit makes the same change of words."""
    made: Counter[object] = Counter()
    kept = []
    for record in records:
        words = record.edit.words
        kinds = {(record.batch, words[i:j], text) for i, j, text in record.edit.changes}
        made.update(kind for kind in kinds if kind[1] and len(kind[2]) > 1)
        if any(made[kind] <= most for kind in kinds):
            kept.append(record)
    return kept


def edits(records: Iterable[Record]) -> list[EditedSentence]:
    return [edit for record in records for edit in (record.edit, record.untouched) if edit]


def _is_prose(sentences: Sequence[Sentence]) -> bool:
    if len(sentences) != 1 or sentences[0].role in (Role.HEADING, Role.CELL):
        return False
    return len(sentences[0].wording.tokens) in LENGTHS


@lru_cache(maxsize=200_000)
def _keys(edit: EditedSentence | None) -> set[str]:
    versions = (edit.words, edit.edited) if edit else ()
    return {"".join(filter(str.isalnum, "".join(words))).lower() for words in versions}
