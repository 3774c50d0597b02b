"""Blocks already read, by content: a new version of a file costs only what changed in it."""

import threading
from collections import OrderedDict

from revlsp.prose.document import Role
from revlsp.prose.marks import Block, Mark, Syntax
from revlsp.prose.paragraphs import Content, read_block

_Key = tuple[str, Syntax, Role, tuple[Mark, ...]]
_OVERHEAD = 100
"""What an entry costs beyond its text, in characters' worth of memory."""


class BlockCache:
    """Holds up to `capacity` characters of source, and drops the least recently used."""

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
            self._room -= len(key[0]) + _OVERHEAD
            while self._room < 0:
                oldest, _ = self._contents.popitem(last=False)
                self._room += len(oldest[0]) + _OVERHEAD
            return content
