"""From a block and its marks to sentences. Every format shares this."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from revlsp.prose import limits
from revlsp.prose.characters import as_typed, invisible_spans
from revlsp.prose.document import Role, TokenKind, Wording
from revlsp.prose.marks import Effect, Mark, Syntax, blanked
from revlsp.prose.reading import Reading
from revlsp.prose.splitting import sentence_ranges

_SWITCH = re.compile(r"\W*revlsp:?\s*(off|on)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]")
_SIGN = re.compile(r"[^\s\x00-\x03]")


class Placed(NamedTuple):
    wording: Wording
    start: int
    end: int
    role: Role
    paragraph: int


class Content(NamedTuple):
    """What a block holds. Offsets and paragraphs count from the block's start."""

    sentences: tuple[Placed, ...]
    paragraphs: int
    switches: tuple[tuple[int, bool], ...]
    """The offset of each `revlsp:` comment, and whether it turns checking on."""


def read_block(source: str, syntax: Syntax, role: Role, known: tuple[Mark, ...]) -> Content:
    text = as_typed(source)
    found = syntax(blanked(text, known) if known else text)
    invisible = (Mark(*span, Effect.HIDDEN) for span in invisible_spans(text))
    marks = _disjoint([*known, *found, *invisible])
    sentences: list[Placed] = []
    count = 0
    for paragraph in _paragraphs(marks, role, len(text)):
        if placed := list(_sentences(source, paragraph, count)):
            sentences += placed
            count += 1
    sentences.sort(key=lambda sentence: sentence.start)
    switches = tuple(
        (mark.start, switch[1].lower() == "on")
        for mark in marks
        if mark.kind is Effect.COMMENT and (switch := _SWITCH.match(text, mark.start, mark.end))
    )
    return Content(tuple(sentences), count, switches)


@dataclass(slots=True)
class _Paragraph:
    start: int
    role: Role
    usual_role: Role
    """The role that a break without one returns to."""
    marks: list[Mark] = field(default_factory=list)
    end: int = 0


def _disjoint(marks: Iterable[Mark]) -> list[Mark]:
    """In order. Of two marks that overlap, the one that starts first stands, or else the longer."""
    kept, position = [], 0
    for mark in sorted(marks, key=lambda mark: (mark.start, mark.end > mark.start, -mark.end)):
        if mark.start >= position:
            kept.append(mark)
            position = mark.end
    return kept


def _paragraphs(marks: list[Mark], role: Role, length: int) -> list[_Paragraph]:
    current = _Paragraph(0, role, role)
    paragraphs = [current]
    hosts: list[tuple[_Paragraph, int]] = []
    for mark in marks:
        if mark.kind is Effect.BREAK:
            current.end = mark.start
            current = _Paragraph(
                mark.end, Role(mark.text or current.usual_role), current.usual_role
            )
            paragraphs.append(current)
        elif mark.kind is Effect.NOTE:
            hosts.append((current, mark.start))
            limits.check_nesting(len(hosts))
            current = _Paragraph(mark.end, Role(mark.text), Role(mark.text))
            paragraphs.append(current)
        elif mark.kind is Effect.NOTE_END and hosts:
            current.end = mark.start
            current, start = hosts.pop()
            current.marks.append(Mark(start, mark.end, Effect.HIDDEN))
        else:
            current.marks.append(mark)
    current.end = length
    for host, start in hosts:
        host.end = start
    return [paragraph for paragraph in paragraphs if paragraph.end > paragraph.start]


def _sentences(source: str, paragraph: _Paragraph, number: int) -> Iterator[Placed]:
    reading = Reading(source, paragraph.start, paragraph.end, paragraph.marks)
    end = 0
    for first, last in sentence_ranges(reading.text):
        limits.check_sentence(last - first)
        if _says_something(reading, first, last, paragraph.role):
            start, end = reading.span(first, last, end)
            yield Placed(
                reading.wording(first, last, start, end), start, end, paragraph.role, number
            )


def _says_something(reading: Reading, first: int, last: int, role: Role) -> bool:
    """A lone macro or sign is layout in running text, but an answer in a table or a list."""
    if _WORD.search(reading.text, first, last):
        return True
    kinds = reading.kinds(first, last)
    if role is Role.BODY:
        return bool(kinds - {TokenKind.MACRO})
    return bool(kinds or _SIGN.search(reading.text, first, last))
