"""Inline reStructuredText, with Sphinx's roles."""

import re
from collections.abc import Iterable

from revlsp.prose import inline
from revlsp.prose.characters import word_set
from revlsp.prose.document import TokenKind
from revlsp.prose.inline import Inline, Rule, as_literal, whole
from revlsp.prose.marks import Effect, Mark, citation, literal

_PROSE_ROLES = word_set(
    """abbr dfn emphasis guilabel menuselection strong sub subscript sup superscript term title"""
)
_REFERENCE_ROLES = frozenset({"ref", "doc", "numref", "eq"})
_ROLE = r"(?<!\w):(?P<role>[a-zA-Z][\w+.-]*+(?::[\w+.-]++)*):"
_TITLED = r"`(?P<text>(?:\s*+[^`<\s])*+)\s*+<(?P<target>[^`<>]++)>`"


def _role(found: re.Match[str]) -> Iterable[Mark]:
    role, text = found["role"], found["text"]
    if role in _PROSE_ROLES:
        return inline.as_styled(found)
    if role == "math":
        return inline.as_formula(found)
    if role.startswith("cite"):
        return [citation(*found.span(), text.split(","))]
    kind = TokenKind.REFERENCE if role in _REFERENCE_ROLES else TokenKind.CODE
    text = f"{role.upper()} {text}" if role in ("pep", "rfc") else text.lstrip("~!")
    return [literal(*found.span(), kind, text)]


SYNTAX = Inline(
    inline.URL,
    *inline.emphasis("*"),
    Rule("`", r"``(?P<text>(?:[^`]|`(?!`(?!`)))++)``", as_literal(TokenKind.CODE)),
    Rule(":", _ROLE + _TITLED, inline.as_link),
    Rule(":", _ROLE + r"`(?P<text>[^`]++)`", _role),
    Rule(":", r"(?<=\S):(?=:\Z)|(?<!\S)::\Z", whole(Effect.HIDDEN)),
    Rule("`", _TITLED + "__?", inline.as_link),
    Rule("`_", r"(?<!\w)_?`(?P<text>(?!\s)[^`]++)`_{0,2}", inline.as_styled),
    Rule("[", r"\[(?:\d++|#[\w-]*+|\*)\]_", whole(Effect.HIDDEN)),
    Rule("[", r"\[(?P<text>[\w.-]++)\]_", lambda found: [citation(*found.span(), [found["text"]])]),
    Rule("|", r"(?<!\w)\|(?P<text>(?!\s)[^|]++(?<!\s))\|_{0,2}", as_literal(TokenKind.MACRO)),
    Rule("_", r"(?<=[^\W_])__?(?!\w)", whole(Effect.MARKUP)),
    Rule("\\", r"\\\s", whole(Effect.HIDDEN)),
    Rule("\\", r"\\(?P<text>.)", inline.as_character),
)
