"""A repository's files as parsed documents, with git's filters and encodings honoured."""

from functools import lru_cache
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.git import Git
from revlsp.history.trees import Content, Draft
from revlsp.prose.document import Document
from revlsp.prose.formats import decode, is_prose, parse
from revlsp.revisions.comparison import Comparison
from revlsp.revisions.revision import EMPTY
from revlsp.settings import Settings


class _Attributes(NamedTuple):
    filter: str | None
    encoding: str | None


class Documents:
    def __init__(self, git: Git, settings: Settings) -> None:
        self._git = git
        self._settings = settings
        self._attributes = lru_cache(maxsize=None)(self._read_attributes)
        self._committed = lru_cache(maxsize=12)(self._parse)
        self._committed_pairs = lru_cache(maxsize=8)(self._compare)
        # Only a file's latest drafts are kept, so typing pushes nothing else out.
        self._drafts = lru_cache(maxsize=64)(lambda _: lru_cache(maxsize=1)(self._parse))
        self._draft_pairs = lru_cache(maxsize=64)(lambda _: lru_cache(maxsize=2)(self._compare))

    def covers(self, path: str) -> bool:
        wanted = is_prose(path) or self._settings.includes(path)
        return wanted and not self._settings.excludes(path)

    def is_plain(self, path: str) -> bool:
        """Whether it is a text file, which is read only when named: most are not prose."""
        return path.lower().endswith(".txt") and not self._settings.excludes(path)

    def get(self, path: str, content: Content | None) -> Document:
        if content is None:
            return EMPTY
        return (self._drafts(path) if isinstance(content, Draft) else self._committed)(
            path, content
        )

    def compare(
        self, old_path: str, old: Content | None, path: str, new: Content | None
    ) -> Comparison:
        cached = self._draft_pairs(path) if isinstance(new, Draft) else self._committed_pairs
        return cached(old_path, old, path, new)

    def _compare(
        self, old_path: str, old: Content | None, path: str, new: Content | None
    ) -> Comparison:
        return Comparison.of(self.get(old_path, old), self.get(path, new))

    def _parse(self, path: str, content: Content) -> Document:
        return parse(self._source(path, content), path, self._settings)

    def _source(self, path: str, content: Content) -> str:
        if isinstance(content, Draft):
            data = content.data
            return data if isinstance(data, str) else self._decode_checkout(path, data)
        if self._attributes(path).filter:
            checkout = self._git.run("cat-file", "--filters", f"--path={path}", content)
            return self._decode_checkout(path, checkout)
        return decode(self._git.run("cat-file", "blob", content))

    def _decode_checkout(self, path: str, data: bytes) -> str:
        encoding = self._attributes(path).encoding
        if encoding is None:
            return decode(data)
        try:
            return data.decode(encoding.upper().removesuffix("-BOM")).removeprefix("\ufeff")
        except (UnicodeError, LookupError) as error:
            raise UnreadableError(
                f"The file is not {encoding}, its `working-tree-encoding` in .gitattributes "
                f"({error}). Correct the file or the attribute."
            ) from error

    def _read_attributes(self, path: str) -> _Attributes:
        fields = self._git.fields("check-attr", "-z", "filter", "working-tree-encoding", "--", path)
        unset = ("unspecified", "unset", "set")
        return _Attributes(*(None if value in unset else value for value in fields[2::3]))
