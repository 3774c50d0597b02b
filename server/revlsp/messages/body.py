"""The body of a message: the points by place, and one line on the rest."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from revlsp.messages.points import Point
from revlsp.messages.wording import WIDTH, Place, common_names, lowered, quoted, raised
from revlsp.printable import printable

_MOST_LISTED = 20


def body(subject: str, points: Sequence[Point], details: Sequence[str], rest: Sequence[str]) -> str:
    """`details` spell out a subject that sums up minor edits, and `rest` is what else was done."""
    is_said = len(points) == 1 and subject.lower().endswith(points[0].line.lower())
    paragraphs = [] if is_said else list(_listing(points))
    paragraphs += (_wrapped(f"{raised(line)}.") for line in details)
    if rest:
        paragraphs.append(_wrapped(f"Also {'; '.join(map(lowered, rest))}."))
    return "\n\n".join(paragraphs)


def _listing(points: Sequence[Point]) -> Iterator[str]:
    """Group the most significant points by place, in the order of the text."""
    ranked = sorted(range(len(points)), key=lambda at: (-points[at].level, -points[at].weight))
    groups: dict[Place | None, list[str]] = {}
    for at in sorted(ranked[:_MOST_LISTED]):
        groups.setdefault(points[at].place, []).append(_wrapped(f"- {points[at].line}"))
    paths = {place.path for place in groups if place}
    for place, lines in sorted(groups.items(), key=lambda group: group[0] is None):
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
