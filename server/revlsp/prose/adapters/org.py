"""Org. Every block is prose but those for code, examples, export and comments."""

import re
from collections.abc import Iterable, Iterator

from revlsp.prose import inline
from revlsp.prose.adapters.outline import Cursor, Line
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.inline import Inline, Rule, as_literal, whole
from revlsp.prose.marks import Block, Effect, Mark, citation, comment_block, struck_out
from revlsp.settings import Settings

_HEADING = re.compile(r"\*+ +(?:\[#.\] +)?")
_TAGS = re.compile(r"\s:[\w@#%:]+:$")
_UNREAD_BLOCK = re.compile(r"#\+begin_(src|example|export|comment)\b", re.IGNORECASE)
_KEYWORD = re.compile(r"#\+(\w+)(?:\[[^\]]*\])?:? *")
_COMMENT = re.compile(r"#(?: |$)")
_UNREAD_LINE = re.compile(
    r":(?: |$)|:[\w-]+:$|-{5,}$|\|[-+|]+$|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):"
)
_BULLET = re.compile(r"(?:[-+*]|\d{1,3}[.)]) +(?:\[[ Xx-]\] +)?")
_FOOTNOTE = re.compile(r"\[fn:[\w-]+\] *")
_SEEN_KEYWORDS = {
    "title": Role.HEADING,
    "subtitle": Role.HEADING,
    "caption": Role.CAPTION,
    "description": Role.BODY,
}
_STARTS = (_KEYWORD, _COMMENT, _UNREAD_LINE, _BULLET, re.compile(r"\||\*+ "))


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    cursor = Cursor(text)
    role = Role.BODY
    while line := cursor.next_filled():
        if unread := _UNREAD_BLOCK.match(line.text):
            cursor.take_through(f"#+end_{unread[1].lower()}")
        elif line.text.upper() in (":PROPERTIES:", ":LOGBOOK:"):
            cursor.take_through(":end:")
        elif keyword := _KEYWORD.match(line.text):
            cursor.take()
            name = keyword[1].lower()
            role = {"begin_quote": Role.QUOTE, "end_quote": Role.BODY}.get(name, role)
            if name in _SEEN_KEYWORDS:
                yield Block(line.start + keyword.end(), line.end, _SYNTAX, _SEEN_KEYWORDS[name])
        elif _UNREAD_LINE.match(line.text):
            cursor.take()
        else:
            yield _block(cursor, line, role)


def _block(cursor: Cursor, line: Line, role: Role) -> Block:
    if _COMMENT.match(line.text):
        return comment_block(line.start, cursor.take()[0].end)
    if line.text.startswith("|"):
        return Block(line.start, cursor.take()[0].end, _ROW, Role.CELL)
    if not line.indent and (heading := _HEADING.match(line.text)):
        title = _TAGS.sub("", cursor.take()[0].text[heading.end() :])
        start = line.start + heading.end()
        return Block(start, start + len(title), _SYNTAX, Role.HEADING)
    if marker := _BULLET.match(line.text) or _FOOTNOTE.match(line.text):
        role = Role.ITEM if marker.re is _BULLET else Role.FOOTNOTE
    lines = cursor.take(_continues)
    return Block(line.start + (marker.end() if marker else 0), lines[-1].end, _SYNTAX, role)


def _continues(line: Line) -> bool:
    if not line.text or (not line.indent and _FOOTNOTE.match(line.text)):
        return False
    return not any(start.match(line.text) for start in _STARTS)


def _between(sign: str) -> str:
    one = re.escape(sign)
    return rf"(?<![\w{one}]){one}(?P<text>(?!\s)[\s\S]{{1,500}}?(?<!\s)){one}(?![\w{one}])"


def _citation(found: re.Match[str]) -> Iterable[Mark]:
    return [citation(*found.span(), re.split("[;,]", found["text"].replace("@", "")))]


def _struck(found: re.Match[str]) -> Iterable[Mark]:
    return [
        struck_out(found.start(), found.start() + 1),
        Mark(found.end() - 1, found.end(), Effect.MARKUP),
    ]


_RULES = (
    inline.URL,
    *inline.DOLLAR_MATH,
    *inline.BRACKET_MATH,
    inline.MATH_ENVIRONMENT,
    *inline.emphasis("*/_"),
    Rule("=", _between("="), as_literal(TokenKind.CODE)),
    Rule("~", _between("~"), as_literal(TokenKind.CODE)),
    Rule("+", r"(?<![\w+])\+(?=[^\W\d])[^+]++(?<!\s)\+(?![\w+])", _struck),
    Rule("[", r"\[\[(?P<target>[^\[\]]++)\](?:\[(?P<text>[^\[\]]++)\])?\]", inline.as_link),
    Rule("[", r"\[cite[\w/]*+:(?P<text>[^\[\]]++)\]", _citation),
    Rule(
        "[",
        r"\[fn:[\w-]*+:(?P<text>(?:[^\[\]]|\[\[[^\]]*+\](?:\[[^\]]*+\])?\])++)\]",
        inline.as_note,
    ),
    Rule("[", r"\[fn:[\w-]++\]", whole(Effect.HIDDEN)),
    Rule("<", r"<<[^<>]++>>", whole(Effect.HIDDEN)),
    Rule("{", r"\{\{\{(?P<text>[^{}]++)\}\}\}", as_literal(TokenKind.MACRO)),
    Rule("@", r"@@comment:[^@]*+@@", whole(Effect.HIDDEN)),
    Rule("\\", r"\\\\ *$", whole(Effect.HIDDEN)),
)
_SYNTAX = Inline(*_RULES)
_ROW = Inline(Rule("|", r"\|", whole(Effect.BREAK)), *_RULES)
