"""The things that a commit did, each with its weight and the ways to say it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from revlsp.messages.claims import is_pointed, statement
from revlsp.messages.edit import Edit
from revlsp.messages.phrases import brief_lines, full_line
from revlsp.messages.topics import topic
from revlsp.messages.wording import Place, placed, quotation
from revlsp.prose.document import Role
from revlsp.revisions.revision import FileReview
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
    """Those that say what changed, the best first. The first that is short enough is taken."""
    line: str
    """For the body."""
    place: Place | None = None
    """What the body lists it under. None when the line names its own place."""
    vague_subjects: Sequence[str] = ()
    """Those that say little more than where."""
    growth: int = 0
    """Words gained, less words lost."""
    edit: Edit | None = None
    """What the generator may write the subject from."""
    is_pointed: bool = False
    is_section: bool = False


def edit_point(edit: Edit, file: FileReview) -> Point:
    level, place = Level.of(edit.type), Place(file.path, edit.section)
    growth = len(edit.words[1]) - len(edit.words[0])
    if _is_retitling(edit) and not (edit.is_markup or edit.literal or edit.keeps_meaning):
        old, new = map(quotation, edit.words)
        subjects = [f"Retitle {old} as {new}", f"Retitle a section as {new}", f"Retitle {old}"]
        return Point(level, edit.size, subjects, subjects[0], Place(file.path))
    pointed = level is Level.MACRO and is_pointed(edit)
    weight = edit.size + (_POINTED_EDIT if pointed else _MACRO_EDIT if level is Level.MACRO else 0)
    said = statement(edit, file.document.source) if pointed else None
    subjects = [*placed([said], "in", place.names[:1]), said] if said else []
    subjects += _subjects(edit, place)
    vague = list(_vague_subjects(edit, place, file.document.source))
    # No list of changed words beats the reversed claim itself.
    rival = None if said else edit
    return Point(level, weight, subjects, full_line(edit), place, vague, growth, rival, pointed)


def preposition_after(line: str) -> str:
    """The word that joins a line to its place."""
    match = re.fullmatch(r'(Add|Remove) (?:"[^"]*"|`[^`]*`)', line)
    return "in" if match is None else "to" if match[1] == "Add" else "from"


def _subjects(edit: Edit, place: Place) -> Iterator[str]:
    lines = list(brief_lines(edit))
    for names in (place.section_names, place.names[-1:]):
        for name in names:
            yield from (f"{line} {preposition_after(line)} {name}" for line in lines)
        if edit.literal:
            yield from placed([f"{literal_verb([edit])} a {edit.literal}"], "in", names)
    # With so many of the author's words, a line names its topic by itself.
    yield from lines


def literal_verb(edits: Sequence[Edit]) -> str:
    changes = [change for edit in edits for change in edit.changes if change.size]
    if all(word.is_mark for change in changes for word in change.removed):
        return "Add"
    return "Remove" if all(word.is_mark for one in changes for word in one.added) else "Update"


def _vague_subjects(edit: Edit, place: Place, source: str) -> Iterator[str]:
    verb = "Reword" if edit.keeps_meaning else "Revise"
    if edit.is_markup:
        wordings = ["Adjust markup"]
    elif _is_retitling(edit):
        yield from (f"{verb} the heading {name}" for name in place.section_names)
        wordings = [f"{verb} a heading"]
    else:
        elsewhere = source[: edit.new[0].start] + source[edit.new[-1].end :]
        about = topic(edit.new, elsewhere) if edit.language == "en" else None
        wordings = [f"{verb} the sentence on {about}"] * bool(about) + [f"{verb} a sentence"]
    yield from placed(wordings, "in", place.names)


def _is_retitling(edit: Edit) -> bool:
    return all(sentence.role is Role.HEADING for sentence in (*edit.old, *edit.new))
