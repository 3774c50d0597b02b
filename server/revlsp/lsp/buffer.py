"""One version of an editor's text, and the only place where offsets become positions."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple, Self
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path
from rapidfuzz.distance import Postfix, Prefix

from revlsp.prose.lines import LineIndex

Encoding = Literal["utf-8", "utf-16", "utf-32"]

_LINE_END = re.compile(r"\r\n?|\n")
_COMMIT_LANGUAGES = ("gitcommit", "git-commit", "scminput")


class Span(NamedTuple):
    start: int
    end: int

    def touches(self, other: "Span") -> bool:
        return self.start <= other.end and other.start <= self.end


class Edit(NamedTuple):
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Shift:
    """Where the text of an earlier version lies now. Only what lies around the change is kept."""

    changed: Span
    """In the earlier version."""
    growth: int

    def follow(self, start: int, end: int) -> Span | None:
        if end <= self.changed.start:
            return Span(start, end)
        if start >= self.changed.end:
            return Span(start + self.growth, end + self.growth)
        return None


@dataclass(frozen=True)
class Buffer:
    uri: str
    """As the editor spelled it when it opened the document."""
    text: str
    encoding: Encoding
    version: int | None = None
    """None for a file that is not open."""
    language: str = ""

    @property
    def is_commit_message(self) -> bool:
        return self.language in _COMMIT_LANGUAGES or self.uri.endswith("/COMMIT_EDITMSG")

    def offset(self, position: types.Position) -> int:
        return self._lines.offset(position.line, position.character, self.encoding)

    def span(self, range_: types.Range) -> Span:
        return Span(self.offset(range_.start), self.offset(range_.end))

    def range(self, start: int, end: int) -> types.Range:
        first, last = (self._lines.position(offset, self.encoding) for offset in (start, end))
        return types.Range(types.Position(*first), types.Position(*last))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        """The new text takes the line ends that this buffer uses."""
        text = with_line_ends_of(self.text, edit.text)
        return types.TextEdit(self.range(edit.start, edit.end), text)

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        return types.WorkspaceEdit(changes={self.uri: [self.text_edit(edit) for edit in edits]})

    def changed(self, change: types.TextDocumentContentChangeEvent, version: int) -> Self:
        if not isinstance(change, types.TextDocumentContentChangePartial):
            return replace(self, text=change.text, version=version)
        start, end = self.span(change.range)
        text = self.text[:start] + change.text + self.text[end:]
        return replace(self, text=text, version=version)

    def shift_from(self, earlier: "Buffer") -> Shift:
        before = Prefix.similarity(earlier.text, self.text)
        after = Postfix.similarity(earlier.text[before:], self.text[before:])
        changed = Span(before, len(earlier.text) - after)
        return Shift(changed, len(self.text) - len(earlier.text))

    @cached_property
    def _lines(self) -> LineIndex:
        return LineIndex(self.text)


def with_line_ends_of(model: str, text: str) -> str:
    ending = _LINE_END.search(model)
    return _LINE_END.sub(ending[0] if ending else "\n", text)


def real_path(uri: str) -> Path | None:
    """The file that a URI names, with symbolic links followed; None if it names no file."""
    path = to_fs_path(uri)
    return Path(os.path.realpath(path)) if path else None


def document_key(uri: str) -> str:
    """Equal for the spellings of one URI: editors differ in escapes and in a drive's case."""
    return to_fs_path(uri) or unquote(uri)
