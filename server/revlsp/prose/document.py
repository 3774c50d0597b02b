"""What a parsed text is made of. All offsets count code points."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple


class TokenKind(StrEnum):
    WORD = "word"
    PUNCTUATION = "punctuation"
    MATH = "math"
    CODE = "code"
    CITATION = "citation"
    REFERENCE = "reference"
    LINK = "link"
    MACRO = "macro"


class Role(StrEnum):
    BODY = "body"
    HEADING = "heading"
    ITEM = "item"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    CELL = "cell"
    QUOTE = "quote"


class Token(NamedTuple):
    """A word, a mark or a whole literal, with offsets into its wording's source."""

    kind: TokenKind
    text: str
    """Normalised: composed accents, straight quotes, a literal without its delimiters."""
    start: int
    end: int


@dataclass(frozen=True)
class Wording:
    """What a sentence says, wherever it stands. Versions of a file share these objects."""

    source: str
    text: str
    """As a reader or a model sees it: on one line, with literals and without markup."""
    key: str
    """Equal for two wordings that differ only in wrapping, quote style or markup."""
    tokenize: Callable[[], tuple[Token, ...]] = field(compare=False, repr=False)

    @cached_property
    def tokens(self) -> tuple[Token, ...]:
        """Made at first use, since most sentences are only ever compared by key."""
        return self.tokenize()


class Sentence(NamedTuple):
    """A wording at its place: `document.source[start:end] == wording.source`."""

    wording: Wording
    start: int
    end: int
    role: Role
    paragraph: int
    section: str
    """The text of the nearest heading above, or of the heading itself."""

    @property
    def crosses_cells(self) -> bool:
        """A cell that is drawn over several lines has other cells within its source."""
        return self.role is Role.CELL and "\n" in self.wording.source


def text_of(sentences: Iterable[Sentence]) -> str:
    return " ".join(sentence.wording.text for sentence in sentences)


@dataclass(frozen=True, slots=True)
class Document:
    source: str
    sentences: tuple[Sentence, ...]
    """Ordered by start. A note inside a sentence follows it, and is no part of its text or key."""
    language: str = "en"
    muted: tuple[range, ...] = ()
    """The offsets between `revlsp: off` and `revlsp: on` comments."""
