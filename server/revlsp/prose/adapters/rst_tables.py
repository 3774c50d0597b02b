"""reStructuredText's tables, whose cells are drawn side by side over several lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from revlsp.prose.adapters.outline import Cursor, Line
from revlsp.prose.adapters.rst_inline import SYNTAX
from revlsp.prose.document import Role
from revlsp.prose.marks import Block, Effect, Mark

GRID_BORDER = re.compile(r"\+[-=]{2}[-=+]*\+")
SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")

_GRID_CELL = re.compile(r"(?<=[|+])(?:[^|+]|\+(?![-=]{2})(?<![-=]{2}\+)|(?<=\S)\||\|(?=\w++\|))*+")
_RULE = re.compile(r"[-=+ ]+")
_CSV_CELL = re.compile(r'"((?:[^"]|"")*+)"|([^,\s][^,\n]*)')


def grid_cells(lines: list[Line]) -> Iterator[Block]:
    row: dict[int, list[Line]] = {}
    for line in lines:
        if line.text.startswith("+"):
            yield from _cells(row)
            row = {}
        for column, found in enumerate(_GRID_CELL.finditer(line.text)):
            _add(row, column, line, *found.span())
    yield from _cells(row)


def simple_cells(cursor: Cursor) -> Iterator[Block]:
    lines = _take_simple_table(cursor)
    columns = [found.start() + lines[0].indent for found in re.finditer("=+", lines[0].text)]
    row: dict[int, list[Line]] = {}
    for line in lines:
        if line.text and line.indent < columns[1]:
            yield from _cells(row)
            row = {}
        edges = [_word_start(line.text, column - line.indent) for column in columns[1:]]
        for column, (start, end) in enumerate(pairwise([0, *edges, len(line.text)])):
            _add(row, column, line, start, end)
    yield from _cells(row)


def csv_cells(text: str, start: int, end: int) -> Iterator[Block]:
    for found in _CSV_CELL.finditer(text, start, end):
        yield Block(*found.span(found.lastindex or 0), SYNTAX, Role.CELL)


def _take_simple_table(cursor: Cursor) -> list[Line]:
    """Up to the border before a blank line; if there is none, the first paragraph."""
    first, lines = cursor.at, cursor.lines
    for last in range(first + 1, len(lines) - 1):
        if not SIMPLE_BORDER.fullmatch(lines[last].text):
            continue
        if not lines[last + 1].text:
            cursor.at = last + 1
            return lines[first : cursor.at]
        if not lines[last - 1].text:
            break
    return cursor.take_paragraph()


def _word_start(text: str, column: int) -> int:
    """Wide and combining characters shift a column, so go on to the end of a word that it cuts."""
    column = max(column, 0)
    while 0 < column < len(text) and text[column - 1] != " ":
        column += 1
    return column


def _add(row: dict[int, list[Line]], column: int, line: Line, start: int, end: int) -> None:
    part = Line(line.start + start, 0, line.text[start:end].rstrip()).after(0)
    if part.text and not (len(part.text) > 2 and _RULE.fullmatch(part.text)):
        row.setdefault(column, []).append(part)


def _cells(row: dict[int, list[Line]]) -> Iterator[Block]:
    for parts in row.values():
        origin = parts[0].start
        gaps = tuple(
            Mark(above.end - origin, below.start - origin, Effect.TEXT, " ")
            for above, below in pairwise(parts)
        )
        yield Block(origin, parts[-1].end, SYNTAX, Role.CELL, gaps)
