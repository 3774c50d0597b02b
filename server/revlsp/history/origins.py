"""Where a file that appears in a change came from.

Git's own detection compares lines, so it loses a file that is renamed and re-wrapped at once, and
it cannot see a rename that is not staged. This compares pairs of neighbouring words instead.
"""

from enum import Enum
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.trees import Changes, Content, FileChange, Trees
from revlsp.revisions.comparison import words

_LEAST_SHARED = 0.5
# A copy is held to more: two pages made from one template are not versions of each other.
_LEAST_COPIED = 0.7
_PROBES = 5
_SHORTEST_PROBE = 20
_MOST_CANDIDATES = 10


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


class Origins:
    def __init__(
        self, trees: Trees, documents: Documents, base: str | None, changes: Changes
    ) -> None:
        self._trees = trees
        self._documents = documents
        self._base = base
        self._changes = changes
        self._of_added: dict[str, Origin | None] = {}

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
            found = self._renames.get(path) or self._split_off(path, new)
            self._of_added[path] = found or self._copied(path, new, self._base)
        return self._of_added[path]

    def renamed_away(self, path: str) -> bool:
        gone = self.change(path).new is None
        return gone and any(origin.path == path for origin in self._renames.values())

    @cached_property
    def prose_changes(self) -> Changes:
        """The changed files that may have given or taken text."""
        readable = {}
        for path in filter(self._documents.covers, self._changes):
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

        def take(path: str, source: str) -> None:
            if path in added and source in deleted:
                del added[path]
                renames[path] = Origin(source, deleted.pop(source), Descent.RENAMED)

        # Equal blobs need no parsing, and that is how whole trees move.
        for path, source in [(a, d) for a in added for d in deleted if added[a] == deleted[d]]:
            take(path, source)
        phrases = cache(self._phrases)
        likeness = [
            (_likeness(phrases(path, added[path]), phrases(source, deleted[source])), path, source)
            for path in added
            for source in deleted
        ]
        for (_, contained), path, source in sorted(likeness, reverse=True):
            if contained >= _LEAST_SHARED:
                take(path, source)
        return renames

    def _split_off(self, path: str, content: Content) -> Origin | None:
        phrases = self._phrases(path, content)
        shares = ((len(phrases & lost), origin) for origin, lost in self._losses.items())
        shared, origin = max(shares, key=lambda share: share[0], default=(0, None))
        return origin if shared and shared >= _LEAST_SHARED * len(phrases) else None

    @cached_property
    def _losses(self) -> dict[Origin, set[int]]:
        successors = {origin.path: path for path, origin in self._renames.items()}
        losses = {}
        for path, (old, _) in self.prose_changes.items():
            successor = successors.get(path, path)
            new = self._changes[successor].new
            if old and old != new:
                lost = self._phrases(path, old) - self._phrases(successor, new)
                losses[Origin(path, old, Descent.SPLIT_OFF)] = lost
        return losses

    def _copied(self, path: str, content: Content, base: str) -> Origin | None:
        files = self._trees.files(base)
        if twin := next((name for name, blob in files.items() if blob == content), None):
            return Origin(twin, files[twin], Descent.COPIED)
        document = self._documents.get(path, content)
        lines = (one.wording.source.splitlines()[0] for one in document.sentences)
        probes = [line for line in lines if len(line) >= _SHORTEST_PROBE]
        if not probes:
            return None
        holders = self._trees.containing(base, probes[:: max(1, len(probes) // _PROBES)])
        candidates = [name for name in holders if name in files and self._documents.covers(name)]
        phrases = self._phrases(path, content)
        likeness = [
            (_likeness(phrases, self._phrases(name, files[name]))[0], name)
            for name in candidates[:_MOST_CANDIDATES]
        ]
        shared, source = max(likeness, default=(0.0, ""))
        return Origin(source, files[source], Descent.COPIED) if shared >= _LEAST_COPIED else None

    def _phrases(self, path: str, content: Content | None) -> set[int]:
        try:
            sentences = self._documents.get(path, content).sentences
        except UnreadableError:
            return set()  # Its own review reports that.
        return {hash(pair) for one in sentences for pair in pairwise(["", *words([one]), ""])}


def _likeness(one: set[int], other: set[int]) -> tuple[float, float]:
    """Return the share of the larger set that both hold, and that of the smaller."""
    shared = len(one & other)
    smaller, larger = sorted((len(one), len(other)))
    return (shared / larger, shared / smaller) if shared else (0.0, 0.0)
