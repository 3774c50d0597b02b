"""The difference between two texts, word by word, for people to read."""

import re
from typing import Literal

from rapidfuzz.distance import Indel

from revlsp.prose.characters import TOKEN

Change = Literal["same", "removed", "added"]

_PIECE = re.compile(rf"\s+|{TOKEN.pattern}")


def word_diff(old: str, new: str) -> list[tuple[Change, str]]:
    """The same and the added parts spell `new`. Wrapping is no difference."""
    before, after = _pieces(old), _pieces(new)
    parts: list[tuple[Change, str]] = []
    removed = added = ""
    opcodes = Indel.opcodes(_comparable(before), _comparable(after))
    for number, (tag, old_start, old_end, new_start, new_end) in enumerate(opcodes):
        old_text, new_text = "".join(before[old_start:old_end]), "".join(after[new_start:new_end])
        # A space between two changed words is shown as changed, so that they read as a phrase.
        if tag != "equal" or (new_text.isspace() and 0 < number < len(opcodes) - 1):
            removed, added = removed + old_text, added + new_text
            continue
        parts += (("removed", removed), ("added", added), ("same", new_text))
        removed = added = ""
    parts += (("removed", removed), ("added", added))
    return [part for part in parts if part[1]]


def _pieces(text: str) -> list[str]:
    return [text[slice(*found.span())] for found in _PIECE.finditer(text.replace("’", "'"))]


def _comparable(pieces: list[str]) -> list[str]:
    return [" " if piece.isspace() else piece for piece in pieces]
