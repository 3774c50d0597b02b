"""The things that a commit did, each with its weight and the ways to say it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from revlsp.messages.changes import read_words
from revlsp.messages.claims import is_pointed, statement
from revlsp.messages.edit import Edit
from revlsp.messages.phrases import brief_lines, full_line
from revlsp.messages.wording import Place, placed, quotation, quoted
from revlsp.prose.document import Document, Role
from revlsp.revisions.verdict import RevisionType

# A weight is roughly the number of new words that would matter as much.
_MACRO_EDIT, _POINTED_EDIT = 20, 80


class Level(IntEnum):
    """A point of a higher level takes the subject, whatever the weights."""

    MINOR = 0
    OUTSIDE = 1
    """Code or markup between the sentences, which no verdict covers."""
    NOTABLE = 2
    """A micro or unjudged revision, a sweep, a move or a rename."""
    MACRO = 3

    @classmethod
    def of(cls, type_: RevisionType | None) -> "Level":
        if type_ is RevisionType.MACRO:
            return cls.MACRO
        return cls.NOTABLE if type_ in (None, RevisionType.MICRO) else cls.MINOR


@dataclass(frozen=True, slots=True)
class Point:
    level: Level
    weight: float
    subjects: Sequence[str]
    """The best first. The first that is short enough is taken."""
    line: str
    """For the body."""
    place: Place | None = None
    """What the body lists it under. None when the line names its own place."""
    growth: int = 0
    """Words gained, less words lost."""
    edit: Edit | None = None
    """What the generator may describe instead."""


def edit_point(edit: Edit, path: str, document: Document) -> Point:
    level, place = Level.of(edit.type), Place(path, edit.section)
    growth = len(edit.words[1]) - len(edit.words[0])
    if _is_retitling(edit) and not edit.is_markup and not edit.keeps_meaning:
        old, new = map(quotation, edit.words)
        subjects = [f"Retitle {old} as {new}", f"Retitle a section as {new}", f"Retitle {old}"]
        return Point(level, edit.size, subjects, subjects[0], Place(path), growth)
    weight, said = edit.size, None
    if level is Level.MACRO:
        weight += _POINTED_EDIT if is_pointed(edit) else _MACRO_EDIT
        said = statement(edit, document.source)
    subjects = [*placed([said], "in", place.names[:1]), said] if said else []
    subjects += _subjects(edit, place)
    return Point(level, weight, subjects, full_line(edit), place, growth, None if said else edit)


def _subjects(edit: Edit, place: Place) -> Iterator[str]:
    lines = list(brief_lines(edit))
    preposition = preposition_after(lines[0]) if lines else "in"
    yield from placed(lines, preposition, place.names)
    yield from lines
    verb = "Reword" if edit.keeps_meaning else "Revise"
    if edit.is_markup:
        yield from placed(["Change markup"], "in", place.names)
    elif _is_retitling(edit):
        yield f"{verb} the heading {quoted(edit.section)}"
    else:
        openings = [f"{verb} {quotation(read_words(edit.new), room)}" for room in (40, 32, 24)]
        yield from placed(openings, "in", place.names[:2])
    yield from placed([f"{verb} a sentence"], "in", place.names)


def preposition_after(line: str) -> str:
    """The word that joins a line to its place."""
    is_plain = line.count('"') <= 2 and not line.rstrip('"').endswith(("after", "around"))
    if is_plain and line.startswith(('Add "', "Add `")):
        return "to"
    return "from" if is_plain and line.startswith(('Remove "', "Remove `")) else "in"


def _is_retitling(edit: Edit) -> bool:
    return all(sentence.role is Role.HEADING for sentence in (*edit.old, *edit.new))
