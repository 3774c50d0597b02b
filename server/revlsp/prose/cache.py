"""Blocks already read, by content: a new version of a file costs only what changed in it."""

import threading
from collections import OrderedDict

from revlsp.prose.document import Role
from revlsp.prose.marks import Block, Mark, Syntax
from revlsp.prose.paragraphs import Content, read_block

_Key = tuple[str, Syntax, Role, tuple[Mark, ...]]


class BlockCache:
    """Holds up to `capacity` bytes of source, and drops the least recently used."""

    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._contents: OrderedDict[_Key, Content] = OrderedDict()
        self._lock = threading.Lock()

    def read(self, source: str, block: Block) -> Content:
        key = (source[block.start : block.end], block.syntax, block.role, block.marks)
        with self._lock:
            if content := self._contents.get(key):
                self._contents.move_to_end(key)
                return content
            content = self._contents[key] = read_block(*key)
            self._room -= _cost(key[0])
            while self._room < 0:
                oldest, _ = self._contents.popitem(last=False)
                self._room += _cost(oldest[0])
            return content


def _cost(source: str) -> int:
    """In bytes, since a Chinese character is a whole token, and with a share for the entry."""
    return len(source.encode(errors="replace")) + 100
