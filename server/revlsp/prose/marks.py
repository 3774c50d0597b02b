"""The words in which an adapter describes a source: blocks, and marks within them."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import NamedTuple

from revlsp.prose.document import Role, TokenKind


class Effect(StrEnum):
    MARKUP = auto()
    """Unseen, but part of the source of a sentence that it touches: emphasis, a brace."""
    HIDDEN = auto()
    COMMENT = auto()
    """Hidden, and searched for `revlsp: off` and `revlsp: on`."""
    TEXT = auto()
    """Stands for the mark's text: an entity, an accent, a space."""
    BREAK = auto()
    """Starts a paragraph. Its text is the role; with none, that of the block or note."""
    NOTE = auto()
    """Starts prose of its own inside a sentence. Its text is the role."""
    NOTE_END = auto()


class Mark(NamedTuple):
    """A span that is not plain prose: a literal if its kind is a `TokenKind`."""

    start: int
    end: int
    kind: TokenKind | Effect
    text: str = ""
    shown: str = ""
    """What stands for a literal in its wording's text."""

    def shifted(self, distance: int) -> "Mark":
        return Mark(self.start + distance, self.end + distance, self.kind, self.text, self.shown)


Syntax = Callable[[str], Iterable[Mark]]
"""Finds a block's marks, from its text alone: the result is cached by that text."""


class Block(NamedTuple):
    """A span that can be read without the rest of its file. Whatever is in no block is unread."""

    start: int
    end: int
    syntax: Syntax
    role: Role = Role.BODY
    marks: tuple[Mark, ...] = ()
    """Those that only the whole file reveals, counted from `start`. The syntax sees spaces."""


def literal(start: int, end: int, kind: TokenKind, text: str) -> Mark:
    text = " ".join(text.split())
    return Mark(start, end, kind, text, text)


def citation(start: int, end: int, keys: Iterable[str]) -> Mark:
    text = ", ".join(sorted(filter(None, (" ".join(key.split()) for key in keys))))
    return Mark(start, end, TokenKind.CITATION, text, f"[{text}]")


def link_target(start: int, end: int, address: str) -> Mark:
    """The address behind a link's words: compared, but not part of what the sentence says."""
    return Mark(start, end, TokenKind.LINK, "".join(address.split()))


def struck_out(start: int, end: int) -> Mark:
    """The one kind of markup that takes a statement back."""
    return Mark(start, end, TokenKind.MACRO, "struck out", "(struck out) ")


def comment_block(start: int, end: int) -> Block:
    return Block(start, end, _comment)


def blanked(text: str, marks: Iterable[Mark]) -> str:
    """The text with spaces in place of the marks, which must be in order."""
    parts: list[str] = []
    position = 0
    for mark in marks:
        start = max(mark.start, position)
        if mark.end > start:
            parts += (text[position:start], " " * (mark.end - start))
            position = mark.end
    return "".join(parts) + text[position:]


def _comment(text: str) -> Iterable[Mark]:
    return [Mark(0, len(text), Effect.COMMENT)]
