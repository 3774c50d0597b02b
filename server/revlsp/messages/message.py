"""A whole commit message: a subject on the most significant change, and a body with the rest."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import PurePosixPath

from revlsp.inference.models import Models
from revlsp.messages.changeset import Changeset
from revlsp.messages.description import generated_lines
from revlsp.messages.habit import habit
from revlsp.messages.outline import outline
from revlsp.messages.points import Level, Point, literal_verb, preposition_after
from revlsp.messages.summary import lesser_points, other_files
from revlsp.messages.wording import Place, common_names, listed, lowered, placed, quoted, raised
from revlsp.printable import printable

WIDTH = 72
_MOST_LISTED = 20
_BROAD = 3


@dataclass(frozen=True, slots=True)
class Message:
    subject: str
    body: str
    is_generated: bool = False
    """Whether the generator wrote the subject."""

    def __str__(self) -> str:
        return f"{self.subject}\n\n{self.body}" if self.body else self.subject


def write_messages(changeset: Changeset, models: Models) -> list[Message]:
    """Return the best message, then the same with other subjects; none if no prose changed."""
    found = outline(changeset.report.files)
    lesser = list(lesser_points(found))
    lesser += (_unread_point(verb, path) for verb, path in changeset.unread)
    ranked = sorted([*found.points, *lesser], key=lambda one: (-one.level, -one.weight))
    if not ranked:
        return []
    chief = ranked[0]
    paths = [file.path for file in changeset.report.files] + [one.path for one in changeset.unread]
    style = habit(changeset.past, [chief.place.path] if chief.place else paths)

    def fitting(subjects: Iterable[str]) -> list[str]:
        styled = (style.subject(printable(subject)) for subject in subjects)
        return [subject for subject in styled if len(subject) <= WIDTH][:1]

    specific = fitting(chief.subjects)
    generated = fitting(_generated_subjects(chief, models)) if _leads(chief, found.points) else []
    broad = fitting(_broad_subjects(found.points))
    vague = fitting(chain(chief.vague_subjects, _last_resorts(paths)))
    if _leads(chief, found.points):
        subjects = [*generated, *specific, *broad] or vague
    else:
        subjects = [*broad, *specific] or vague

    # The subject has already summed up a lesser point, unless its line says more.
    summary = [one.line for one in lesser if one is not chief or _adds_detail(one)]
    summary += other_files(changeset.others)
    listing = "\n\n".join(_listing(found.points))
    return [
        Message(subject, _body(listing, summary, subject, chief), subject in generated)
        for subject in dict.fromkeys(subjects)
    ]


def _generated_subjects(point: Point, models: Models) -> Iterator[str]:
    if point.edit is None or point.place is None:
        return
    # A line that quotes nothing, such as "Fix grammar", says less than the composed one.
    for line in generated_lines([point.edit], models)[0]:
        if '"' in line:
            yield from placed([line], preposition_after(line), point.place.names)


def _leads(chief: Point, points: Sequence[Point]) -> bool:
    """Whether the subject should be about this point, rather than about the places of them all."""
    rivals = [point for point in points if point.level == chief.level]
    if len(rivals) < _BROAD or chief.place is None:
        return True
    if not chief.place.section and chief.edit is None and chief.subjects:
        return len(rivals) < 4 * _BROAD
    share = chief.weight / (sum(point.weight for point in rivals) or 1)
    return share >= (0.2 if chief.is_pointed else 0.45)


def _broad_subjects(points: Sequence[Point]) -> Iterator[str]:
    weights: Counter[Place] = Counter()
    for point in points:
        if point.place:
            weights[point.place] += round(point.weight * point.level)
    if len(points) < 2 or not weights:
        return
    edits = [point.edit for point in points if point.edit]
    literals = {point.edit and point.edit.literal for point in points if point.place}
    if len(literals) == 1 and (literal := literals.pop()):
        yield from placed([f"{literal_verb(edits)} {literal}s"], "in", common_names(weights))
    growth, turnover = sum(one.growth for one in points), sum(abs(one.growth) for one in points)
    is_lopsided = abs(growth) > max(30, 0.7 * turnover)
    verb = ("Expand" if growth > 0 else "Shorten") if is_lopsided else "Revise"
    places = [place for place, _ in weights.most_common() if place.section]
    names = list(dict.fromkeys(place.names[0] for place in places))
    if len(places) == len(weights) <= 3:
        yield f"{verb} {listed(names)}"
    if len(names) > 2:
        yield f"{verb} {names[0]}, {names[1]} and other sections"
    more = " and other sections" * (len(weights) > 1)
    yield from (f"{verb} {name}{more}" for place in places[:1] for name in place.section_names)
    yield from (f"{verb} {name}" for name in common_names(weights))


def _last_resorts(paths: Sequence[str]) -> Iterator[str]:
    return (f"Update {name}" for name in (*common_names(map(Place, paths)), "the text"))


def _unread_point(verb: str, path: str) -> Point:
    subjects = [f"{raised(verb)} {name}" for name in (path, *Place(path).names)]
    return Point(Level.OUTSIDE, 0, subjects, subjects[0])


def _adds_detail(point: Point) -> bool:
    return '"' in point.line and point.line not in point.subjects


def _body(listing: str, summary: Sequence[str], subject: str, chief: Point) -> str:
    if listing.lower().removeprefix("- ") in subject.lower():
        listing = ""
    clauses = "; ".join(map(lowered, summary))
    is_detail = not listing and chief.line in summary
    line = _wrapped(f"{raised(clauses)}." if is_detail else f"Also {clauses}.") if summary else ""
    return "\n\n".join(filter(None, [listing, line]))


def _listing(points: Sequence[Point]) -> Iterator[str]:
    """Group the most significant points by place, in the order of the text."""
    ranked = sorted(range(len(points)), key=lambda at: (-points[at].level, -points[at].weight))
    groups: dict[Place | None, list[str]] = {}
    for at in sorted(ranked[:_MOST_LISTED]):
        groups.setdefault(points[at].place, []).append(_wrapped(f"- {points[at].line}"))
    paths = {place.path for place in groups if place}
    for place, lines in sorted(groups.items(), key=lambda group: group[0] is not None):
        title = [_title(place, paths)] if place else []
        yield "\n".join([*title, *dict.fromkeys(lines)])
    if rest := [points[at].place for at in ranked[_MOST_LISTED:]]:
        places = [place for place in dict.fromkeys(rest) if place]
        where = f" in {common_names(places)[0]}" if places else ""
        yield _wrapped(f"Make further changes{where}.")


def _title(place: Place, paths: set[str]) -> str:
    name = PurePosixPath(place.path).name
    if sum(PurePosixPath(path).name == name for path in paths) > 1:
        name = place.path
    return (
        _wrapped(f"In {quoted(place.section)} ({name}):")
        if place.section
        else printable(f"In {name}:")
    )


def _wrapped(line: str) -> str:
    """Later lines are indented, so that git never takes a quoted `#` for a comment."""
    return textwrap.fill(
        printable(line),
        WIDTH,
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )
