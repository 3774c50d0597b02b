"""Quoting the author, and naming places and amounts.

No count is ever given in figures or words, so every number in a message is one from the text.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from revlsp.messages.changes import Words, written
from revlsp.revisions.evidence.english import FUNCTION_WORDS

WIDTH = 72

_SHORT_SECTIONS = (40, 28)


class Place(NamedTuple):
    path: str
    section: str = ""

    @property
    def names(self) -> list[str]:
        """Ways to name it, the best first."""
        return [*self.section_names, PurePosixPath(self.path).name]

    @property
    def section_names(self) -> list[str]:
        names = [quoted(self.section), *_shortened(self.section)] if self.section else []
        return list(dict.fromkeys(names))


def quoted(text: str) -> str:
    if text[:1] == text[-1:] == "`" and "`" not in text.strip("`"):
        return text
    return f"“{text}”" if '"' in text else f'"{text}"'


def quotation(words: Words, room: int = 160) -> str:
    """Quote as many words as fit in `room` characters. Dots stand outside, being none of them."""
    count = len(words) if len(words) < room else room
    while count > 1 and len(written(words[:count])) > room:
        count -= 1
    if count == len(words):
        text = written(_unpunctuated(words))
        if len(text) <= room:
            return quoted(text)
    while count > 1 and (words[count - 1].is_mark or words[count - 1].key in FUNCTION_WORDS):
        count -= 1
    text = written(words[:count])
    # One long literal is cut between its words.
    return quoted(text if len(text) <= room else re.sub(r"\W+\w*$", "", text[:room])) + "..."


def placed(wordings: Sequence[str], preposition: str, names: Sequence[str]) -> Iterator[str]:
    """Try every wording with the best name of the place, before settling for the next name."""
    return (f"{wording} {preposition} {name}" for name in names for wording in wordings)


def common_names(places: Iterable[Place]) -> list[str]:
    """Name the narrowest place that holds them all."""
    distinct = list(dict.fromkeys(places))
    if len(distinct) == 1:
        return distinct[0].names
    paths = list(dict.fromkeys(place.path for place in distinct))
    names = []
    if len(paths) == 1 and len(distinct) == 2 and all(place.section for place in distinct):
        names.append(listed(quoted(place.section) for place in distinct))
    if len(paths) <= 2:
        names.append(listed(dict.fromkeys(PurePosixPath(path).name for path in paths)))
    return [*names, amount(len(paths), "file")]


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def amount(count: int, noun: str) -> str:
    if count == 1:
        return f"a {noun}"
    return f"{'a few' if count <= 4 else 'several' if count <= 12 else 'many'} {noun}s"


def lowered(line: str) -> str:
    return line[:1].lower() + line[1:]


def raised(line: str) -> str:
    return line[:1].upper() + line[1:]


def _unpunctuated(words: Words) -> Words:
    inner = [at for at, word in enumerate(words) if word.key not in (",", ".", ";", ":", "。")]
    return words[inner[0] : inner[-1] + 1] if inner else words


def _shortened(section: str) -> Iterator[str]:
    """Yield starts of a long heading, unless too little of it would be left."""
    if len(title := section.partition(": ")[0]) > 3:
        yield quoted(title)
    for room in _SHORT_SECTIONS:
        words = section[: room + 1].split()[:-1] if len(section) > room + 3 else []
        while words and words[-1].lower() in FUNCTION_WORDS:
            words.pop()
        if len(words) >= 2:
            yield quoted(" ".join(words).rstrip(",:;")) + "..."
