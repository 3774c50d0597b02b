"""Choosing a subject: about the chief point, or about the places of many."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from revlsp.inference.models import Models
from revlsp.messages.description import generated_lines
from revlsp.messages.habit import Habit
from revlsp.messages.points import Point, literal_verb, preposition_after
from revlsp.messages.wording import WIDTH, Place, common_names, listed, placed
from revlsp.printable import printable
from revlsp.revisions.evidence.english import FUNCTION_WORDS

# With this many points of one level, the chief needs a share of their weight to lead.
_MANY_RIVALS = 3
_LEADING_SHARE, _POINTED_SHARE = 0.45, 0.2
_SECTION_RIVALS = 12


class Subject(NamedTuple):
    line: str
    is_generated: bool


def subjects(chief: Point, points: Sequence[Point], habit: Habit, models: Models) -> list[Subject]:
    """Return one or more, the best first. `points` are those that the body lists."""

    def fitting(candidates: Iterable[str]) -> list[str]:
        styled = (habit.subject(printable(line)) for line in candidates)
        return [line for line in styled if len(line) <= WIDTH][:1]

    specific, broad = fitting(chief.subjects), fitting(_broad_subjects(points))
    if _leads(chief, points):
        generated = fitting(_generated_subjects(chief, models))
        lines = [*generated, *specific, *broad]
    else:
        generated, lines = [], [*broad, *specific]
    lines = lines or fitting(chain(chief.vague_subjects, ["Revise the text"]))
    return [Subject(line, line in generated) for line in dict.fromkeys(lines)]


def _leads(chief: Point, points: Sequence[Point]) -> bool:
    rivals = [point for point in points if point.level == chief.level]
    if len(rivals) < _MANY_RIVALS or chief.place is None:
        return True
    if chief.is_section:
        return len(rivals) < _SECTION_RIVALS
    share = chief.weight / (sum(point.weight for point in rivals) or 1)
    return share >= (_POINTED_SHARE if chief.is_pointed else _LEADING_SHARE)


def _generated_subjects(point: Point, models: Models) -> Iterator[str]:
    if point.edit is None or point.place is None:
        return
    for line in generated_lines([point.edit], models)[0]:
        # 'Add comma' and 'Add "the"' are true, but the composed line also says where.
        if not FUNCTION_WORDS.issuperset(re.findall(r'"([^"]*)"', line.lower())):
            yield from placed([line], preposition_after(line), point.place.names)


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
