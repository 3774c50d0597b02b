"""How much a file may hold. Real books stay far below; past a limit the refusal is quick."""

import re

from revlsp.errors import UnreadableError

MAX_CHARACTERS = 5_000_000
MAX_LINE = 500_000
MAX_SENTENCE = 50_000
MAX_NESTING = 100

_CURE = "or list the file under `exclude` in the settings."


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(
            f"The file has {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}. "
            f"Split it, {_CURE}"
        )
    if len(text) <= MAX_LINE:
        return
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            raise UnreadableError(
                f"Line {number} has {len(line):,} characters, over the limit of {MAX_LINE:,}. "
                f"Wrap it, {_CURE}"
            )


def check_sentence(length: int) -> None:
    if length > MAX_SENTENCE:
        raise UnreadableError(
            f"A sentence has {length:,} characters, over the limit of {MAX_SENTENCE:,}. "
            f"Put data in a code block, {_CURE}"
        )


def check_nesting(depth: int, limit: int = MAX_NESTING) -> None:
    if depth > limit:
        raise UnreadableError(
            f"Markup is nested or left open more often than the limit of {limit}. Close it, {_CURE}"
        )


class Closers:
    """Finds where a construct ends. A search in vain reads to the end, so it counts as nesting."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._unclosed = 0

    def find(self, pattern: str | re.Pattern[str], start: int) -> re.Match[str] | None:
        found = re.compile(pattern).search(self._text, start)
        if not found:
            self._unclosed += 1
            check_nesting(self._unclosed)
        return found
