"""Where a file that appears in a change came from.

Git's own detection compares lines, so it loses a file that is renamed and re-wrapped at once, and
it cannot see a rename that is not staged. This compares pairs of neighbouring words instead.
"""

import re
from collections.abc import Callable, Iterator
from enum import Enum
from functools import cached_property
from posixpath import basename
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.phrases import Phrases, read_phrases, shared, without
from revlsp.history.trees import Changes, Content, FileChange, Trees

_LEAST_SHARED = 0.5
# A copy is held to more: two pages made from one template are not versions of each other.
_LEAST_COPIED = 0.7
_PHRASE_WORDS = 2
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


class Succession(NamedTuple):
    """A file before and after a change, under whatever names."""

    origin: Origin | None
    new: Content | None

    @property
    def sides(self) -> tuple[str | None, Content | None]:
        return self.origin.blob if self.origin else None, self.new


class _Likeness(NamedTuple):
    """How much of each of two texts the other holds too."""

    of_larger: float
    of_smaller: float


class Origins:
    def __init__(
        self, trees: Trees, documents: Documents, base: str | None, changes: Changes
    ) -> None:
        self._trees = trees
        self._covers = documents.covers
        self._is_plain = documents.is_plain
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
            found = self._renames.get(path) or self._split_off(new)
            self._of_added[path] = found or self._copied(new, self._base)
        return self._of_added[path]

    def successor(self, path: str) -> str | None:
        """Return the new name of a file that was renamed."""
        return self._successors.get(path) if self.change(path).new is None else None

    @cached_property
    def successions(self) -> dict[str, Succession]:
        """The files that may have given or taken text, by their newer names."""
        found = {}
        for path, (old, new) in self._prose_changes.items():
            origin = Origin(path, old, Descent.SAME) if old else self._renames.get(path)
            succession = Succession(origin, new)
            changed = path not in self._successors and len(set(succession.sides)) > 1
            if changed and self._covers(path):
                found[path] = succession
        return found

    @cached_property
    def _prose_changes(self) -> Changes:
        readable = {}
        for path in [one for one in self._changes if self._covers(one) or self._is_plain(one)]:
            try:
                readable[path] = self._changes[path]
            except UnreadableError:
                continue  # Its own review reports that.
        return readable

    @cached_property
    def _renames(self) -> dict[str, Origin]:
        changes = self._prose_changes.items()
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
        """Prose that is renamed to a file which no review reads counts as deleted."""
        renames = ((origin.path, path) for path, origin in self._renames.items())
        return {old: new for old, new in renames if self._covers(new) or not self._covers(old)}

    def _split_off(self, content: Content) -> Origin | None:
        phrases = read_phrases(self._trees, [content], _PHRASE_WORDS)[content]
        shares = ((shared(phrases, lost), origin) for origin, lost in self._losses.items())
        count, origin = max(shares, key=lambda share: share[0], default=(0, None))
        return origin if count >= _LEAST_SHARED * len(phrases) else None

    @cached_property
    def _losses(self) -> dict[Origin, Phrases]:
        changed = [one for one in self.successions.values() if one.origin]
        sides = [side for one in changed for side in one.sides]
        phrases = read_phrases(self._trees, sides, _PHRASE_WORDS)
        return {
            origin._replace(descent=Descent.SPLIT_OFF): without(phrases[origin.blob], phrases[new])
            for origin, new in changed
            if origin
        }

    def _copied(self, content: Content, base: str) -> Origin | None:
        files = self._trees.files(base)
        names = [name for name, blob in files.items() if blob == content]
        if not names and (probes := _PROBE.findall(next(self._trees.texts([content])))):
            names = self._trees.containing(base, probes[:: max(1, len(probes) // _PROBES)])
        names = [name for name in names if name in files and self._covers(name)][:_MOST_CANDIDATES]
        likeness = self._compare([(content, files[name]) for name in names])
        (share, _), source = max(zip(likeness, names, strict=True), default=((0.0, 0.0), ""))
        return Origin(source, files[source], Descent.COPIED) if share >= _LEAST_COPIED else None

    def _compare(self, pairs: list[tuple[Content, str]]) -> Iterator[_Likeness]:
        contents = (content for pair in pairs if pair[0] != pair[1] for content in pair)
        phrases = read_phrases(self._trees, contents, _PHRASE_WORDS)
        for one, other in pairs:
            if one == other:
                yield _Likeness(1.0, 1.0)
            else:
                count = shared(phrases[one], phrases[other])
                yield _Likeness(*sorted(count / len(phrases[side]) for side in (one, other)))
