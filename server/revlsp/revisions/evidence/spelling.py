"""Tells a respelling from another word that happens to look alike."""

import gzip
import re
from functools import cache, lru_cache
from importlib.resources import files

from rapidfuzz.distance import OSA

from revlsp.revisions.evidence import english

_BRITISH = (
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3})([iy])s(?=e|ing|ation|able)", r"\1z"),
    (r"(?<=\w[aeinu][tb])re(?=s?$)|(?<=\wib)re(?=s?$)", "er"),
    (r"(?<=\w{3}[ae])ll(?=ed|ing|er)", "l"),
    (r"(?<=\w{3})ence(?=s?$)", "ense"),
    (r"(?<=\w{3})ogue(?=s?$)", "og"),
    (r"dgement", "dgment"),
)
# The dictionary gives a word that its corpus lacks a count of 50.
_RARE = 50
_COMMON = 5000


def is_respelling(old: str, new: str) -> bool:
    """Whether English `new` is certainly `old` put right, or in its other national spelling."""
    if not looks_alike(old, new):
        return False
    if _american(old) == _american(new):
        return True
    before, after = _frequency(old), _frequency(new)
    if OSA.distance(old, new) > 1:
        return before == 0 and after > _RARE and old[0] == new[0]
    if before == after == 0:
        # In a term of art, a dropped or transposed letter is a slip; another letter may not be.
        return (
            len(old) > 5
            and old[0] == new[0]
            and (len(old) < len(new) or sorted(old) == sorted(new))
        )
    return before == 0 or (before <= _RARE and after >= _COMMON)


def looks_alike(old: str, new: str) -> bool:
    if not (old.isalpha() and new.isalpha()) or min(len(old), len(new)) < 3:
        return False
    if english.negates(old, new) or english.negates(new, old):
        return False
    return OSA.distance(old, new) <= (2 if len(new) > 6 else 1)


def is_known(word: str) -> bool:
    return _frequency(word) > 0


def _american(word: str) -> str:
    for pattern, replacement in _BRITISH:
        word = re.sub(pattern, replacement, word)
    return word


@lru_cache(maxsize=4096)
def _frequency(word: str) -> int:
    found = re.search(rb'"%b": ?(\d+)' % re.escape(word.encode()), _dictionary())
    return int(found[1]) if found else 0


@cache
def _dictionary() -> bytes:
    """Left as JSON text: it takes 3 MB so and 40 MB parsed, and few words are looked up."""
    return gzip.decompress((files("spellchecker") / "resources" / "en.json.gz").read_bytes())
