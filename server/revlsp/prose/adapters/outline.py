"""Lines and their indentation, for the formats whose blocks are told by how lines start."""

import re
from typing import NamedTuple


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


def lines_of(text: str) -> list[Line]:
    """With a blank line at the end, so that every line has one after it."""
    lines = [
        Line(found.start(2), len(found[1].expandtabs()), found[2].rstrip())
        for found in re.finditer(r"^([^\S\n]*)(.*)", text, re.MULTILINE)
    ]
    return [*lines, Line(len(text), 0, "")]
