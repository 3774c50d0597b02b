"""AsciiDoc, as Asciidoctor reads it."""

import re
from collections.abc import Iterator

from revlsp.prose.adapters.asciidoc_inline import PASSTHROUGH, SYNTAX, TABLE
from revlsp.prose.adapters.outline import Cursor, Line
from revlsp.prose.document import Role
from revlsp.prose.formulas import whole_formula
from revlsp.prose.marks import Block, comment_block
from revlsp.settings import Settings

_FENCE = re.compile(r"([-.+/])\1{3,}$|```|[|,:!]={3,}$")
_CONTAINER = re.compile(r"([=*_])\1{3,}$|--$|\+$|'''$|<<<$")
_ATTRIBUTES = re.compile(r"\[(?:\[[^\]]*\]|(?P<style>[\w-]*+)[^\]]*)\]$")
_ENTRY = re.compile(r":!?(?P<name>\w[\w-]*)!?:(?: +|$)")
_MACRO = re.compile(
    r"(?P<name>[a-z]+)::[^\s\[]*\[\"?(?P<text>.*?)\"?(?:, *(?:\d+|\w+=[^\]]*))*+\]$"
)
_HEADING = re.compile(r"(?:={1,6}|#{1,6}) +")
_UNDERLINE = re.compile(r"([-=~^+])\1+")
_TITLE = re.compile(r"\.(?=[^\s.])")
_BULLET = re.compile(r"(?:\*{1,5}|-|\.{1,5}|\d{1,3}\.|<(?:\d+|\.)>) +(?:\[[ x*]\] +)?")
_TERM = re.compile(r"(?<=[^\s:;])(?::{2,4}|;;)(?: |$)")
_CODE_STYLES = ("source", "listing", "literal", "comment", "plantuml", "ditaa", "mermaid")
_MATH_STYLES = ("stem", "latexmath", "asciimath")


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    if text.startswith("-----BEGIN PGP"):  # Keys and signatures end in `.asc` too.
        return
    cursor = Cursor(text)
    used = {"description", "doctitle", *re.findall(r"\{([\w-]+)\}", text)}
    style, quoted = "", False
    while line := cursor.next_filled():
        if attributes := _ATTRIBUTES.match(line.text):
            style = attributes["style"] or style
            cursor.take()
            continue
        if _TITLE.match(line.text):
            yield Block(line.start + 1, cursor.take()[0].end, SYNTAX, Role.CAPTION)
            continue
        if fence := _FENCE.match(line.text):
            yield from _fenced(cursor.take_through(fence[0]), style)
        elif line.text == "--" and style in _CODE_STYLES:
            cursor.take_through("--")
        elif _CONTAINER.match(line.text):
            quoted ^= cursor.take()[0].text.startswith("____")
        elif entry := _ENTRY.match(line.text):
            lines = cursor.take(lambda _: cursor.lines[cursor.at - 1].text.endswith(" \\"))
            if entry["name"] in used:
                yield Block(line.start + entry.end(), lines[-1].end, SYNTAX)
        elif style in _CODE_STYLES:
            cursor.take_paragraph()
        else:
            role = Role.QUOTE if quoted or style in ("quote", "verse") else Role.BODY
            yield from _prose(cursor, line, role)
        style = ""


def _fenced(lines: list[Line], style: str) -> Iterator[Block]:
    sign, start = lines[0].text[0], lines[0].end
    end = lines[-1].start if len(lines) > 1 and lines[-1].text == lines[0].text else lines[-1].end
    if sign == "/":
        yield comment_block(start, end)
    elif sign == "+":
        yield Block(start, end, whole_formula if style in _MATH_STYLES else PASSTHROUGH)
    elif sign in "|,:!":
        yield Block(start, end, TABLE, Role.CELL)


def _prose(cursor: Cursor, line: Line, role: Role) -> Iterator[Block]:
    below = cursor.below.text
    if line.text.startswith("//"):
        yield comment_block(line.start, cursor.take()[0].end)
    elif heading := _HEADING.match(line.text):
        length = len(cursor.take()[0].text.removesuffix(" " + heading[0].strip()))
        yield Block(
            line.start + min(heading.end(), length), line.start + length, SYNTAX, Role.HEADING
        )
    elif _UNDERLINE.fullmatch(below) and abs(len(below) - len(line.text)) < 2:
        cursor.at += 2
        yield Block(line.start, line.end, SYNTAX, Role.HEADING)
    elif macro := _MACRO.match(line.text):
        cursor.take()
        if macro["name"] in ("image", "ifdef", "ifndef"):
            start, end = macro.span("text")
            yield Block(line.start + start, line.start + end, SYNTAX, Role.CAPTION)
    elif (bullet := _BULLET.match(line.text)) or _TERM.search(line.text):
        lines = cursor.take(lambda more: _continues(more) and not _starts_item(more))
        yield Block(line.start + (bullet.end() if bullet else 0), lines[-1].end, SYNTAX, Role.ITEM)
    else:
        lines = cursor.take(_continues)
        above = cursor.lines[max(cursor.at - len(lines) - 2, 0)]
        # An indented paragraph is literal, unless it is the definition of the term above it.
        if not line.indent or above.text.endswith("::"):
            yield Block(line.start, lines[-1].end, SYNTAX, role)


def _continues(line: Line) -> bool:
    patterns = (_FENCE, _CONTAINER, _ATTRIBUTES, _MACRO, _ENTRY)
    return bool(line.text) and not any(pattern.match(line.text) for pattern in patterns)


def _starts_item(line: Line) -> bool:
    return bool(_BULLET.match(line.text) or _TERM.search(line.text))
