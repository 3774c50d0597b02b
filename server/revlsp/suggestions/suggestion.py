"""An edit on offer."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from hashlib import blake2b
from typing import NamedTuple, Self

from revlsp.prose.document import Sentence
from revlsp.suggestions.words import Change, changed, row_of, split


class Source(StrEnum):
    REPEAT = "repeat"
    MODEL = "model"


class Replacement(NamedTuple):
    """What to put between two code-point offsets of a document."""

    start: int
    end: int
    text: str

    def overlaps(self, other: Self) -> bool:
        return self.start <= other.end and other.start <= self.end


@dataclass(frozen=True, slots=True)
class Suggestion:
    sentence: Sentence
    change: Change
    replacement: Replacement
    source: Source
    confidence: float
    reason: str

    @property
    def title(self) -> str:
        """The change in words. A bare mark or insertion means nothing without a neighbour."""
        words, (start, end, text) = row_of(self.sentence.wording), self.change
        if not all(any(map(str.isalpha, side)) for side in (_text(words[start:end]), text)):
            start, end = max(0, start - 1), end + 1
        growth = len(split(text)) - (self.change.end - self.change.start)
        after = changed(words, self.change)[start : end + growth]
        return f"{_text(words[start:end])} → {_text(after)}"

    @property
    def kind(self) -> str:
        """Names the change, wherever it is offered."""
        start, end, text = self.change
        return _digest(_text(row_of(self.sentence.wording)[start:end]).lower(), text.lower())

    @property
    def id(self) -> str:
        """Names the change at this place, and lasts until the words next to it change."""
        words, (start, end, _) = row_of(self.sentence.wording), self.change
        return _digest(self.kind, _text(words[max(0, start - 2) : end + 2]))


def selected(suggestions: Iterable[Suggestion], dismissed: Container[str]) -> list[Suggestion]:
    """Those not dismissed, in document order. Of two that touch, only the surer one stays."""
    kept: dict[int, list[Suggestion]] = {}
    for one in sorted(suggestions, key=lambda one: (-one.confidence, one.source is Source.MODEL)):
        if one.id in dismissed or one.kind in dismissed:
            continue
        others = kept.setdefault(one.sentence.start, [])
        if not any(one.replacement.overlaps(other.replacement) for other in others):
            others.append(one)
    return sorted((one for some in kept.values() for one in some), key=lambda one: one.replacement)


def _text(words: Sequence[str]) -> str:
    return "".join(words).lstrip()


def _digest(*parts: str) -> str:
    return blake2b(ascii(parts).encode(), digest_size=5).hexdigest()
