"""Dictionary words near a misspelt one. T5 reads word pieces, so it cannot spell."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

_OFFERED = 3
_ENDINGS = ("er", "ers", "or", "ors", "ed", "ing", "able", "ize", "ness", "less")
# The dictionary is American, and a British spelling is no slip.
_BRITISH = (
    (r"(?<=[iy])s(?=e|ing|ation|able)", "z"),
    (r"our", "or"),
    (r"ll(?=ed|ing|er)", "l"),
    (r"(?<=[tb])re(?=s?$)", "er"),
    (r"ence(?=s?$)", "ense"),
)


def is_word(text: str) -> bool:
    return text in _dictionary()


def is_unknown(text: str) -> bool:
    """Whether it looks like an ordinary word, and is none. Names and acronyms do not."""
    return bool(re.fullmatch("[a-z]{3,}", text)) and not is_word(text)


def frequency(text: str) -> int:
    return _dictionary()[text.lower()]


@lru_cache(maxsize=10_000)
def corrections(typed: str) -> list[str]:
    """The likeliest words that `typed` is a slip for; none if it is a word, a name or jargon."""
    if not is_unknown(typed):
        return []
    if any(is_word(re.sub(british, american, typed)) for british, american in _BRITISH):
        return []
    # Slips seldom touch the first letter, whereas coinages like "preprocess" often do.
    words = _words_by_initial()[typed[0]]
    near = process.extract(typed, words, scorer=OSA.distance, score_cutoff=1, limit=None)
    found = [word for word, _, _ in near]
    if _is_coined(typed):
        found = [word for word in found if is_typical_slip(typed, word)]
    return sorted(found, key=frequency, reverse=True)[:_OFFERED]


def is_typical_slip(typed: str, word: str) -> bool:
    """Two letters swapped, a letter doubled or not, or the wrong vowel. Jargon is seldom these."""
    undoubled = {re.sub(r"(.)\1", r"\1", one) for one in (typed, word)}
    consonants = {re.sub("[aeiou]+", "a", one) for one in (typed, word)}
    return sorted(typed) == sorted(word) or len(undoubled) == 1 or len(consonants) == 1


def _is_coined(typed: str) -> bool:
    """Whether it is a word with a regular ending, like "triager", which means no "trigger"."""
    roots = (typed.removesuffix(ending) for ending in _ENDINGS if typed.endswith(ending))
    return any(len(root) > 3 and (is_word(root) or is_word(f"{root}e")) for root in roots)


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker(language="en")


@cache
def _words_by_initial() -> dict[str, list[str]]:
    words = defaultdict(list)
    for word in _dictionary():
        words[word[0]].append(word)
    return words
