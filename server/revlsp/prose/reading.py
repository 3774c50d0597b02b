"""A paragraph as its reader sees it, with the way back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import partial

from revlsp.prose.characters import PAUSE, TOKEN, composed, on_one_line, straightened
from revlsp.prose.document import Token, TokenKind, Wording
from revlsp.prose.marks import Effect, Mark

# Each literal is one of these characters, so that no full stop inside it ends a sentence.
NOUN, CITATION, TARGET = "\x01", "\x02", "\x03"
_LITERAL = re.compile(f"[{NOUN}{CITATION}{TARGET}]")


class Reading:
    """`text` is a span without its markup. An index counts in it, an offset in the source."""

    __slots__ = ("_indices", "_literal_indices", "_literals", "_markup", "_spans", "source", "text")

    def __init__(self, source: str, start: int, end: int, marks: Iterable[Mark]) -> None:
        self.source = source
        self._indices: list[int] = []
        self._spans: list[tuple[int, int]] = []
        self._literal_indices: list[int] = []
        self._literals: list[Mark] = []
        self._markup: list[tuple[int, int]] = []
        parts, index, position = [], 0, start
        prose = straightened(source[start:end])
        for mark in (*marks, Mark(end, end, Effect.HIDDEN)):
            if mark.start > position:
                parts.append(prose[position - start : mark.start - start])
                self._indices.append(index)
                self._spans.append((position, mark.start))
                index += mark.start - position
            position = mark.end
            if seen := self._note(mark, index):
                parts.append(seen)
                self._indices.append(index)
                self._spans.append((mark.start, mark.end))
                index += len(seen)
        self._indices.append(index)
        self.text = "".join(parts)

    def kinds(self, first: int, last: int) -> set[TokenKind | Effect]:
        """The kinds of literal that a reader sees between two indices."""
        return {mark.kind for mark in self._literals_between(first, last) if mark.shown}

    def span(self, first: int, last: int, earliest: int) -> tuple[int, int]:
        """The offsets of `text[first:last]` and of the markup that touches it."""
        start, end = self._start(first), self._end(last)
        before = bisect_left(self._markup, (start, 0)) - 1
        while before >= 0 and self._markup[before][1] == start > earliest:
            start, before = self._markup[before][0], before - 1
        after = bisect_left(self._markup, (end, 0))
        while after < len(self._markup) and self._markup[after][0] == end:
            end, after = self._markup[after][1], after + 1
        return start, end

    def wording(self, first: int, last: int, start: int, end: int) -> Wording:
        text = self.text[first:last]
        key = " ".join(TOKEN.findall(text))
        if literals := self._literals_between(first, last):
            text = _filled(text, [mark.shown for mark in literals])
            key = _filled(key, [mark.text for mark in literals])
        tokenize = partial(self._tokens, first, last, start)
        return Wording(self.source[start:end], on_one_line(text), composed(key), tokenize)

    def _note(self, mark: Mark, index: int) -> str:
        """Keep what is needed of a mark, and return what stands for it in the text."""
        if mark.kind is Effect.MARKUP:
            self._markup.append((mark.start, mark.end))
        elif mark.kind is Effect.TEXT:
            return mark.text if mark.text == PAUSE else straightened(mark.text)
        elif isinstance(mark.kind, TokenKind):
            self._literal_indices.append(index)
            self._literals.append(mark)
            return CITATION if mark.kind is TokenKind.CITATION else NOUN if mark.shown else TARGET
        return ""

    def _tokens(self, first: int, last: int, origin: int) -> tuple[Token, ...]:
        literals = iter(self._literals_between(first, last))
        tokens = []
        for found in TOKEN.finditer(self.text, first, last):
            text = found[0]
            kind = (
                TokenKind.WORD if text[0].isalnum() or text[-1].isalnum() else TokenKind.PUNCTUATION
            )
            if text[0] <= TARGET:
                mark = next(literals)
                kind, text = TokenKind(mark.kind), straightened(mark.text) + text[1:]
            start, end = self._start(found.start()), self._end(found.end())
            tokens.append(Token(kind, composed(text), start - origin, end - origin))
        return tuple(tokens)

    def _literals_between(self, first: int, last: int) -> list[Mark]:
        indices = self._literal_indices
        return self._literals[bisect_left(indices, first) : bisect_left(indices, last)]

    def _start(self, index: int) -> int:
        piece = bisect_right(self._indices, index) - 1
        start, end = self._spans[piece]
        return min(start + index - self._indices[piece], end)

    def _end(self, index: int) -> int:
        piece = bisect_left(self._indices, index) - 1
        start, end = self._spans[piece]
        if index == self._indices[piece + 1]:
            return end
        return min(start + index - self._indices[piece], end)


def _filled(text: str, literals: list[str]) -> str:
    parts = [""] * (2 * len(literals) + 1)
    parts[::2] = _LITERAL.split(text)
    parts[1::2] = literals
    return straightened("".join(parts))
