"""The four-way verdict, and the pair of texts that it is about."""

from dataclasses import dataclass
from enum import StrEnum

from revlsp.prose.document import Sentence


class RevisionType(StrEnum):
    """Faigley and Witte's types, from least to most significant."""

    FORMAL = "formal"
    MEANING_PRESERVING = "meaning-preserving"
    MICRO = "micro"
    MACRO = "macro"

    @property
    def rank(self) -> int:
        return list(RevisionType).index(self)


@dataclass(frozen=True, slots=True)
class Pair:
    """Aligned text. One side is empty for a passage that was added or deleted."""

    old: tuple[Sentence, ...]
    new: tuple[Sentence, ...]
    context: tuple[Sentence, ...] = ()
    """For a one-sided pair, the sentences of its paragraph that both versions have."""
    language: str = "en"


@dataclass(frozen=True, slots=True)
class Verdict:
    type: RevisionType | None
    """None when the pair could not be judged; the reason then says why."""
    reason: str
    confidence: float | None

    @property
    def rank(self) -> int:
        """An unjudged pair ranks highest, so that no filter hides it."""
        return len(RevisionType) if self.type is None else self.type.rank

    def reaches(self, least: RevisionType) -> bool:
        return self.rank >= least.rank
