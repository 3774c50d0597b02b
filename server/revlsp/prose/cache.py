"""Blocks already read, by content: a new version of a file costs only what changed in it."""

import threading
from collections import OrderedDict
from collections.abc import Sequence

from revlsp.prose.document import Role
from revlsp.prose.marks import Block, Mark, Syntax
from revlsp.prose.paragraphs import Content, read_block

_Key = tuple[str, Syntax, Role, tuple[Mark, ...]]


class BlockCache:
    """Holds `capacity` bytes of source, or the last file if that is more."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._contents: OrderedDict[_Key, Content] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, source: str, blocks: Sequence[Block]) -> list[Content]:
        contents = [self._read(source, block) for block in blocks]
        with self._lock:
            while self._room < 0 and len(self._contents) > len(blocks):
                oldest, _ = self._contents.popitem(last=False)
                self._room += _cost(oldest[0])
        return contents

    def _read(self, source: str, block: Block) -> Content:
        key = (source[block.start : block.end], block.syntax, block.role, block.marks)
        with self._lock:
            if content := self._contents.get(key):
                self._contents.move_to_end(key)
                return content
            content = self._contents[key] = read_block(*key)
            self._room -= _cost(key[0])
            return content


def _cost(source: str) -> int:
    """In bytes, since a Chinese character is a whole token, and with a share for the entry."""
    return len(source.encode(errors="replace")) + 100
