"""What the annotator and the generator are shown: real edits, sound sentences and made-up slips."""

import random
from collections.abc import Iterable, Sequence

from revlsp.suggestions.edits import EditedSentence
from revlsp_models.next_edit import spelling
from revlsp_models.next_edit.backbone import Voice
from revlsp_models.next_edit.generator import Site
from revlsp_models.next_edit.slips import with_slips
from revlsp_models.next_edit.splits import Record

Lesson = tuple[EditedSentence, Voice]

_LONGEST = 60
_MOST_CHANGED = 0.4


def is_instructive(record: Record) -> bool:
    """In a sentence that was mostly rewritten, a small change is an accident of the diff."""
    words, changes = record.edit.words, record.edit.changes
    is_light = sum(end - start for start, end, _ in changes) <= _MOST_CHANGED * len(words)
    return is_light and len(words) <= _LONGEST and any(map(record.edit.is_small, changes))


def lessons(
    records: Iterable[tuple[Record, Voice]], chance: random.Random, untouched: float, slips: float
) -> list[Lesson]:
    """Each edit, and on average so many sentences left alone and so many spoilt ones."""
    drawn = []
    for record, voice in records:
        drawn.append((record.edit, voice))
        if chance.random() < untouched:
            drawn.append((record.untouched or EditedSentence(tuple(record.edit.edited)), voice))
        for _ in range(int(slips + chance.random())):
            drawn.append((with_slips(record.edit.edited, chance), voice))
    return drawn


def sites(drawn: Sequence[Lesson]) -> list[Site]:
    """The changes that the generator has to write. Deletions and spelling need no generator."""
    return [
        Site(edit.words, change, voice)
        for edit, voice in drawn
        for change in edit.changes
        if change.text and edit.is_small(change)
        if not any(spelling.is_unknown(word.lstrip()) for word in edit.words[slice(*change[:2])])
    ]
