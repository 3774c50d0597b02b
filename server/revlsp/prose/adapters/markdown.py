"""Markdown, Quarto and R Markdown, through pyromark's CommonMark parser."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

import pyromark

from revlsp.prose import limits
from revlsp.prose.adapters.front_matter import front_matter_blocks, front_matter_end
from revlsp.prose.adapters.markdown_inline import PARSED, UNPARSED
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import formula
from revlsp.prose.marks import Block, Effect, Mark, link_target, literal, struck_out
from revlsp.settings import Settings

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_ROLES = {
    "Heading": Role.HEADING,
    "Item": Role.ITEM,
    "TableCell": Role.CELL,
    "FootnoteDefinition": Role.FOOTNOTE,
}
_SPANS = {"Emphasis", "Strong", "Strikethrough", "Link", "Image"}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    start = front_matter_end(text)
    yield from front_matter_blocks(text, start, UNPARSED)
    yield from _Walk(text).blocks("\n" * start + text[start:])


class _Walk:
    """Gathers each run of inline events into a block."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._roles = [Role.BODY]
        self._links: list[dict[str, str]] = []
        self._marks: list[Mark] = []
        self._start = self._end = -1

    def blocks(self, parsed: str) -> Iterator[Block]:
        skipping = False
        for name, value, start, end in _events(parsed):
            tag = (
                value
                if name not in ("Start", "End") or isinstance(value, str)
                else next(iter(value))
            )
            if name not in ("Start", "End", "Rule") or tag in _SPANS:
                if not skipping:
                    self._inline(name, tag, value, start, end)
                continue
            if self._start >= 0:
                yield self._finish()
            skipping = name == "Start" and tag in ("CodeBlock", "HtmlBlock")
            if name == "Start":
                self._roles.append(_ROLES.get(tag, self._roles[-1]))
                limits.check_nesting(len(self._roles) // 2)
                if tag == "HtmlBlock":
                    yield Block(start, end, UNPARSED, self._roles[-1])
            elif name == "End":
                self._roles.pop()

    def _inline(self, name: str, tag: Any, value: Any, start: int, end: int) -> None:
        if name == "End":
            self._close(tag, end)
            return
        if self._start < 0:
            self._start = self._end = start - self._text.startswith("\\", max(start - 1, 0), start)
        if start > self._end:
            self._marks.append(Mark(self._end, start, Effect.MARKUP))
        if name == "Start":
            self._end = start
            self._open(tag, value, start)
            return
        self._end = end
        if name == "Text" and value != self._text[start:end]:
            self._marks.append(Mark(start, end, Effect.TEXT, value))
        elif name == "Code":
            self._marks.append(literal(start, end, TokenKind.CODE, value))
        elif name in ("InlineMath", "DisplayMath"):
            self._marks += formula(start, end, value)
        elif name == "HardBreak" and self._text[start] == "\\":
            self._marks.append(Mark(start, start + 1, Effect.HIDDEN))
        elif name in ("FootnoteReference", "TaskListMarker"):
            self._marks.append(Mark(start, end, Effect.HIDDEN))

    def _open(self, tag: str, value: Any, start: int) -> None:
        if tag == "Strikethrough":
            self._marks.append(struck_out(start, start))
        elif tag in ("Link", "Image"):
            self._links.append(value[tag])

    def _close(self, tag: str, end: int) -> None:
        link = self._links.pop() if tag in ("Link", "Image") else None
        if link and link["link_type"] not in ("Autolink", "Email"):
            self._marks.append(link_target(self._end, end, link["dest_url"]))
        else:
            self._marks.append(Mark(self._end, end, Effect.MARKUP))
        self._end = end

    def _finish(self) -> Block:
        marks = tuple(mark.shifted(-self._start) for mark in self._marks)
        block = Block(self._start, self._end, PARSED, self._roles[-1], marks)
        self._marks, self._start = [], -1
        return block


def _events(text: str) -> Iterator[tuple[str, Any, int, int]]:
    """Each event's name, value and offsets; pyromark itself counts bytes."""
    text = _SURROGATE.sub("\ufffd", text)
    wide = [(found.start(), len(found[0].encode()) - 1) for found in _NOT_ASCII.finditer(text)]
    extra = [0, *accumulate(width for _, width in wide)]
    ends = [offset + 1 + extra[number + 1] for number, (offset, _) in enumerate(wide)]
    events: Any = pyromark.events_with_range(text, options=_OPTIONS)
    for event, span in events:
        name, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        start, end = span["start"], span["end"]
        yield (
            name,
            value,
            start - extra[bisect_right(ends, start)],
            end - extra[bisect_right(ends, end)],
        )
