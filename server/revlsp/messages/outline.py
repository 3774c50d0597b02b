"""From a commit's revisions to its points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from revlsp.messages.edit import Edit
from revlsp.messages.outside import OutsideEdit, outside_edits
from revlsp.messages.passages import file_point, move_points, passage_point, rename_points
from revlsp.messages.points import Level, Point, edit_point
from revlsp.messages.sweeps import Site, sweeps
from revlsp.messages.wording import Place
from revlsp.prose.document import Wording
from revlsp.revisions.revision import FileReview, Operation, Revision


@dataclass(slots=True)
class Outline:
    points: list[Point] = field(default_factory=list)
    """What the body lists."""
    minor: list[tuple[FileReview, Edit]] = field(default_factory=list)
    outside: list[OutsideEdit] = field(default_factory=list)
    restyled: list[FileReview] = field(default_factory=list)
    """Files with other line endings, or in which no word changed."""


def outline(files: Sequence[FileReview]) -> Outline:
    files = [_copy_as_new(file) for file in files]
    edits = [(file, edit) for file in files for edit in _edits(file)]
    moved_out: defaultdict[str | None, list[Revision]] = defaultdict(list)
    for revision in (one for file in files for one in file.revisions if one.moved_from):
        moved_out[revision.moved_from].append(revision)
    kept = [file for file in files if not (file.is_new or file.is_deleted)]
    outside = [
        edit for file in kept for edit in outside_edits(file, _carried(file, moved_out[file.path]))
    ]
    sites = [Site(Place(f.path, e.section), e.changes, Level.of(e.type)) for f, e in edits]
    sites += (Site(edit.place, edit.changes, Level.OUTSIDE) for edit in outside)
    swept_points, swept = sweeps(sites)

    renames = [(file.renamed_from, file.path) for file in files if file.renamed_from]
    found = Outline([*swept_points, *rename_points(renames)])
    found.outside = [edit for at, edit in enumerate(outside, len(edits)) if at not in swept]
    remaining = [pair for at, pair in enumerate(edits) if at not in swept]
    found.minor = [(file, edit) for file, edit in remaining if edit.keeps_meaning]
    notable = {(file.path, edit.new): edit for file, edit in remaining if not edit.keeps_meaning}
    for file in files:
        if file.is_new or file.is_deleted:
            found.points.append(file_point(file, (*file.revisions, *moved_out[file.path])))
        if file.is_deleted:
            continue
        for revision in file.revisions:
            if revision.operation in (Operation.ADD, Operation.DELETE):
                found.points.append(passage_point(revision, file))
            elif edit := notable.get((file.path, revision.new)):
                found.points.append(edit_point(edit, file))
        moves = [one for one in file.revisions if one.operation is Operation.MOVE]
        found.points += move_points(moves, file)

    touched = {edit.place.path for edit in outside}
    found.restyled = [
        file
        for file in kept
        if file.before.source != file.document.source
        if flips_line_ends(file)
        or not (file.revisions or moved_out[file.path] or file.path in touched)
    ]
    return found


def flips_line_ends(file: FileReview) -> bool:
    return ("\r" in file.before.source) != ("\r" in file.document.source)


def _copy_as_new(file: FileReview) -> FileReview:
    """A review compares a copy with its original, which this commit did not change."""
    if file.notice is None or file.is_new or file.is_deleted or file.renamed_from:
        return file
    return replace(
        file, is_new=True, revisions=tuple(one for one in file.revisions if one.moved_from)
    )


def _carried(file: FileReview, moved_out: Sequence[Revision]) -> set[Wording]:
    """What came to, left or moved in the file."""
    passages = (one for one in file.revisions if one.operation is not Operation.EDIT)
    return {sentence.wording for one in (*passages, *moved_out) for sentence in one.old + one.new}


def _edits(file: FileReview) -> Iterator[Edit]:
    return (_edit(one, file) for one in file.revisions if one.operation is Operation.EDIT)


def _edit(revision: Revision, file: FileReview) -> Edit:
    type_, language = revision.verdict.type, file.document.language
    return Edit(revision.old, revision.new, type_, revision.intent, language)
