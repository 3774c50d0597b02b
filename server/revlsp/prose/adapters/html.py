"""HTML and component tags inside Markdown."""

import re
from collections.abc import Iterator
from html import unescape

from revlsp.prose.characters import word_set
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.inline import Rule, as_literal, whole
from revlsp.prose.marks import Effect, Mark, link_target, struck_out

_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
_VALUE = rf""""[^"]*+"|'[^']*+'|{_BRACES}|[^\s"'<>{{]++"""
_ATTRIBUTES = rf"(?:\s++(?:[\w:@.-]++(?:\s*=\s*(?:{_VALUE}))?|{_BRACES}))*+"
_SEEN_ATTRIBUTE = re.compile(
    r"""\s(?:alt|title|caption|label|summary|description|fig-cap|fig-alt)=(["'])(.*?)\1""",
    re.DOTALL,
)
_ADDRESS = re.compile(r"""\shref=(["'])(.*?)\1""")
_ROLES = {
    **dict.fromkeys(
        word_set(
            """p div section article aside blockquote details summary figure table thead tbody
            tr ul ol
    dl hr center header footer"""
        ),
        "",
    ),
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6"), Role.HEADING),
    **dict.fromkeys(("li", "dt", "dd"), Role.ITEM),
    **dict.fromkeys(("td", "th"), Role.CELL),
    **dict.fromkeys(("caption", "figcaption"), Role.CAPTION),
}


def with_seen_attributes(found: re.Match[str], effect: Effect, text: str = "") -> Iterator[Mark]:
    """Mark a tag, all but the values that a reader sees, such as `alt`: those are captions."""
    position = found.start()
    for value in _SEEN_ATTRIBUTE.finditer(found.string, *found.span()):
        yield Mark(position, value.start(2), Effect.NOTE, Role.CAPTION)
        yield Mark(value.end(2), value.end(), Effect.NOTE_END)
        position = value.end()
    yield Mark(position, found.end(), effect, text)


def _tag(found: re.Match[str]) -> Iterator[Mark]:
    name, closing = found["name"], found[0].startswith("</")
    if name in ("del", "s", "strike") and not closing:
        yield struck_out(*found.span())
    elif name == "br":
        yield Mark(*found.span(), Effect.TEXT, " ")
    elif name in _ROLES:
        yield from with_seen_attributes(found, Effect.BREAK, "" if closing else _ROLES[name])
    else:
        yield from with_seen_attributes(
            found, Effect.HIDDEN if name[:1].isupper() else Effect.MARKUP
        )


def _anchor(found: re.Match[str]) -> Iterator[Mark]:
    yield Mark(found.start(), found.start("text"), Effect.MARKUP)
    if address := _ADDRESS.search(found.string, found.start(), found.start("text")):
        yield link_target(found.end("text"), found.end(), unescape(address[2]))


def _entity(found: re.Match[str]) -> Iterator[Mark]:
    yield Mark(*found.span(), Effect.TEXT, unescape(found[0]).replace("\u00ad", ""))


TAG = rf"</?(?P<name>[a-zA-Z][\w.:-]*+|(?=>)){_ATTRIBUTES}\s*/?>"
ENTITY = Rule("&", r"&#?\w{1,32};", _entity)
RULES = (
    Rule("<", r"<!--(?:(?!<!--)[\s\S])*?-->", whole(Effect.COMMENT)),
    Rule("<", r"<(pre|script|style|svg)\b(?:(?!<\1)[\s\S])*?</\1>", whole(Effect.BREAK)),
    Rule("<", r"<code>(?P<text>[^<]*+)</code>", as_literal(TokenKind.CODE)),
    Rule("<", rf"<a{_ATTRIBUTES}\s*>(?P<text>(?:[^<]|<(?!/?a\b))*+)</a>", _anchor),
    Rule("<", TAG, _tag),
    ENTITY,
)
