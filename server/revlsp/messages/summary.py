"""Summing up what the body does not list: minor edits, markup, layout and other files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath

from revlsp.messages.changes import Kind, written
from revlsp.messages.changeset import OtherFile
from revlsp.messages.edit import Edit
from revlsp.messages.outline import Outline, flips_line_ends
from revlsp.messages.outside import OutsideEdit
from revlsp.messages.phrases import brief_lines, replacement
from revlsp.messages.points import Level, Point, edit_point, preposition_after
from revlsp.messages.wording import Place, amount, common_names, listed, lowered, placed, raised
from revlsp.revisions.revision import FileReview

_MOST_NAMED = 3
_MOST_FILES = 5
_FILE_WEIGHT = 1.5
_SHORT_LINE = 60


def lesser_points(outline: Outline) -> Iterator[Point]:
    """Each line is a clause for the summary. The subjects serve when nothing greater was done."""
    if outline.minor:
        yield _minor(outline.minor)
    if outline.outside:
        yield _outside(outline.outside)
    for what, group in groupby(sorted(outline.restyled, key=_restyling), key=_restyling):
        files = list(group)
        names = common_names(Place(file.path) for file in files)
        yield Point(
            Level.MINOR,
            _FILE_WEIGHT * len(files),
            [f"{what} {name}" for name in names],
            f"{what} {names[0]}",
        )


def details(outline: Outline) -> list[str]:
    """Name a few minor edits, for a subject that can only sum them up."""
    if not 1 < len(outline.minor) <= _MOST_NAMED:
        return []
    named = [next(brief_lines(edit), "") for _, edit in outline.minor]
    is_short = all(0 < len(line) <= _SHORT_LINE for line in named)
    return [listed(map(lowered, dict.fromkeys(named)))] if is_short else []


def unread_point(file: OtherFile) -> Point:
    subjects = [f"{raised(file.verb)} {name}" for name in (file.path, *Place(file.path).names)]
    return Point(Level.OUTSIDE, 0, subjects, subjects[0])


def other_files(files: Sequence[OtherFile]) -> Iterator[str]:
    for verb, group in groupby(sorted(files), key=lambda file: file.verb):
        paths = [file.path for file in group]
        if len(paths) > _MOST_FILES:
            paths[_MOST_NAMED:] = [amount(len(paths) - _MOST_NAMED, "other file")]
        yield f"{verb} {listed(paths)}"


def _minor(edits: Sequence[tuple[FileReview, Edit]]) -> Point:
    counts = Counter(kind for _, edit in edits for kind in _kinds(edit))
    names = common_names(Place(file.path, edit.section) for file, edit in edits)
    weight = sum(edit.size + 1 for _, edit in edits)
    line = _activities(counts)
    if len(edits) == 1:
        file, edit = edits[0]
        point = edit_point(edit, file)
        return replace(point, weight=weight, line=line)
    chief = [_activities(Counter(dict(counts.most_common(count)))) for count in (2, 1)]
    subjects = list(placed([line, *chief], "in", names))
    return Point(Level.MINOR, weight, subjects, line)


def _kinds(edit: Edit) -> set[str]:
    if edit.is_markup:
        return {"markup"}
    return {Kind.WORDING} if Kind.WORDING in edit.kinds else set(edit.kinds)


def _activities(counts: Counter[str]) -> str:
    fixed = [kind for kind, _ in counts.most_common() if kind not in (Kind.WORDING, "markup")]
    clauses = [f"reword {amount(counts[Kind.WORDING], 'sentence')}"] * (Kind.WORDING in counts)
    clauses += [f"fix {listed(fixed)}"] if fixed else []
    clauses += ["adjust markup"] * ("markup" in counts)
    return raised(", ".join(clauses) if len(fixed) > 1 else listed(clauses))


def _outside(edits: Sequence[OutsideEdit]) -> Point:
    names = common_names(edit.place for edit in edits)
    found = [change for edit in edits for change in edit.changes]
    line, subjects = "Update code or markup", []
    if len(found) <= _MOST_NAMED:
        # A lone letter or mark means nothing without its neighbours.
        shown = (one.in_context(len(written([*one.removed, *one.added])) < 4) for one in found)
        named = {replacement(one.removed, one.added) for one in shown}
        if len(named) == 1 and len(exact := named.pop()) <= _SHORT_LINE:
            subjects = [*placed([exact], preposition_after(exact), names), exact]
    subjects += placed([line], "in", names)
    files = {PurePosixPath(edit.place.path).name for edit in edits}
    where = listed(sorted(files)) if len(files) <= 2 else amount(len(files), "file")
    return Point(Level.OUTSIDE, len(found), subjects, f"{line} in {where}")


def _restyling(file: FileReview) -> str:
    old, new = file.before.source, file.document.source
    if flips_line_ends(file):
        return "Change the line endings of"
    if old.split() != new.split():
        return "Adjust markup in"
    same_lines = [[one.split() for one in side.splitlines() if one.strip()] for side in (old, new)]
    return "Adjust white space in" if same_lines[0] == same_lines[1] else "Rewrap"
