"""The difference between two texts, word by word, for people to read."""

import re
from collections.abc import Iterator
from typing import Literal

from rapidfuzz.distance import Indel

from revlsp.prose.characters import TOKEN

Change = Literal["same", "removed", "added"]

_WHOLE = (
    r"https?://[^\s<>()\[\]{}]*\w|\\[a-zA-Z]+|\$(?!\s)[^$]{1,40}(?<!\s)\$(?!\d)|[$€£](?:\d[.,]?)*\d"
)
_PIECE = re.compile(rf"\s+|{_WHOLE}|{TOKEN.pattern}")
_SLIGHT = re.compile(r"\W{0,3}(?:[a-zA-Z]{1,3}\W{1,2}|\w)?")
"""Between two changes, this little is shown as changed too, so that they read as one phrase."""


def word_diff(old: str, new: str) -> list[tuple[Change, str]]:
    """Spacing is no difference: a removed or added part never starts or ends with a space."""
    parts: list[tuple[Change, str]] = []
    for same, removed, added in _runs(_pieces(old), _pieces(new)):
        edges = added or removed
        lead = edges[: len(edges) - len(edges.lstrip())]
        trail = edges[len(edges.rstrip()) :] if edges.strip() else ""
        run: list[tuple[Change, str]] = [
            ("same", same + lead),
            ("removed", removed.strip()),
            ("added", added.strip()),
            ("same", trail),
        ]
        for change, text in run:
            if parts and parts[-1][0] == change:
                parts[-1] = (change, parts[-1][1] + text)
            elif text:
                parts.append((change, text))
    return parts


def _runs(before: list[str], after: list[str]) -> Iterator[tuple[str, str, str]]:
    """Text that stayed, then what was removed and what was added after it."""
    same = removed = added = ""
    opcodes = Indel.opcodes(_comparable(before), _comparable(after))
    for number, span in enumerate(opcodes, 1):
        old = "".join(before[span.src_start : span.src_end])
        new = "".join(after[span.dest_start : span.dest_end])
        bridges = (removed + added).strip() and number < len(opcodes) and _SLIGHT.fullmatch(new)
        if span.tag != "equal" or bridges:
            removed, added = removed + old, added + new
        else:
            yield same, removed, added
            same, removed, added = new, "", ""
    yield same, removed, added


def _pieces(text: str) -> list[str]:
    return [text[slice(*found.span())] for found in _PIECE.finditer(text.replace("’", "'"))]


def _comparable(pieces: list[str]) -> list[str]:
    return [" " if piece.isspace() else "".join(piece.split()) for piece in pieces]
