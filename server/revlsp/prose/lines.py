"""The one place where offsets become lines and columns, and back."""

import re
from bisect import bisect_right

# Only these end a line for an editor; `str.splitlines` also takes form feed, U+0085 and U+2028.
_LINE_END = re.compile(r"\r\n?|\n")
_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class LineIndex:
    """Lines and columns count from 0. An encoding is `utf-8`, `utf-16` or `utf-32`."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._starts = [0, *(found.end() for found in _LINE_END.finditer(source))]

    def line(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def position(self, offset: int, encoding: str) -> tuple[int, int]:
        line = self.line(offset)
        return line, _width(self._source[self._starts[line] : offset], encoding)

    def offset(self, line: int, column: int, encoding: str) -> int:
        """A column past the line means its end, and one inside a character means its start."""
        if line >= len(self._starts):
            return len(self._source)
        start = self._starts[line]
        text = self._source[start : start + column].partition("\n")[0].partition("\r")[0]
        fitting = bisect_right(
            range(len(text) + 1), column, key=lambda n: _width(text[:n], encoding)
        )
        return start + max(fitting - 1, 0)


def _width(text: str, encoding: str) -> int:
    codec, size = _UNITS[encoding]
    return len(text.encode(codec, "surrogatepass")) // size
