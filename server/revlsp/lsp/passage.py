"""Neighbouring sentences, or the gap where they are missing, with the markup around them."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from revlsp.lsp.buffer import Span
from revlsp.prose.document import Document, Sentence


@dataclass(frozen=True)
class Passage:
    document: Document
    at: int
    """The index of its first sentence, or of the one after the gap."""
    length: int

    @classmethod
    def starting(cls, document: Document, offset: int, length: int) -> Self:
        return cls(
            document, bisect_left(document.sentences, offset, key=lambda one: one.start), length
        )

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        return self.document.sentences[self.at : self.at + self.length]

    @cached_property
    def previous(self) -> Sentence | None:
        # Not simply the one before: a footnote starts after its host and ends before it.
        return max(self.document.sentences[: self.at], key=lambda one: one.end, default=None)

    @property
    def following(self) -> Sentence | None:
        after = self.at + self.length
        return self.document.sentences[after] if after < len(self.document.sentences) else None

    @property
    def inner(self) -> Span:
        return Span(self.sentences[0].start, max(one.end for one in self.sentences))

    @property
    def outer(self) -> Span:
        """From one neighbour to the other."""
        start = self.previous.end if self.previous else 0
        return Span(start, self.following.start if self.following else len(self.document.source))

    @property
    def text(self) -> str:
        return self.document.source[slice(*self.outer)]

    @property
    def lead(self) -> str:
        return self.document.source[self.outer.start : self.inner.start]

    @property
    def trail(self) -> str:
        return self.document.source[self.inner.end : self.outer.end]

    @property
    def is_nested(self) -> bool:
        """Whether it overlaps a neighbour, as a footnote does its host."""
        start, end = self.outer
        return not (
            start <= self.inner.start and self.inner.end <= end if self.length else start <= end
        )

    @property
    def starts_paragraph(self) -> bool:
        return self.previous is None or self.previous.paragraph != self.sentences[0].paragraph

    @property
    def ends_paragraph(self) -> bool:
        paragraphs = {sentence.paragraph for sentence in self.sentences}
        return self.following is None or self.following.paragraph not in paragraphs

    @property
    def follows_blank_line(self) -> bool:
        """Paragraphs do, and the items of a tight list or the rows of a table do not."""
        *above, _ = self.lead.split("\n")
        return self.previous is None or (len(above) > 1 and not above[-1].strip())

    @property
    def lines(self) -> Span | None:
        """Its lines without the last line end, if it is whole paragraphs and shares no line."""
        start, end = self._line_start, self._line_end
        return None if start is None or end is None else Span(start, end)

    @property
    def with_markup(self) -> Span:
        """If it runs into or out of a heading or a list, that part's markup belongs to it."""
        start, end = self.inner
        if self.sentences[0].role is self.sentences[-1].role:
            return self.inner
        return Span(start if self._line_start is None else self._line_start, self._line_end or end)

    def border(self, *, after_previous: bool) -> int | None:
        """In a gap between paragraphs, the end of the line above or the start of the next."""
        previous, following = self.previous, self.following
        if (
            previous
            and following
            and (previous.paragraph == following.paragraph or "\n" not in self.text)
        ):
            return None
        start, end = self.outer
        if after_previous or following is None:
            return start + len(self.text.partition("\n")[0].removesuffix("\r"))
        return end - len(self.text.rpartition("\n")[2])

    @property
    def _line_start(self) -> int | None:
        if self.starts_paragraph and (self.previous is None or "\n" in self.lead):
            return self.inner.start - len(self.lead.rpartition("\n")[2])
        return None

    @property
    def _line_end(self) -> int | None:
        if self.ends_paragraph and (self.following is None or "\n" in self.trail):
            return self.inner.end + len(self.trail.partition("\n")[0].removesuffix("\r"))
        return None
