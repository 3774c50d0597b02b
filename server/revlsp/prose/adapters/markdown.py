"""Markdown, with what Pandoc, Quarto, R Markdown, MyST and MkDocs add to CommonMark."""

import re
from collections.abc import Iterator
from itertools import count

from revlsp.prose import limits
from revlsp.prose.adapters import markdown_repairs as repairs
from revlsp.prose.adapters.front_matter import front_matter_blocks, front_matter_end
from revlsp.prose.adapters.markdown_events import Event, events
from revlsp.prose.adapters.markdown_inline import PARSED, UNPARSED
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import display, formula
from revlsp.prose.marks import Block, Effect, Mark, link_target, literal, struck_out
from revlsp.settings import Settings

_ROLES = {
    "Heading": Role.HEADING,
    "Item": Role.ITEM,
    "TableCell": Role.CELL,
    "FootnoteDefinition": Role.FOOTNOTE,
    "BlockQuote": Role.QUOTE,
}
_SPANS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_CHUNK_CAPTION = re.compile(
    r"""^#\| *(?:fig|tbl)[-.](?:cap|alt): *["']?(.*?)["']? *$|fig\.cap *= *"([^"\n]*)\"""",
    re.MULTILINE,
)
_MODULE_CODE = re.compile(r"(?:import|export)\s")
_CLAUSE = re.compile(r" *(?:\d{1,2}|[a-zA-Z]|[ivx]+)[.)] +\S+ \w+")
"""Under a lettered clause, which is no list to CommonMark, an indented clause would be code."""
_ADMONITION = ("!!!", "???", "===")


def blocks(text: str, settings: Settings, *, mdx: bool = False) -> list[Block]:
    body = front_matter_end(text)
    own_lines = [span for span in repairs.own_lines(text) if span[0] >= body]
    changes = [repairs.erased(text, *span) for span in ((0, body), *own_lines)]
    changes += repairs.display_math(text)
    parsed = text
    for attempt in count():
        limits.check_unclosed(attempt)
        parsed = repairs.repaired(parsed, changes)
        walk = _Walk(text, parsed, own_lines, mdx)
        if not (changes := walk.run()):
            break
    return [*front_matter_blocks(text, body, UNPARSED), *walk.blocks]


class _Walk:
    """One pass over the events, which gathers each run of inline ones into a block."""

    def __init__(self, text: str, parsed: str, own_lines: list[tuple[int, int]], mdx: bool) -> None:
        self.blocks: list[Block] = []
        self._text = text
        self._parsed = parsed
        self._own_lines = own_lines[::-1]
        self._mdx = mdx
        self._repairs: list[repairs.Repair] = []
        self._roles = [Role.BODY]
        self._in_admonition = False
        self._run: _Run | None = None

    def run(self) -> list[repairs.Repair]:
        """Fill `blocks`, and return the repairs without which they are wrong."""
        skipped = 0
        for event in events(self._parsed):
            if event.edge and event.name not in _SPANS:
                self._end_run()
                if event.edge == "Start":
                    skipped = max(skipped, self._enter(event))
                else:
                    self._roles.pop()
            elif event.start >= skipped and event.name != "Rule":
                self._run = self._run or _Run(self._text, event.start)
                self._run.add(event)
        self._own_lines_before(len(self._text))
        return self._repairs

    def _enter(self, event: Event) -> int:
        """Return the offset up to which the events say nothing more."""
        _, name, value, start, end = event
        self._own_lines_before(start)
        outer = self._roles[-1]
        self._roles.append(outer if outer is Role.QUOTE else _ROLES.get(name, outer))
        limits.check_nesting(len(self._roles))
        if name == "HtmlBlock":
            self._repairs += repairs.raw_html(self._parsed, start, end)
            self.blocks.append(Block(start, end, UNPARSED, outer))
        elif name == "CodeBlock" and value != "Indented":
            self._repairs += repairs.fenced_code(self._parsed, start, end, value["Fenced"])
            if value["Fenced"].startswith("{"):
                self.blocks += _chunk_captions(self._text, start, end)
        elif name == "CodeBlock":
            if self._mdx or self._in_admonition or _CLAUSE.match(self._text, start):
                self._indented_prose(start, end)
        elif not (self._mdx and name == "Paragraph" and _MODULE_CODE.match(self._text, start)):
            self._in_admonition &= self._text[start - 1 : start] in (" ", "\t")
            return 0
        while self._own_lines and self._own_lines[-1][0] < end:
            self._own_lines.pop()
        return end

    def _indented_prose(self, start: int, end: int) -> None:
        offset, dedented = repairs.indented_prose(self._parsed, start, end)
        if self._parsed.startswith(dedented, offset):
            self.blocks.append(Block(start, end, UNPARSED, self._roles[-1]))
        else:
            self._repairs.append((offset, dedented))

    def _own_lines_before(self, offset: int) -> None:
        while self._own_lines and self._own_lines[-1][0] < offset:
            start, end = self._own_lines.pop()
            self._in_admonition = self._text[start:end].lstrip().startswith(_ADMONITION)
            self.blocks.append(Block(start, end, UNPARSED))

    def _end_run(self) -> None:
        if self._run:
            self.blocks.append(self._run.block(self._roles[-1]))
            self._run = None


class _Run:
    """The marks of one paragraph. Whatever lies between two events is markup."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self._start = self._end = start - text.startswith("\\", max(start - 1, 0), start)
        self._marks: list[Mark] = []
        self._targets: list[str | None] = []

    def add(self, event: Event) -> None:
        edge, name, value, start, end = event
        if edge == "End":
            target = self._targets.pop()
            markup = Mark(self._end, end, Effect.MARKUP)
            self._marks.append(markup if target is None else link_target(self._end, end, target))
        elif start > self._end:
            is_margin = not self._text[self._end : start].strip(" \t\n>")
            self._marks.append(
                Mark(self._end, start, Effect.HIDDEN if is_margin else Effect.MARKUP)
            )
        self._end = start if edge == "Start" else end
        if edge == "Start":
            has_target = value and value["link_type"] not in ("Autolink", "Email")
            self._targets.append(value["dest_url"] if has_target else None)
            if name == "Strikethrough":
                self._marks.append(struck_out(start, start))
        elif not edge:
            self._marks += self._leaf(name, value, start, end)

    def block(self, role: Role) -> Block:
        marks = tuple(mark.shifted(-self._start) for mark in self._marks)
        return Block(self._start, self._end, PARSED, role, marks)

    def _leaf(self, name: str, value: str, start: int, end: int) -> Iterator[Mark]:
        source = self._text[start:end]
        if name == "Text" and value != source and source.startswith("&"):
            yield Mark(start, end, Effect.TEXT, value)
        elif name == "Code":
            yield literal(start, end, TokenKind.CODE, value)
        elif name == "DisplayMath":
            yield from display(start, end, re.sub(r"\n *>", " ", source.strip("$")))
        elif name == "InlineMath" and not self._text[end : end + 1].isdigit():
            yield from formula(start, end, value)
        elif name in ("FootnoteReference", "TaskListMarker"):
            yield Mark(start, end, Effect.HIDDEN)


def _chunk_captions(text: str, start: int, end: int) -> Iterator[Block]:
    for caption in _CHUNK_CAPTION.finditer(text, start, end):
        yield Block(*caption.span(caption.lastindex or 0), UNPARSED, Role.CAPTION)
