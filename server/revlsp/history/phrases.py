"""Files as sets of short runs of words: a way to see which are related without parsing any.

One commit may touch a thousand files, and a merge's parents may differ in all of them.
"""

import re
from array import array
from collections.abc import Iterable
from typing import TypeAlias

from revlsp.history.trees import Content, Trees

Phrases: TypeAlias = "array[int]"
"""Distinct hashes, at a tenth of a set's size."""

# Chinese and Japanese put no spaces between words.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")


def read_phrases(
    trees: Trees, contents: Iterable[Content | None], length: int
) -> dict[Content | None, Phrases]:
    wanted = list({one for one in contents if one})
    found: dict[Content | None, Phrases] = {None: array("q")}
    for content, text in zip(wanted, trees.texts(wanted), strict=True):
        words = ["", *_WORD.findall(text), ""]
        runs = zip(*(words[start:] for start in range(length)), strict=False)
        found[content] = array("q", set(map(hash, runs)))
    return found


def without(phrases: Phrases, others: Phrases) -> Phrases:
    return array("q", set(phrases).difference(others))


def shared(one: Phrases, other: Phrases) -> int:
    smaller, larger = sorted((one, other), key=len)
    return len(set(smaller).intersection(larger))
