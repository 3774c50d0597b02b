"""reStructuredText and Sphinx. The body of a directive is prose unless it is known to be code."""

import re
from collections.abc import Iterator

from revlsp.prose import limits
from revlsp.prose.adapters import rst_tables as tables
from revlsp.prose.adapters.outline import Cursor, Line
from revlsp.prose.adapters.rst_inline import SYNTAX
from revlsp.prose.characters import word_set
from revlsp.prose.document import Role
from revlsp.prose.formulas import whole_formula
from revlsp.prose.marks import Block, Mark, comment_block, link_target
from revlsp.settings import Settings

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}|==|--")
_BULLET = re.compile(r"(?:[-*+•|]|\(?(?:\d{1,3}|#|[a-z]|[ivx]+)\)|(?:\d{1,3}|#|[a-z])\.)(?: +|$)")
_FIELD = re.compile(r":(?P<name>[^:`]+):(?: +|$)")
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(?P<name>[\w:.+-]+?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\]]+\](?: +|$)")
_TARGET = re.compile(r"^ *\.\. +_`?([^:`\n]+)`?:[ \n]+((?=\S*[/.#])\S++(?<![_:])) *$", re.MULTILINE)
_REFERENCE = re.compile(r"`([^`<]++)`_(?!\w)|(?<![\w.-])(\w++(?:[.-]\w++)*+)(?<=_)")

_CODE = word_set(
    """code code-block sourcecode literalinclude include raw highlight doctest testcode
    testoutput testsetup testcleanup productionlist toctree index graphviz digraph mermaid
    plot ipython autosummary currentmodule module role default-role tabularcolumns unicode
    contents"""
)
_NO_PROSE_ARGUMENT = frozenset({"image", "figure", "container", "only", "rst-class", "class"})
_ROLES = {"figure": Role.CAPTION, "epigraph": Role.QUOTE, "pull-quote": Role.QUOTE}
_SEEN_OPTIONS = frozenset({"alt", "caption", "synopsis", "header", "description"})


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    targets = {_name(name): address for name, address in _TARGET.findall(text)}
    for block in _Scanner(text).blocks():
        if targets and block.syntax is SYNTAX:
            links = _links(text[block.start : block.end], targets)
            block = block._replace(
                marks=tuple(sorted((*block.marks, *links), key=lambda m: m.start))
            )
        yield block


def _links(text: str, targets: dict[str, str]) -> Iterator[Mark]:
    for found in _REFERENCE.finditer(text) if "_" in text else ():
        if address := targets.get(_name(found[1] or found[2][:-1])):
            yield link_target(found.end(), found.end(), address)


def _name(reference: str) -> str:
    return " ".join(reference.lower().split())


class _Scanner:
    """A marker is cut off its line, and the rest is read again as an indented line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._cursor = Cursor(text)
        self._roles = [(-1, Role.BODY)]
        """The role of whatever is indented further than each marker."""
        self._marked_line = -1

    def blocks(self) -> Iterator[Block]:
        while line := self._cursor.next_filled():
            while line.indent <= self._roles[-1][0]:
                self._roles.pop()
            yield from self._construct(line)

    def _construct(self, line: Line) -> Iterator[Block]:
        cursor = self._cursor
        if _ADORNMENT.fullmatch(line.text):
            cursor.take()
        elif directive := _DIRECTIVE.match(line.text):
            yield from self._directive(line, directive["name"].lower(), directive.end())
        elif footnote := _FOOTNOTE.match(line.text):
            self._enter(line, footnote.end(), Role.FOOTNOTE)
        elif line.text.startswith((".. _", "__ ")) or (line.text == ".." and not cursor.below.text):
            cursor.take(lambda more: more.text and more.indent > line.indent)
        elif line.text.partition(" ")[0] == "..":
            yield comment_block(line.start, self._indented(line.indent)[-1].end)
        elif _ADORNMENT.fullmatch(cursor.below.text) and cursor.below.indent <= line.indent:
            yield Block(line.start, cursor.take()[0].end, SYNTAX, Role.HEADING)
        elif tables.GRID_BORDER.fullmatch(line.text):
            yield from tables.grid_cells(cursor.take(lambda more: more.text.startswith(("+", "|"))))
        elif tables.SIMPLE_BORDER.fullmatch(line.text):
            yield from tables.simple_cells(cursor)
        elif line.text.startswith(">>>"):
            cursor.take_paragraph()
        elif marker := _BULLET.match(line.text) or _FIELD.match(line.text):
            self._enter(line, marker.end(), Role.ITEM)
        else:
            yield self._paragraph(line)

    def _paragraph(self, line: Line) -> Block:
        cursor, (marker, role) = self._cursor, self._roles[-1]
        if cursor.at == self._marked_line:
            # The lines after a marker's own need only be indented further than the marker.
            lines = cursor.take(lambda more: more.text and more.indent > marker)
        else:
            after_blank = not cursor.lines[cursor.at - 1].text
            role = Role.QUOTE if marker < 0 < line.indent and after_blank else role
            lines = cursor.take(lambda more: more.text and more.indent == line.indent)
        if lines[-1].text.endswith("::"):
            cursor.at -= 1
            self._indented(lines[-1].indent)
        return Block(line.start, lines[-1].end, SYNTAX, role)

    def _directive(self, line: Line, name: str, length: int) -> Iterator[Block]:
        first = self._cursor.at
        body = self._indented(line.indent)
        head = next((n for n, row in enumerate(body) if not row.text), len(body))
        options = next((n for n in range(1, head) if _FIELD.match(body[n].text)), head)
        argument = line.after(length)
        content = body[head].start if head < len(body) else body[-1].end
        role = _ROLES.get(name, Role.BODY)
        has_title = name not in _CODE and name not in _NO_PROSE_ARGUMENT
        if name == "math":
            start = argument.start if argument.text or options == head else content
            yield Block(start, body[-1].end, whole_formula)
            return
        if has_title and options == head and name != "csv-table":
            self._cursor.at = first
            self._enter(line, length, role)
            return
        if has_title:
            yield Block(argument.start, body[options - 1].end, SYNTAX, Role.CAPTION)
        yield from _seen_options(body[options:head])
        if name == "csv-table":
            yield from tables.csv_cells(self._text, content, body[-1].end)
        elif name not in _CODE:
            self._cursor.at = first + head
            self._push(line, role)

    def _enter(self, line: Line, length: int, role: Role) -> None:
        self._push(line, role)
        self._marked_line = self._cursor.at
        self._cursor.lines[self._cursor.at] = line.after(length)

    def _push(self, line: Line, role: Role) -> None:
        self._roles.append((line.indent, role))
        limits.check_nesting(len(self._roles))

    def _indented(self, indent: int) -> list[Line]:
        return self._cursor.take(lambda line: not line.text or line.indent > indent)


def _seen_options(lines: list[Line]) -> Iterator[Block]:
    fields = [(n, found) for n, line in enumerate(lines) if (found := _FIELD.match(line.text))]
    for (first, field), (last, _) in zip(fields, [*fields[1:], (len(lines), None)], strict=False):
        if field["name"] in _SEEN_OPTIONS:
            yield Block(lines[first].start + field.end(), lines[last - 1].end, SYNTAX, Role.CAPTION)
