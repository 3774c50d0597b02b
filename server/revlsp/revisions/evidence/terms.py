"""A sentence as a list of terms, in which two ways to write the same thing have one key."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from revlsp.prose.characters import TOKEN
from revlsp.prose.document import Role, Sentence, Token, TokenKind
from revlsp.revisions.evidence import english
from revlsp.revisions.evidence.quantities import Quantity, read_quantity


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    MATH = auto()
    CODE = auto()
    CITATION = auto()
    REFERENCE = auto()
    LINK = auto()
    MACRO = auto()


class Term(NamedTuple):
    kind: Kind
    key: str
    text: str
    after: str = " "
    """The punctuation and space up to the next term."""
    quantity: Quantity | None = None

    @property
    def is_literal(self) -> bool:
        return self.kind not in (Kind.WORD, Kind.NUMBER)


# A hyphen ties digits to a name, as in SHA-256.
_WORD = re.compile(
    rf"[A-Z][A-Za-z\d]*(?:-\d+\b)+|(?:[a-z]\.){{1,3}}[a-z]\b|[A-Z](?:\+\+|#)|[<>!]=|{TOKEN.pattern}"
)
# Text extracted from papers has these for citations, numbered afresh in every version.
_CITATION_MARKER = re.compile(r"<([A-Z]+)-\d+>")
# The number of a clause or heading says only where it stands.
_LABEL = re.compile(
    r"^\s*(?:\(?(?:[a-zA-Z]|[ivx]+|\d\d?)\)|(?:[a-z]|\d\d?)\."
    r"|[1-9]\d?(?:\.\d\d?)+\.?(?= [A-Z][a-z])) (?=.)"
)
_HEADING_LABEL = re.compile(rf"{_LABEL.pattern}|^\s*(?:[A-Z]|[IVX]+)\. (?=.)")


def read_terms(sentences: Sequence[Sentence], language: str) -> list[Term]:
    terms = [term for sentence in sentences for term in _terms(sentence, language)]
    return [_as_reference(terms, index) for index in range(len(terms))]


def spell_out(terms: Iterable[Term]) -> str:
    return "".join(term.text + term.after for term in terms).strip()


def _terms(sentence: Sentence, language: str) -> list[Term]:
    wording = sentence.wording
    terms: list[Term] = []
    end = 0
    for is_text, run in groupby(wording.tokens, _is_text):
        text = ""
        for token in run:
            text += " " * any(map(str.isspace, wording.source[end : token.start]))
            text += token.text if is_text else ""
            end = max(end, token.end)
            if not is_text:
                terms.append(_literal(token))
        if is_text:
            _scan(text if terms else _unlabelled(text, sentence.role), language, terms)
    if terms:
        terms[-1] = terms[-1]._replace(after=terms[-1].after.rstrip() + " ")
    return terms


def _is_text(token: Token) -> bool:
    return token.kind in (TokenKind.WORD, TokenKind.PUNCTUATION)


def _unlabelled(text: str, role: Role) -> str:
    label = (_HEADING_LABEL if role is Role.HEADING else _LABEL).match(text)
    if not label:
        return text
    # In `2.5 Million`, the number is an amount.
    _, end = read_quantity(text.lower(), 0, "en") or (None, 0)
    return text if end > label.end() else text[label.end() :]


def _scan(text: str, language: str, terms: list[Term]) -> None:
    """Append the terms of plain text, and give each the punctuation that follows it."""
    start = end = 0
    while start < len(text):
        if amount := not text[start].isspace() and read_quantity(text, start, language):
            quantity, stop = amount
            key = quantity.measure or quantity.figure
            found = [Term(Kind.NUMBER, key, text[start:stop], quantity=quantity)]
        elif marker := _CITATION_MARKER.match(text, start):
            found, stop = [Term(Kind.CITATION, marker[1], marker[0])], marker.end()
        elif (word := _WORD.match(text, start)) and not _is_punctuation(word):
            found, stop = list(_words(word[0], language)), word.end()
        else:
            start += 1
            continue
        if terms:
            terms[-1] = terms[-1]._replace(after=text[end:start])
        terms += found
        start = end = stop
    if terms:
        terms[-1] = terms[-1]._replace(after=text[end:].rstrip() + " ")


def _is_punctuation(found: re.Match[str]) -> bool:
    """Marks that can change what is said, such as `%` or a spaced `*`, count as words."""
    mark = found[0]
    if mark[0].isalnum() or mark in "%&§?？":
        return False
    if mark in "*/":
        return found.string[found.start() - 1 : found.end() + 1] != f" {mark} "
    return unicodedata.category(mark[-1]).startswith("P") or mark in "`^|"


def _words(text: str, language: str) -> Iterator[Term]:
    key = text.casefold()
    if language == "en" and (parts := english.expand(key)):
        yield from (Term(Kind.WORD, part, part) for part in parts)
    else:
        yield Term(Kind.WORD, re.sub(r"['.-]", "", key), text)


def _literal(token: Token) -> Term:
    return Term(Kind[token.kind.name], "".join(token.text.split()), token.text)


def _as_reference(terms: list[Term], index: int) -> Term:
    """The 3 of `Figure 3`, or of `[3]`, points at something; it is not an amount."""
    term = terms[index]
    if index == 0 or term.is_literal:
        return term
    opening = terms[index - 1].after[-1:]
    if (
        opening == "("
        and term.after.startswith(")")
        and re.fullmatch("[a-h]|[ivx]{1,4}", term.text)
    ):
        return term._replace(kind=Kind.REFERENCE) if " " in terms[index - 1].after else term
    if not (_is_index(term) or opening == "["):
        return term
    first = index
    while first > max(1, index - 12) and (
        _is_index(terms[first - 1]) or terms[first - 1].key in ("and", "to")
    ):
        first -= 1
    before = terms[first - 1]
    if before.key.removesuffix("s") in english.NUMBERED_PARTS:
        return term._replace(kind=Kind.REFERENCE, quantity=None)
    if (before.after.endswith("[") or before.key == "al") and term.text.isdigit():
        return term._replace(kind=Kind.CITATION, quantity=None)
    return term


def _is_index(term: Term) -> bool:
    return not term.is_literal and bool(re.fullmatch(r"[A-Z]?[\d.]*", term.text))
