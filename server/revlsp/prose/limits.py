"""How much a file may hold. Real books stay far below; past a limit the refusal is quick."""

import re
import string

from revlsp.errors import UnreadableError

MAX_CHARACTERS = 5_000_000
MAX_LINE = 500_000
MAX_SENTENCE = 50_000
MAX_SIGNS = 500_000
"""Punctuation and line ends. Parsing takes time and memory by these, not by the letters."""
MAX_NESTING = 100
MAX_UNCLOSED = 20
"""Each construct that is never closed costs another reading of the rest of the file."""

_CURE = "or list the file under `exclude` in the settings."


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(
            f"The file has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}. "
            f"Split it, {_CURE}"
        )
    if len(text) <= min(MAX_LINE, MAX_SIGNS):
        return
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise UnreadableError(
                f"Line {number} has {len(line):,} characters, over the limit of {MAX_LINE:,}. "
                f"Wrap it, {_CURE}"
            )
    data = text.encode(errors="replace")
    signs = len(data) - len(data.translate(None, f"{string.punctuation}\n".encode()))
    if signs > MAX_SIGNS:
        raise UnreadableError(
            f"The file has {signs:,} punctuation marks and lines, over the limit of {MAX_SIGNS:,}. "
            f"Split it, {_CURE}"
        )


def check_sentence(length: int) -> None:
    if length > MAX_SENTENCE:
        raise UnreadableError(
            f"A sentence has {length:,} characters, over the limit of {MAX_SENTENCE:,}. "
            f"Put data in a code block, {_CURE}"
        )


def check_nesting(depth: int) -> None:
    if depth > MAX_NESTING:
        raise UnreadableError(
            f"Markup is nested deeper than the limit of {MAX_NESTING} levels. Close it, {_CURE}"
        )


def check_unclosed(count: int) -> None:
    if count > MAX_UNCLOSED:
        raise UnreadableError(
            f"More blocks are left open than the limit of {MAX_UNCLOSED}. Close them, {_CURE}"
        )


class Closers:
    """Finds where a construct ends. Those that never do count toward the limit."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed = 0

    def find(self, pattern: str | re.Pattern[str], start: int) -> re.Match[str] | None:
        found = re.compile(pattern).search(self._text, start)
        if not found:
            self._unclosed += 1
            check_unclosed(self._unclosed)
        return found
