"""pyromark's CommonMark events, in this package's terms."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

_OPTIONS = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_MATH
    | pyromark.Options.ENABLE_DEFINITION_LIST
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SURROGATE = re.compile("[\ud800-\udfff]")


class Event(NamedTuple):
    edge: str
    """`Start` or `End` of an element that holds others, and otherwise empty."""
    name: str
    value: Any
    start: int
    end: int


def events(text: str) -> Iterator[Event]:
    text = _SURROGATE.sub("\ufffd", text)
    # pyromark counts bytes. `extra[n]` is how many more of them the first n wide characters take.
    wide = list(_NOT_ASCII.finditer(text))
    extra = [0, *accumulate(len(found[0].encode()) - 1 for found in wide)]
    ends = [found.end() + extra[number] for number, found in enumerate(wide, 1)]
    parsed: Any = pyromark.events_with_range(text, options=_OPTIONS)
    for event, span in parsed:
        edge, (name, value) = "", _named(event)
        if name in ("Start", "End"):
            edge, (name, value) = name, _named(value)
        start, end = span["start"], span["end"]
        start, end = start - extra[bisect_right(ends, start)], end - extra[bisect_right(ends, end)]
        yield Event(edge, name, value, start, end)


def _named(variant: Any) -> tuple[str, Any]:
    return (variant, None) if isinstance(variant, str) else variant.popitem()
