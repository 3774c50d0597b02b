"""How alike two sentences are, judged by their words alone."""

import sys
from dataclasses import dataclass
from typing import Self

from rapidfuzz.distance import Indel

from revlsp.prose.characters import TOKEN
from revlsp.prose.document import Wording

_STEM = 5
# Comparing letters is quadratic, and a sentence longer than this has words enough to go by.
_LETTERS = 1000
# Unrelated sentences in an alphabet already share this much of their letters, in order.
_CHANCE = 0.35
# What a sentence scores against a far longer one that holds all its words.
_CONTAINED = 0.42


@dataclass(frozen=True, slots=True)
class Profile:
    """What is compared of a sentence. Case and punctuation are left out."""

    text: str
    stems: tuple[str, ...]
    vocabulary: frozenset[str]
    weight: int

    @classmethod
    def of(cls, wording: Wording) -> Self:
        # Not its tokens: a formula or a literal that changed a little is still mostly the same.
        words = [word for word in TOKEN.findall(wording.text.casefold()) if word[0].isalnum()]
        stems = tuple(sys.intern(word[:_STEM]) for word in words)
        vocabulary = frozenset(stems)
        return cls(" ".join(words), stems, vocabulary, weight(vocabulary))


def similarity(old: Profile, new: Profile) -> float:
    """From 0 to 1. Shared words survive a change of order, and shared letters one of spelling."""
    shared = weight(old.vocabulary & new.vocabulary)
    words = 2 * shared / (old.weight + new.weight or 1)
    contained = _CONTAINED * shared / (min(old.weight, new.weight) or 1)
    letters = Indel.normalized_similarity(old.text[:_LETTERS], new.text[:_LETTERS])
    return max(words, contained, (letters - _CHANCE) / (1 - _CHANCE))


def weight(stems: frozenset[str]) -> int:
    """Longer words are rarer and say more. In UTF-8, a Chinese character counts as three."""
    return len("".join(stems).encode())
