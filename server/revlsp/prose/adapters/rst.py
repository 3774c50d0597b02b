"""reStructuredText and Sphinx. The body of a directive is prose unless it is known to be code."""

import re
from collections.abc import Callable, Iterable, Iterator

from revlsp.prose import limits
from revlsp.prose.adapters import rst_tables as tables
from revlsp.prose.adapters.outline import Line, lines_of
from revlsp.prose.adapters.rst_inline import SYNTAX
from revlsp.prose.document import Role
from revlsp.prose.formulas import formula
from revlsp.prose.marks import Block, Mark, comment_block, link_target
from revlsp.settings import Settings

_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}|==|--")
_BULLET = re.compile(r"(?:[-*+•|]|\(?(?:\d{1,3}|#|[a-z]|[ivx]+)\)|(?:\d{1,3}|#|[a-z])\.)(?: +|$)")
_FIELD = re.compile(r":(?P<name>[^:`]+):(?: +|$)")
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?(?P<name>[\w:.+-]+?) ?::(?: +|$)")
_FOOTNOTE = re.compile(r"\.\. +\[[^\]]+\](?: +|$)")
_TARGET = re.compile(r"^ *\.\. +_`?([^:`\n]+)`?:[ \n]+(\S*[/.#]\S*[^\s_:]) *$", re.MULTILINE)
_REFERENCE = re.compile(r"`([^`<]++)`_(?!\w)|(?<![\w.-])([\w.-]++)(?<=_)")

_CODE = frozenset(
    [
        "code",
        "code-block",
        "sourcecode",
        "literalinclude",
        "include",
        "raw",
        "highlight",
        "doctest",
        "testcode",
        "testoutput",
        "testsetup",
        "testcleanup",
        "productionlist",
        "toctree",
        "index",
        "graphviz",
        "digraph",
        "mermaid",
        "plot",
        "ipython",
        "autosummary",
        "currentmodule",
        "module",
        "role",
        "default-role",
        "tabularcolumns",
        "unicode",
        "contents",
    ]
)
_NO_PROSE_ARGUMENT = frozenset({"image", "figure", "container", "only", "rst-class", "class"})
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


def _math(text: str) -> Iterable[Mark]:
    return formula(0, len(text), text)


class _Scanner:
    """A marker is cut off its line, and the rest is read again as an indented line."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = lines_of(text)
        self._at = 0
        self._roles = [(-1, Role.BODY)]
        """The role of whatever is indented further than each marker."""

    def blocks(self) -> Iterator[Block]:
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if not line.text or _ADORNMENT.fullmatch(line.text):
                self._at += 1
                continue
            while line.indent <= self._roles[-1][0]:
                self._roles.pop()
            yield from self._construct(line)

    def _construct(self, line: Line) -> Iterator[Block]:
        below = self._lines[self._at + 1]
        if directive := _DIRECTIVE.match(line.text):
            yield from self._directive(line, directive["name"].lower(), directive.end())
        elif footnote := _FOOTNOTE.match(line.text):
            self._enter(line, footnote.end(), Role.FOOTNOTE)
        elif line.text.startswith((".. ", "__ ")) or line.text == "..":
            alone = (line.text == ".." and not below.text) or line.text.startswith(".. _")
            taken = self._paragraph_lines(line.indent + 1) if alone else self._indented(line.indent)
            yield comment_block(line.start, taken[-1].end)
        elif _ADORNMENT.fullmatch(below.text) and below.indent <= line.indent:
            self._at += 2
            yield Block(line.start, line.end, SYNTAX, Role.HEADING)
        elif tables.GRID_BORDER.fullmatch(line.text):
            yield from tables.grid_cells(self._take(lambda next: next.text.startswith(("+", "|"))))
        elif tables.SIMPLE_BORDER.fullmatch(line.text):
            yield from tables.simple_cells(self._simple_table())
        elif line.text.startswith(">>>"):
            self._paragraph_lines(line.indent)
        elif marker := _BULLET.match(line.text) or _FIELD.match(line.text):
            self._enter(line, marker.end(), Role.ITEM)
        else:
            yield from self._paragraph(line)

    def _paragraph(self, line: Line) -> Iterator[Block]:
        marker, role = self._roles[-1]
        # The lines after a marker's own need only be indented further than the marker.
        hanging = self._text[self._text.rfind("\n", 0, line.start) + 1 : line.start].strip()
        if hanging:
            lines = self._take(lambda next: bool(next.text) and marker < next.indent)
        else:
            lines = self._take(lambda next: bool(next.text) and next.indent == line.indent)
        yield Block(line.start, lines[-1].end, SYNTAX, role)
        if lines[-1].text.endswith("::"):
            self._at -= 1
            self._indented(lines[-1].indent)

    def _directive(self, line: Line, name: str, length: int) -> Iterator[Block]:
        first = self._at
        body = self._indented(line.indent)
        head = next((n for n, row in enumerate(body) if not row.text), len(body))
        options = next((n for n in range(1, head) if _FIELD.match(body[n].text)), head)
        argument = line.after(length)
        content = body[head].start if head < len(body) else body[-1].end
        if name == "math":
            yield Block(argument.start if argument.text else content, body[-1].end, _math)
            return
        is_prose = name not in _CODE
        if is_prose and options == head and name not in _NO_PROSE_ARGUMENT | {"csv-table"}:
            self._at = first
            self._enter(line, length, Role.BODY)
            return
        if is_prose and name not in _NO_PROSE_ARGUMENT:
            yield Block(argument.start, body[options - 1].end, SYNTAX, Role.CAPTION)
        yield from _seen_options(body[options:head])
        if name == "csv-table":
            yield from tables.csv_cells(self._text, content, body[-1].end)
        elif is_prose:
            self._at = first + head
            self._roles.append((line.indent, Role.CAPTION if name == "figure" else Role.BODY))

    def _enter(self, line: Line, length: int, role: Role) -> None:
        self._roles.append((line.indent, role))
        limits.check_nesting(len(self._roles))
        self._lines[self._at] = line.after(length)

    def _simple_table(self) -> list[Line]:
        """Up to the border before a blank line; if there is none, the first paragraph."""
        first, lines = self._at, self._lines
        for last in range(first + 1, min(first + 2000, len(lines) - 1)):
            if tables.SIMPLE_BORDER.fullmatch(lines[last].text):
                if not lines[last + 1].text:
                    self._at = last + 1
                    return lines[first : self._at]
                if not lines[last - 1].text:
                    break
        return self._paragraph_lines(0)

    def _paragraph_lines(self, indent: int) -> list[Line]:
        return self._take(lambda line: bool(line.text) and line.indent >= indent)

    def _indented(self, indent: int) -> list[Line]:
        return self._take(lambda line: not line.text or line.indent > indent)

    def _take(self, belongs: Callable[[Line], bool]) -> list[Line]:
        """The current line, and those after it that belong with it."""
        first = self._at
        self._at += 1
        while self._at < len(self._lines) and belongs(self._lines[self._at]):
            self._at += 1
        return self._lines[first : self._at]


def _seen_options(lines: list[Line]) -> Iterator[Block]:
    fields = [(n, found) for n, line in enumerate(lines) if (found := _FIELD.match(line.text))]
    for (first, field), (last, _) in zip(fields, [*fields[1:], (len(lines), None)], strict=False):
        if field["name"] in _SEEN_OPTIONS:
            yield Block(lines[first].start + field.end(), lines[last - 1].end, SYNTAX, Role.CAPTION)
