"""A cursor over lines, for the formats whose blocks are told by how their lines start."""

import re
from collections.abc import Callable
from typing import NamedTuple

from revlsp.prose import limits

_LINE = re.compile(r"^([^\S\n]*)(.*)", re.MULTILINE)


class Line(NamedTuple):
    start: int
    """The offset of the first character that is not a space."""
    indent: int
    text: str
    """Without the space at either end."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    def after(self, length: int) -> "Line":
        """The rest of the line, as if spaces stood in place of its first characters."""
        rest = self.text[length:].lstrip()
        skipped = len(self.text) - len(rest)
        return Line(self.start + skipped, self.indent + skipped, rest)


class Cursor:
    def __init__(self, text: str) -> None:
        self.lines = [
            Line(found.start(2), len(found[1].expandtabs()), found[2].rstrip())
            for found in _LINE.finditer(text)
        ]
        self.lines.append(Line(len(text), 0, ""))
        self.at = 0
        self._unclosed = 0

    @property
    def below(self) -> Line:
        return self.lines[self.at + 1]

    def next_filled(self) -> Line | None:
        """Pass any blank lines, and return the line that the cursor then stands on."""
        while self.at < len(self.lines):
            if (line := self.lines[self.at]).text:
                return line
            self.at += 1
        return None

    def take(self, belongs: Callable[[Line], object] = lambda line: False) -> list[Line]:
        """Pass the current line, and those after it that belong with it."""
        first = self.at
        self.at += 1
        while self.at < len(self.lines) and belongs(self.lines[self.at]):
            self.at += 1
        return self.lines[first : self.at]

    def take_paragraph(self) -> list[Line]:
        return self.take(lambda line: line.text)

    def take_through(self, closer: str) -> list[Line]:
        """Pass a fenced block. One that is never closed ends with its paragraph."""
        first, opener = self.at, self.lines[self.at].text.lower().split()[0]
        for last in range(first + 1, len(self.lines)):
            text = self.lines[last].text.lower()
            if text == closer:
                self.at = last + 1
                return self.lines[first : self.at]
            if text.partition(" ")[0] == opener:
                break
        else:
            self._unclosed += 1
            limits.check_unclosed(self._unclosed)
        return self.take_paragraph()
