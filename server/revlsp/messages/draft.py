"""The text that git gives an author to edit: their words, then trailers, comments and a diff."""

import re
from dataclasses import dataclass
from typing import Self

from revlsp.history.git import Git

_LINE = re.compile(r"^[^\r\n]*", re.MULTILINE)
_SCISSORS = re.compile(r"(\S+) -{24} >8 -{24}")
_TRAILER = re.compile(r"(?:[\w-]+-by|change-id|cc): \S.*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Draft:
    text: str
    lines: tuple[range, ...]
    """The offsets of the lines that are the author's own words."""

    @classmethod
    def parse(cls, text: str, comment: str) -> Self:
        lines = []
        for line in _LINE.finditer(text):
            if _SCISSORS.fullmatch(line[0]):
                break
            if line[0].strip() and not line[0].startswith(comment) and not is_trailer(line[0]):
                lines.append(range(*line.span()))
        return cls(text, tuple(lines))

    @property
    def message(self) -> str:
        return "\n".join(self.text[line.start : line.stop] for line in self.lines)

    def opening(self, message: str) -> str:
        """What to put on top of a draft that has no words yet."""
        return message + ("\n" if self.text.startswith(("\n", "\r")) or not self.text else "\n\n")


def comment_start(git: Git) -> str:
    configured = git.config("core.commentString") or git.config("core.commentChar")
    # Left to choose, git takes `#` unless the message has a line that starts so.
    return "#" if configured in (None, "auto") else str(configured)


def is_trailer(line: str) -> bool:
    return bool(_TRAILER.fullmatch(line))
