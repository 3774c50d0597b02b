"""What Markdown's dialects add to a paragraph: Pandoc, Quarto, MyST, MDX and page templates."""

import re
from collections.abc import Iterable

from revlsp.prose import inline
from revlsp.prose.adapters import html
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.inline import Inline, Rule, as_literal, whole
from revlsp.prose.marks import Effect, Mark, citation


def _citation(found: re.Match[str]) -> Iterable[Mark]:
    return [citation(*found.span(), found["text"].replace("@", "").split(";"))]


def _attributes(found: re.Match[str]) -> Iterable[Mark]:
    return html.with_seen_attributes(found, Effect.HIDDEN)


_ATTRIBUTES = r"\{(?:[#.:]|-(?=\})|[\w-]+=)[^{}]*+\}"

_EXTENSIONS = (
    *html.RULES,
    inline.URL,
    Rule("[", r"\[(?P<text>(?:[^\[\]@]*\s)?-?@[^\[\]]++)\]", _citation),
    Rule("[", r"\[\^[^\s\[\]]++\]|\[![A-Za-z]++\][-+]?", whole(Effect.HIDDEN)),
    Rule("[", rf"\[(?P<text>[^\[\]]++)\](?={_ATTRIBUTES})", inline.as_styled),
    Rule("^", r"\^\[(?P<text>(?:[^\[\]]|\[[^\[\]]*+\])++)\]", inline.as_note),
    Rule(
        "@", r"(?<!\w)@(?P<text>(?:fig|tbl|sec|eq)[-:][\w:-]*\w)", as_literal(TokenKind.REFERENCE)
    ),
    Rule("{", r"\{/\*(?:(?!\{/\*)[\s\S])*?\*/\}", whole(Effect.COMMENT)),
    Rule("{", r"\{%-?\s*(?P<text>data\s[^%{]*?)\s*-?%\}", as_literal(TokenKind.MACRO)),
    Rule("{", r"\{%[^%{]*+%\}|\{\{[<%#][^{}]*+\}\}", _attributes),
    Rule("{", r"\{\{(?P<text>[^{}]++)\}\}", as_literal(TokenKind.MACRO)),
    Rule("{", _ATTRIBUTES, _attributes),
    Rule(
        ":",
        r"(?<!\S):{3,}+ *(?:\{[^{}\n]*+\}|[\w-]*+)",
        lambda found: html.with_seen_attributes(found, Effect.BREAK),
    ),
    Rule("\\", r"\\(?= *$)", whole(Effect.HIDDEN)),
    Rule("\\", r"\\@?ref[({](?P<text>[^(){}]++)[)}]", as_literal(TokenKind.REFERENCE)),
    inline.MATH_ENVIRONMENT,
)
# CommonMark leaves these unparsed in HTML and front matter, but most sites render them there.
_COMMON = (
    *inline.emphasis("*_"),
    *inline.DOLLAR_MATH,
    Rule("!?=", r"(?<!\S)(?:!!!|\?\?\?\+?|===) +[\w-]*+", whole(Effect.HIDDEN)),
    Rule("`", r"(?<!`)(`{1,2})(?P<text>[^`]++)\1(?!`)", as_literal(TokenKind.CODE)),
    Rule("[!", r"!?\[(?P<text>[^\[\]]++)\]\((?P<target>[^\s()]++)\)", inline.as_link),
    Rule("\n", r"\n *\n", whole(Effect.BREAK)),
    Rule("\n", r"\n *[-*] ", whole(Effect.BREAK, Role.ITEM)),
)

PARSED = Inline(*_EXTENSIONS)
"""For text whose CommonMark constructs are already marked."""
UNPARSED = Inline(*_EXTENSIONS, *_COMMON)
