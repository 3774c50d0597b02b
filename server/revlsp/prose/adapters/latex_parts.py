"""The few parts of LaTeX's code that reach the reader."""

import re
from collections.abc import Iterator

from revlsp.prose.adapters import latex_macros as macros
from revlsp.prose.adapters.latex_patterns import ARGUMENT, DEFINED, GROUP, OPTION, WORDS
from revlsp.prose.document import Role

_NODE = re.compile(rf"\bnode\b(?:[^{{;\[]|{OPTION}){{0,200}}+({GROUP})")
_IN_PREAMBLE = re.compile(
    r"%.*|\\begin\{(abstract|keywords?)\}(?:(?!\\begin\{\1)[\s\S])*?\\end\{\1\}"
    r"|\\(?P<macro>[a-zA-Z]+|.)"
)
_CONSTANT = re.compile(rf"\\newcommand\*?\{{?\\[a-zA-Z]+\}}?\s*({GROUP})")
_AMOUNT = re.compile(r"\{\$?-?\d(?:[\w\s.,~$]|\\[%,]|\\xspace)*\}")

Part = tuple[int, int, Role]


def in_preamble(text: str) -> Iterator[Part]:
    """Titles, abstracts and other runs of words; also comments and definitions, to be scanned."""
    for found in _IN_PREAMBLE.finditer(text):
        start, end = found.span()
        name = found["macro"]
        if not name:
            yield start, end, Role.BODY
        elif macros.DEFINITION.fullmatch(name) and (defined := DEFINED.match(text, end)):
            yield start, defined.end(), Role.BODY
        elif argument := ARGUMENT.match(text, end):
            role = macros.PARAGRAPH_ARGUMENTS.get(name)
            if role or (WORDS.search(argument[0]) and not macros.INTERNAL.match(name)):
                yield *argument.span("group"), role or Role.BODY


def in_definition(text: str, start: int, end: int) -> Iterator[Part]:
    """A macro that stands for an amount or a phrase says so wherever it is used."""
    found = _CONSTANT.fullmatch(text, start, end)
    if found and (_AMOUNT.fullmatch(found[1]) or WORDS.search(found[1])):
        yield *found.span(1), Role.BODY


def in_picture(text: str, start: int, end: int) -> Iterator[Part]:
    for node in _NODE.finditer(text, start, end):
        yield *node.span(1), Role.CAPTION
