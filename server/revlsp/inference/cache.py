"""Answers already given: the latest in memory, the rest on disk.

The cache only saves time: revlsp replaces a damaged one, and does without one it cannot write.
"""

import json
import logging
import shutil
import sqlite3
import threading
import zlib
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any

import diskcache

from revlsp.inference.folders import cache_folder, make_private
from revlsp.inference.models import Json

MEMORY_ENTRIES = 10_000
DISK_BYTES = 100 * 2**20
_FOLDER = "answers-1"

_log = logging.getLogger(__name__)


def cache_keys(scope: str, items: Iterable[Json]) -> list[bytes]:
    # `repr` takes a quarter of the time of `json.dumps`, and this runs at each keystroke.
    return [blake2b(f"{scope}{item!r}".encode(), digest_size=16).digest() for item in items]


class AnswerCache:
    """Thread-safe. It touches the disk only for what is not in memory."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._memory: OrderedDict[bytes, Json] = OrderedDict()
        self._disk: diskcache.Cache | None = None
        self._problem: str | None = None

    def find(self, keys: Sequence[bytes]) -> dict[bytes, Json]:
        with self._lock:
            found = {key: self._memory[key] for key in keys if key in self._memory}
            if missing := [key for key in keys if key not in found]:
                with self._surviving_faults(), (disk := self._opened()).transact():
                    found |= {key: hit for key in missing if (hit := disk.get(key)) is not None}
            self._remember(found)
            return found

    def store(self, answers: Mapping[bytes, Json]) -> None:
        with self._lock:
            self._remember(answers)
            with self._surviving_faults(), (disk := self._opened()).transact():
                for key, answer in answers.items():
                    disk.set(key, answer)

    def describe(self) -> str:
        with self._lock, self._surviving_faults():
            disk = self._opened()
            return f"{disk.volume() / 2**20:.1f} of {DISK_BYTES // 2**20} MB, in {disk.directory}"
        return f"not in use: {self._problem}"

    def _remember(self, answers: Mapping[bytes, Json]) -> None:
        for key, answer in answers.items():
            self._memory[key] = answer
            self._memory.move_to_end(key)
        while len(self._memory) > MEMORY_ENTRIES:
            self._memory.popitem(last=False)

    def _opened(self) -> diskcache.Cache:
        if self._disk is None:
            folder = make_private(make_private(cache_folder()) / _FOLDER)
            (folder / diskcache.core.DBNAME).touch(mode=0o600)
            self._disk = diskcache.Cache(
                folder,
                timeout=2,
                disk=_JsonRows,
                size_limit=DISK_BYTES,
                sqlite_cache_size=1024,
                sqlite_synchronous=0,
                # Reading a mapped file that was cut short kills the reader, and a WAL is mapped.
                sqlite_mmap_size=0,
                sqlite_journal_mode="truncate",
            )
        return self._disk

    @contextmanager
    def _surviving_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, diskcache.Timeout, sqlite3.Error, TypeError, ValueError) as error:
            if (problem := f"{type(error).__name__}: {error}") != self._problem:
                _log.info("The cache is not in use: %s", problem)
            self._problem = problem
            if self._disk is not None:
                self._disk.close()
            self._disk = None
            if not isinstance(error, OSError | diskcache.Timeout | sqlite3.OperationalError):
                shutil.rmtree(cache_folder() / _FOLDER, ignore_errors=True)


class _JsonRows(diskcache.Disk):  # type: ignore[misc]
    """Whatever a row claims to be, it is not unpickled (CVE-2025-69872) and names no file."""

    def get(self, key: bytes, raw: bool) -> bytes:
        return key

    def store(self, value: Json, read: bool, key: Any = None) -> tuple[int, int, None, bytes]:
        # zlib is there for its checksum: a flipped bit must not become a different verdict.
        return 0, diskcache.core.MODE_RAW, None, zlib.compress(json.dumps(value).encode(), 1)

    def fetch(self, mode: int, filename: str | None, value: bytes, read: bool) -> Any:
        try:
            return json.loads(zlib.decompress(value))
        except (TypeError, ValueError, zlib.error):
            return None

    def remove(self, file_path: str) -> None:
        return None
