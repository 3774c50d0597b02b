"""Where CommonMark would hide prose, the text is changed at the same length and parsed again."""

import re
from collections.abc import Iterator

from revlsp.prose.adapters.html import TAG

Repair = tuple[int, str]
"""An offset, and what to write over the text there."""

_COMPONENT = rf"(?=</?[A-Z>]){TAG}"
_OWN_LINES = re.compile(
    rf"^ *(?:{_COMPONENT} *$|:{{3,}}.*|(?:!!!|\?\?\?\+?) +\w.*|=== +\".*)", re.MULTILINE
)
_DISPLAY_MATH = re.compile(r"^ *\$\$ *\n((?: *+(?!```|~~~)[^$\n]+\n)+) *\$\$", re.MULTILINE)
_FENCE = re.compile(r" *(`{3,}|~{3,})")
_ADMONITION = re.compile(
    r"\{(?:admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    r"|dropdown|margin|sidebar|topic|epigraph|figure|table|tab-set|tab-item|card|version\w+|prf:\w+)\}"
)
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_RAW_HTML_END = re.compile(r"-->|</(?:pre|script|style|textarea)>|\?>|\]\]>", re.IGNORECASE)
_INDENTATION = re.compile(r"\n(?: {4}|\t)")


def own_lines(text: str) -> list[tuple[int, int]]:
    """Components and the fences of admonitions, which would fuse with the lines around them."""
    return [found.span() for found in _OWN_LINES.finditer(text)]


def display_math(text: str) -> Iterator[Repair]:
    """A line of a formula may look like a list item or a heading's underline."""
    for found in _DISPLAY_MATH.finditer(text) if "$$" in text else ():
        yield found.start(1), re.sub(r"\S", "x", found[1])


def fenced_code(text: str, start: int, end: int, info: str) -> Iterator[Repair]:
    """Open a MyST admonition, and end a fence that was never closed with its paragraph."""
    opener = _FENCE.match(text, start)
    if not opener:
        return
    fence, code = opener[1], text[start:end].rstrip()
    closed = "\n" in code and code.endswith(fence)
    if admonition := _ADMONITION.match(info):
        yield erased(text, start, text.index(admonition[0], start) + len(admonition[0]))
        if closed:
            yield erased(text, start + len(code.rstrip(fence[0])), end)
    elif not closed or re.search(rf"\n *\n *{fence}\w", code):
        yield from _first_paragraph(text, start, end)


def raw_html(text: str, start: int, end: int) -> Iterator[Repair]:
    """A comment or a script that was never closed ends with its paragraph."""
    reopened = text.startswith("<!--", start) and re.search(r"\n *\n *<!--", text[start:end])
    if (reopened or not _RAW_HTML_END.search(text, start, end)) and _BLANK_LINE.search(
        text, start, end
    ):
        yield text.index("<", start), "x"


def indented_prose(text: str, start: int, end: int) -> Repair:
    """Move one level of indentation to the end of the line above, so that no word moves."""
    start = max(text.rfind("\n", 0, start), 0)
    lines = text[start:end]
    dedented = _INDENTATION.sub(lambda found: found[0][1:] + "\n", lines)
    return start, dedented


def erased(text: str, start: int, end: int) -> Repair:
    return start, re.sub(r"[^\n]", " ", text[start:end])


def repaired(text: str, repairs: list[Repair]) -> str:
    parts: list[str] = []
    position = 0
    for start, replacement in sorted(repairs):
        if start >= position:
            parts += (text[position:start], replacement)
            position = start + len(replacement)
    return "".join(parts) + text[position:]


def _first_paragraph(text: str, start: int, end: int) -> Iterator[Repair]:
    if blank := _BLANK_LINE.search(text, start, end):
        yield erased(text, start, blank.start())
