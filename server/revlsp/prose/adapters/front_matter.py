"""The values in YAML or TOML front matter that a reader sees."""

import re
from collections.abc import Iterator

from revlsp.prose.document import Role
from revlsp.prose.marks import Block, Syntax

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=\s*(?:#.*\n\s*)*+[\w\"'\[-][^\n:=]*[:=\]])(?s:.*?)^(?:\1|\.\.\.) *$",
    re.MULTILINE,
)
_SEEN = "title|subtitle|abstract|description|summary|intro|excerpt|caption|fig-cap|tbl-cap|fig-alt"
_ENTRY = re.compile(
    rf"^(?P<indent> *)(?P<key>{_SEEN}) *[:=] *(?:[|>][-+\d]* *$)?"
    r"(?P<value>.*(?:\n(?: *\n)*+(?P=indent) +\S.*)*+)",
    re.MULTILINE,
)


def front_matter_end(text: str) -> int:
    found = _FRONT_MATTER.match(text)
    return found.end() if found else 0


def front_matter_blocks(text: str, end: int, syntax: Syntax) -> Iterator[Block]:
    for entry in _ENTRY.finditer(text, 0, end):
        value = entry["value"].strip()
        start = text.index(value, entry.start("value"))
        quoted = len(value) > 1 and value[0] == value[-1] and value[0] in "\"'"
        role = Role.HEADING if entry["key"] == "title" else Role.BODY
        yield Block(start + quoted, start + len(value) - quoted, syntax, role)
