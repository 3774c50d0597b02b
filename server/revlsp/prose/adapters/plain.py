"""Plain text: paragraphs between blank lines, and lists."""

import re
from collections.abc import Iterator

from revlsp.prose.document import Role
from revlsp.prose.inline import URL, Inline, Rule, whole
from revlsp.prose.marks import Block, Effect
from revlsp.settings import Settings

PARAGRAPH = re.compile(r"\S.*(?:\n[^\S\n]*+\S.*)*+")

_SYNTAX = Inline(URL, Rule("#r", r"^(?:# *)?revlsp: *(?:off|on) *$", whole(Effect.COMMENT)))
_BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d{1,3}[.)])[ \t]+", re.MULTILINE)


def blocks(text: str, settings: Settings) -> Iterator[Block]:
    for paragraph in PARAGRAPH.finditer(text):
        start, role = paragraph.start(), Role.BODY
        for bullet in _BULLET.finditer(text, text.rfind("\n", 0, start) + 1, paragraph.end()):
            before = text[start : bullet.start()].rstrip()
            # Anywhere else, a dash or a number may have been wrapped to the start of its line.
            if role is Role.ITEM or not before or before.endswith(":"):
                yield Block(start, start + len(before), _SYNTAX, role)
                start, role = bullet.end(), Role.ITEM
        yield Block(start, paragraph.end(), _SYNTAX, role)
