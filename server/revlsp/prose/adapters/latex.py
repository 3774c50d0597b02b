"""LaTeX, cut at the blank lines that no construct spans."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from revlsp.prose.adapters import latex_macros as macros
from revlsp.prose.adapters.latex_scanner import Dialect
from revlsp.prose.limits import Closers
from revlsp.prose.marks import Block
from revlsp.settings import Settings

_BLANK_LINES = re.compile(r"\n(?:[ \t]*\n)+")
_DOCUMENT = re.compile(r"\\begin\{document\}")
_COMMENT = re.compile(r"(?<!\\)%")
_LONGEST_GROUP = 30
"""In paragraphs. A brace that is still open after so many was never closed."""


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    body = Dialect.of(settings)
    preamble = replace(body, preamble=True)
    begin = next((found.start() for found in _uncommented(_DOCUMENT, text)), 0)
    begin = begin if "\\documentclass" in text[:begin] else 0
    cuts = sorted({0, begin, *(cut for cut in _cuts(text, body) if cut > begin), len(text)})
    spans = list(itertools.pairwise(cuts))
    depths = [text.count("{", *span) - text.count("}", *span) for span in spans]
    first = 0
    while first < len(spans):
        last = _balanced_at(depths, first) if spans[first][0] >= begin else first
        start, end = spans[first][0], spans[last][1]
        yield Block(start, end, preamble if end <= begin else body)
        first = last + 1


def _cuts(text: str, dialect: Dialect) -> Iterator[int]:
    position = 0
    for start, end in (*_uncut_spans(text, dialect), (len(text), len(text))):
        yield from (blank.end() for blank in _BLANK_LINES.finditer(text, position, start))
        position = end


def _uncut_spans(text: str, dialect: Dialect) -> Iterator[tuple[int, int]]:
    """Code, pictures, quotations and `\\iffalse`, which may hold blank lines."""
    known = (macros.CODE_ENVIRONMENT, macros.PICTURE_ENVIRONMENT, macros.QUOTE_ENVIRONMENT)
    names = [*known, *map(re.escape, dialect.ignored)]
    opener = re.compile(rf"\\(?:begin\{{({'|'.join(names)})\}}|iffalse\b)")
    closers, position = Closers(text), 0
    for found in _uncommented(opener, text):
        closer = rf"\\end\{{{re.escape(found[1])}\}}" if found[1] else r"\\(?:fi|else)\b"
        if found.start() >= position and (close := closers.find(closer, found.end())):
            position = close.end()
            yield found.start(), position


def _uncommented(pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    for found in pattern.finditer(text):
        line = text[max(found.start() - 200, 0) : found.start()].rpartition("\n")[2]
        if not _COMMENT.search(line):
            yield found


def _balanced_at(depths: list[int], first: int) -> int:
    """The paragraph in which the braces that paragraph `first` opens are closed."""
    depth = 0
    for last in range(first, min(first + _LONGEST_GROUP, len(depths))):
        depth += depths[last]
        if depth <= 0:
            return last
    return first
