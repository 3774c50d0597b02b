"""A piece of text in an unknown format. Only markup that is unmistakable is read as markup."""

import re
from collections.abc import Iterable, Iterator

from revlsp.prose import inline
from revlsp.prose.adapters.plain import PARAGRAPH
from revlsp.prose.document import Role, TokenKind
from revlsp.prose.inline import Inline, Rule, as_literal
from revlsp.prose.marks import Block, Effect, Mark, citation


def blocks(text: str) -> Iterator[Block]:
    for paragraph in PARAGRAPH.finditer(text):
        # As an item, even a lone sign is kept.
        role = Role.BODY if any(map(str.isalnum, paragraph[0])) else Role.ITEM
        yield Block(*paragraph.span(), _SYNTAX, role)


def _citation(found: re.Match[str]) -> Iterable[Mark]:
    return [citation(*found.span(), re.split("[,;]", found["text"].replace("@", "")))]


_SYNTAX = Inline(
    inline.URL,
    *inline.DOLLAR_MATH,
    *inline.BRACKET_MATH,
    *inline.emphasis("*_"),
    Rule("`", r"(?<!`)(`{1,2})(?P<text>[^`]++)\1(?!`)", as_literal(TokenKind.CODE)),
    Rule("[", r"\[(?P<text>[^\[\]]++)\]\((?P<target>[^\s()]++)\)", inline.as_link),
    Rule("[", r"\[(?P<text>@[^\[\]]++)\]", _citation),
    Rule("\\", r"\\[a-z]*cite[a-z]*\{(?P<text>[^{}]++)\}", _citation),
    Rule("\\", r"\\(?:auto|eq|[cC])?ref\{(?P<text>[^{}]++)\}", as_literal(TokenKind.REFERENCE)),
    Rule("\\", r"\\(?:emph|text[a-z]{2})\{(?P<text>[^{}]++)\}", inline.as_styled),
    Rule("\\", r"\\(?P<text>[%$&#_])", inline.as_character),
    Rule("~", r"~(?=\\)", inline.whole(Effect.TEXT, " ")),
)
