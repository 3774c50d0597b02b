"""Where a file that appears in a change came from.

Git's own detection compares lines, so it loses a file that is renamed and re-wrapped at once, and
it cannot see a rename that is not staged. This compares pairs of neighbouring words instead. It
parses nothing, since one commit may move a thousand files.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from enum import Enum
from functools import cached_property
from itertools import pairwise
from posixpath import basename
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.trees import Changes, Content, FileChange, Trees

_LEAST_SHARED = 0.5
# A copy is held to more: two pages made from one template are not versions of each other.
_LEAST_COPIED = 0.7
_WORD = re.compile(r"\w+")
_PROBE = re.compile(r"\w[\w ,]{19,79}")
_PROBES = 8
_MOST_CANDIDATES = 20


class Descent(Enum):
    SAME = "same"
    RENAMED = "renamed"
    COPIED = "copied"
    SPLIT_OFF = "text moved"
    """Most of its text was moved out of a file that has another successor."""


class Origin(NamedTuple):
    path: str
    blob: str
    descent: Descent


class _Likeness(NamedTuple):
    """How much of each of two texts the other holds too."""

    of_larger: float
    of_smaller: float


class Origins:
    def __init__(
        self, trees: Trees, covers: Callable[[str], bool], base: str | None, changes: Changes
    ) -> None:
        self._trees = trees
        self._covers = covers
        self._base = base
        self._changes = changes
        self._of_added: dict[str, Origin | None] = {}
        self._phrases: dict[Content | None, array[int]] = {None: array("q")}

    def change(self, path: str) -> FileChange:
        """Return both sides of any file, changed or not."""
        if change := self._changes.get(path):
            return change
        blob = self._trees.files(self._base).get(path)
        return FileChange(blob, blob)

    def of(self, path: str) -> Origin | None:
        old, new = self.change(path)
        if old is not None:
            return Origin(path, old, Descent.SAME)
        if new is None or self._base is None:
            return None
        if path not in self._of_added:
            found = self._renames.get(path) or self._split_off(new)
            self._of_added[path] = found or self._copied(new, self._base)
        return self._of_added[path]

    def renamed_away(self, path: str) -> bool:
        return self.change(path).new is None and path in self._successors

    @cached_property
    def prose_changes(self) -> Changes:
        """The changed files that may have given or taken text."""
        readable = {}
        for path in filter(self._covers, self._changes):
            try:
                readable[path] = self._changes[path]
            except UnreadableError:
                continue  # Its own review reports that.
        return readable

    @cached_property
    def _renames(self) -> dict[str, Origin]:
        changes = self.prose_changes.items()
        added = {path: new for path, (old, new) in changes if new and not old}
        deleted = {path: old for path, (old, new) in changes if old and not new}
        renames: dict[str, Origin] = {}
        # Whole trees move with their names and most of their blobs, so few files meet all others.
        rounds: tuple[Callable[[str, str], bool], ...] = (
            lambda path, source: added[path] == deleted[source],
            lambda path, source: basename(path) == basename(source),
            lambda path, source: True,
        )
        for fits in rounds:
            pairs = [(path, source) for path in added for source in deleted if fits(path, source)]
            likeness = self._compare([(added[path], deleted[source]) for path, source in pairs])
            for (_, contained), (path, source) in sorted(zip(likeness, pairs, strict=True))[::-1]:
                if contained >= _LEAST_SHARED and path in added and source in deleted:
                    del added[path]
                    renames[path] = Origin(source, deleted.pop(source), Descent.RENAMED)
        return renames

    @cached_property
    def _successors(self) -> dict[str, str]:
        return {origin.path: path for path, origin in self._renames.items()}

    def _split_off(self, content: Content) -> Origin | None:
        self._read([content])
        phrases = set(self._phrases[content])
        shares = ((len(phrases.intersection(lost)), one) for one, lost in self._losses.items())
        shared, origin = max(shares, key=lambda share: share[0], default=(0, None))
        return origin if shared and shared >= _LEAST_SHARED * len(phrases) else None

    @cached_property
    def _losses(self) -> dict[Origin, "array[int]"]:
        changed = {
            Origin(path, old, Descent.SPLIT_OFF): self.change(self._successors.get(path, path)).new
            for path, (old, _) in self.prose_changes.items()
            if old
        }
        changed = {origin: new for origin, new in changed.items() if origin.blob != new}
        self._read([*(origin.blob for origin in changed), *changed.values()])
        return {
            origin: array("q", set(self._phrases[origin.blob]).difference(self._phrases[new]))
            for origin, new in changed.items()
        }

    def _copied(self, content: Content, base: str) -> Origin | None:
        files = self._trees.files(base)
        names = [name for name, blob in files.items() if blob == content]
        if not names and (probes := _PROBE.findall(next(self._trees.texts([content])))):
            names = self._trees.containing(base, probes[:: max(1, len(probes) // _PROBES)])
        names = [name for name in names if name in files and self._covers(name)][:_MOST_CANDIDATES]
        likeness = self._compare([(content, files[name]) for name in names])
        (shared, _), source = max(zip(likeness, names, strict=True), default=((0.0, 0.0), ""))
        return Origin(source, files[source], Descent.COPIED) if shared >= _LEAST_COPIED else None

    def _compare(self, pairs: list[tuple[Content, str]]) -> Iterator[_Likeness]:
        self._read(content for pair in pairs if pair[0] != pair[1] for content in pair)
        for one, other in pairs:
            if one == other:
                yield _Likeness(1.0, 1.0)
                continue
            smaller, larger = sorted((self._phrases[one], self._phrases[other]), key=len)
            shared = len(set(smaller).intersection(larger))
            yield _Likeness(shared / len(larger), shared / len(smaller))

    def _read(self, contents: Iterable[Content | None]) -> None:
        missing = list({one for one in contents if one and one not in self._phrases})
        for content, text in zip(missing, self._trees.texts(missing), strict=True):
            pairs = pairwise(["", *_WORD.findall(text), ""])
            self._phrases[content] = array("q", set(map(hash, pairs)))
