"""Typst. Markup is prose; in code, so are content blocks and strings of several words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from revlsp.prose import limits
from revlsp.prose.characters import UNSPACED
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.formulas import display, formula
from revlsp.prose.marks import Block, Effect, Mark, citation, link_target, literal, struck_out
from revlsp.settings import Settings

_IN_PARAGRAPH = r"(?!\n[ \t]*\n)"
_SHARED = rf"""
    (?P<raw>(?P<fence>`{{3,}}+)(?:(?!\n\ *\n\ *(?P=fence)\w)[\s\S])*?(?P=fence))
  | (?P<code>`(?:{_IN_PARAGRAPH}[^`])*+`)
  | (?P<math>\$(?:{_IN_PARAGRAPH}[^$\\]|\\.)*+\$)
  | (?P<comment>//.*|/\*(?:(?!/\*)[\s\S])*?\*/)
"""
_MARKUP = re.compile(
    rf"""(?=[`$/\\h<@*_~\#\[\]\n])(?:{_SHARED}
  | (?P<escape>\\(?:u\{{\w+\}}|\S)?)
  | (?P<url>https?://[!#-'*-;=?-Z^-z~]*[a-zA-Z0-9/=])
  | (?P<label><[\w:.-]++>)
  | (?P<reference>@[a-zA-Z][a-zA-Z0-9_:.-]*(?<![:.]))
  | (?P<style>(?<![a-zA-Z0-9])[*_]|[*_](?![a-zA-Z0-9]))
  | (?P<sign>[~\#\[\]\n]))""",
    re.VERBOSE,
)
_CODE = re.compile(
    rf"""(?=[`$/"()\[\]{{}}\n;])(?:{_SHARED}
  | (?P<string>"(?:{_IN_PARAGRAPH}[^"\\]|\\.)*+")
  | (?P<sign>[()\[\]{{}}\n;]))""",
    re.VERBOSE,
)
_LINE_START = re.compile(r"(?P<blank>(?:[ \t]*\n)*+)[ \t]*+(?P<marker>(?:=+|[-+/]|\d+\.)[ \t])?")
_NAME = re.compile(r"(?:context +)?((?:[a-zA-Z_][a-zA-Z0-9_-]*+(?:\.(?=[a-zA-Z_]))?)*+)")
_BRANCHES = ("if", "for", "while")
_STATEMENTS = ("let", "set", "show", "import", "include", *_BRANCHES)
_ELSE = re.compile(r" *else\b")
_WORDS = re.compile(rf"[^\W\d]{{2}}\W? +[^\W\d]{{2}}|[{UNSPACED}]")
_PARAMETER = re.compile(r"(?<![\w-])([\w-]+):[\s(]*$")
_UNSEEN_PARAMETERS = ("font", "numbering", "style")
_STRING = re.compile(r'"([^"]*)"')
_ASIDES = {"footnote": Role.FOOTNOTE, "quote": Role.QUOTE, "heading": Role.HEADING}


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    scanner = _Scanner(text)
    marks, _ = scanner.markup(0, depth=0)
    for (start, first), (end, last) in pairwise([(0, 0), *scanner.cuts, (len(text), len(marks))]):
        shifted = tuple(mark.shifted(-start) for mark in marks[first:last])
        yield Block(start, end, _already_marked, Role.BODY, shifted)


def _already_marked(text: str) -> Iterable[Mark]:
    return ()


class _Part(NamedTuple):
    """Prose inside code."""

    start: int
    end: int
    marks: list[Mark]


class _Scanner:
    """Markup and code nest in each other. A bracket that is never closed is read as prose."""

    def __init__(self, text: str) -> None:
        self.cuts: list[tuple[int, int]] = []
        """Each blank line outside every bracket: its offset, and the number of marks before."""
        self._text = text
        self._unclosed: set[int] = set()

    def markup(self, position: int, depth: int) -> tuple[list[Mark], int | None]:
        """The marks up to the bracket that closes this content, and that bracket's offset."""
        limits.check_nesting(depth)
        marks: list[Mark] = []
        brackets = 0
        position, in_heading = self._line_start(position, position, marks, False)
        while found := _MARKUP.search(self._text, position):
            start, position = found.span()
            if found[0] == "]" and depth and not brackets:
                return marks, start
            if found[0] in "[]":
                brackets = brackets + 1 if found[0] == "[" else max(brackets - 1, 0)
            elif found[0] == "#":
                position = self._expression(start, marks, depth)
            elif found[0] == "\n":
                position, in_heading = self._line_start(start, position, marks, in_heading)
                if not depth and self._text.count("\n", start, position) > 1:
                    self.cuts.append((start, len(marks) - 1))
            else:
                marks += _simple(found)
        return marks, None

    def _line_start(
        self, start: int, position: int, marks: list[Mark], after_heading: bool
    ) -> tuple[int, bool]:
        line = _LINE_START.match(self._text, position)
        assert line
        marker = line["marker"] or ""
        role = Role.HEADING if marker.startswith("=") else Role.ITEM if marker else ""
        if role or after_heading or (line["blank"] and start < position):
            marks.append(Mark(start, line.end(), Effect.BREAK, role))
            return line.end(), role is Role.HEADING
        return position, False

    def _expression(self, start: int, marks: list[Mark], depth: int) -> int:
        """Mark what follows a `#`, and return the offset after it."""
        found = _NAME.match(self._text, start + 1)
        assert found
        name, end = found[1], found.end()
        is_statement = name in _STATEMENTS
        parts: list[_Part] = []
        while is_statement or self._text.startswith(("(", "[") if name else ("(", "[", "{"), end):
            if not (code := self._code(end, name, depth + 1)):
                break
            parts, end = parts + code[0], code[1]
            if is_statement:
                break
        if end > start + 1:
            marks += _call(self._text, name, start, end, parts)
        return end

    def _code(self, start: int, name: str, depth: int) -> tuple[list[_Part], int] | None:
        """The prose in one bracket, or in a statement, and the offset after that."""
        parts: list[_Part] = []
        position, brackets = start, 0
        while start not in self._unclosed and (found := _CODE.search(self._text, position)):
            sign, position = found[0], found.end()
            if not brackets and (sign in "\n;])}" or found["comment"]):
                return parts, found.start()
            if sign == "[":
                marks, close = self.markup(position, depth)
                if close is None:
                    break
                parts.append(_Part(position, close, marks))
                position = close + 1
            elif found["string"] and self._is_seen(found, name):
                parts.append(_Part(found.start() + 1, position - 1, []))
            elif name in ("table", "grid") and (found["math"] or found["code"]):
                parts.append(_Part(*found.span(), list(_simple(found))))
            brackets += (sign in "({") - (sign in ")}")
            limits.check_nesting(brackets)
            last_branch = (
                name in _BRANCHES and sign in "[}" and not _ELSE.match(self._text, position)
            )
            if not brackets and (last_branch or name not in _STATEMENTS):
                return parts, position
        else:
            if not brackets and name in _STATEMENTS and start not in self._unclosed:
                return parts, len(self._text)
        self._unclosed.add(start)
        limits.check_unclosed(len(self._unclosed))
        return None

    def _is_seen(self, string: re.Match[str], name: str) -> bool:
        if name in ("import", "include", "link", "raw"):
            return False
        parameter = _parameter(self._text, string.start())
        if parameter in ("title", "caption", "alt") or (name == "table" and not parameter):
            return True
        return parameter not in _UNSEEN_PARAMETERS and bool(_WORDS.search(string[0]))


def _parameter(text: str, value: int) -> str:
    """The name before the value at this offset."""
    found = _PARAMETER.search(text, max(value - 40, 0), value)
    return found[1] if found else ""


def _simple(found: re.Match[str]) -> Iterable[Mark]:
    start, end, text = *found.span(), found[0]
    match found.lastgroup:
        case "raw":
            return [Mark(start, end, Effect.BREAK)]
        case "code":
            return [literal(start, end, TokenKind.CODE, text[1:-1])]
        case "math":
            return (display if text[1].isspace() else formula)(start, end, text[1:-1])
        case "comment":
            return [Mark(start, end, Effect.COMMENT)]
        case "url":
            return [literal(start, end, TokenKind.LINK, text)]
        case "reference":
            return [literal(start, end, TokenKind.REFERENCE, text[1:])]
        case "label":
            return [Mark(start, end, Effect.HIDDEN)]
        case "style":
            return [Mark(start, end, Effect.MARKUP)]
    if text.startswith("\\u{"):
        return [literal(start, end, TokenKind.MACRO, text[1:])]
    return [Mark(start, end, Effect.TEXT, text[1:] or " ")]


def _call(text: str, name: str, start: int, end: int, parts: list[_Part]) -> Iterator[Mark]:
    source = text[start + 1 : end]
    strings = _STRING.findall(text, start, parts[0].start if parts else end)
    if not parts:
        yield _opaque_call(name, start, end, source, strings)
    elif len(parts) == 1 and name not in _STATEMENTS and not _parameter(text, parts[0].start - 1):
        (part,) = parts
        opening, closing = (
            Mark(start, part.start, Effect.MARKUP),
            Mark(part.end, end, Effect.MARKUP),
        )
        if name in _ASIDES:
            opening = Mark(start, part.start, Effect.NOTE, _ASIDES[name])
            closing = Mark(part.end, end, Effect.NOTE_END)
        elif name == "link" and strings:
            closing = link_target(part.end, end, strings[0])
        elif name == "strike":
            opening = struck_out(start, part.start)
        yield from (opening, *part.marks, closing)
    else:
        # Each part is prose of its own, and the sentence around the call goes on after it.
        for part in parts:
            is_caption = _parameter(text, part.start - 1) in ("caption", "alt")
            is_cell = "table(" in text[max(start, part.start - 200) : part.start] or name == "table"
            role = (
                Role.CAPTION
                if is_caption
                else Role.CELL
                if is_cell
                else _ASIDES.get(name, Role.BODY)
            )
            yield Mark(start, part.start, Effect.NOTE, role)
            yield from part.marks
            start = part.end
            yield Mark(start, start, Effect.NOTE_END)
        yield Mark(start, end, Effect.HIDDEN)


def _opaque_call(name: str, start: int, end: int, source: str, strings: list[str]) -> Mark:
    if name in _STATEMENTS or "```" in source:
        return Mark(start, end, Effect.HIDDEN)
    if name == "cite":
        return citation(start, end, re.findall(r"<([^<>]+)>", source) or strings)
    if name in ("link", "raw") and strings:
        return literal(start, end, TokenKind.LINK if name == "link" else TokenKind.CODE, strings[0])
    text = re.sub(r",(?=\))", "", "".join(source.split()))
    return Mark(start, end, TokenKind.MACRO, text, "".join(strings[:1]).strip() or name or text)
