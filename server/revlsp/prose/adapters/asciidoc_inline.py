"""Inline AsciiDoc."""

import re
from collections.abc import Iterable

from revlsp.prose import inline
from revlsp.prose.adapters import html
from revlsp.prose.document import TokenKind
from revlsp.prose.inline import Inline, Rule, as_link, as_literal, whole
from revlsp.prose.marks import Effect, Mark, citation, literal

_BRACKETED = r"\[(?P<text>(?:[^\[\]\\]|\\.|\[[^\[\]]*+\])*+)\]"
_ADDRESS = r"(?P<target>[^\s\[\]]{1,2000}+)"
_SCHEME = r"(?:(?:link|xref|image):|(?=https?://|mailto:))"


def _citation(found: re.Match[str]) -> Iterable[Mark]:
    return [citation(*found.span(), found["text"].split(","))]


def _cross_reference(found: re.Match[str]) -> Iterable[Mark]:
    if found["text"]:
        return as_link(found)
    return [literal(*found.span(), TokenKind.REFERENCE, found["target"])]


_RULES = (
    Rule("/", r"^//.*", whole(Effect.COMMENT)),
    Rule("(", r"\(\(\((?:[^()]|\([^()]*+\))*+\)\)\)", whole(Effect.HIDDEN)),
    Rule("(", r"\(\((?P<text>[^()]++)\)\)", inline.as_styled),
    Rule("[", r"\[\[[\w:.,#-]++\]\]|\[[.#][\w.#-]++\](?=[#*_`])", whole(Effect.HIDDEN)),
    Rule("`", r"``(?P<text>[^`']++)''", lambda found: _quoted(found, '"')),
    Rule('"', r'"`(?P<text>(?:[^`]|`[^`"]++`)++)`"', lambda found: _quoted(found, '"')),
    Rule("`", r"(`{1,2}+)(\+?)(?P<text>(?!\s)[^`]+?)\2\1", as_literal(TokenKind.CODE)),
    Rule(
        "+",
        r"(?<![\w+])(\+{1,3}+)(?P<text>(?!\s)[^+]++(?<!\s))\1(?!\w)",
        as_literal(TokenKind.CODE),
    ),
    Rule("+\\", r"(?<= )[+\\] *$", whole(Effect.HIDDEN)),
    Rule("<", r"<<(?P<target>[^<>,]++)(?:,(?P<text>[^<>]++))?>>", _cross_reference),
    Rule("f", rf"footnote:[\w-]*+{_BRACKETED}", inline.as_note),
    Rule("sla", rf"(?:stem|latexmath|asciimath):{_BRACKETED}", inline.as_formula),
    Rule("c", rf"\bcite(?:np)?:{_BRACKETED}", _citation),
    Rule("kbp", rf"\b(?:kbd|btn|pass):[a-z,]*+{_BRACKETED}", as_literal(TokenKind.CODE)),
    Rule("i", rf"\bindexterm:{_BRACKETED}", whole(Effect.HIDDEN)),
    Rule("lxihm", rf"\b{_SCHEME}{_ADDRESS}{_BRACKETED}", as_link),
    Rule("{", r"\{(?:nbsp|sp)\}", whole(Effect.TEXT, " ")),
    Rule("{", r"\{(?P<text>[\w-]++)\}", as_literal(TokenKind.MACRO)),
    Rule(":;", r"(?<=[^\s:;])(?::{2,4}|;;)(?=\s|\Z)", whole(Effect.BREAK)),
    Rule("\\", r"\\(?P<text>[*_`#{\[<+|])", inline.as_character),
    inline.URL,
    html.ENTITY,
    *inline.emphasis("*_#"),
)


def _quoted(found: re.Match[str], quote: str) -> Iterable[Mark]:
    return [mark._replace(kind=Effect.TEXT, text=quote) for mark in inline.as_styled(found)]


SYNTAX = Inline(*_RULES)
TABLE = Inline(
    Rule(
        "0123456789.<^>adehlms", r"(?<!\S)(?:[\d.]+[+*])?[<^>.]*[adehlms]?\|", whole(Effect.BREAK)
    ),
    Rule("|", r"\|", whole(Effect.BREAK)),
    Rule("\n", r"\n *\n", whole(Effect.BREAK)),
    *_RULES,
)
PASSTHROUGH = Inline(*html.RULES)
