"""The changes behind each sentence of a file, found by replaying its commits.

Comparing two commits cannot say who did what once branches meet: my edit looks like the other
branch's revert. So each sentence carries the chain of changes that made it, through merges.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.steps import Step
from revlsp.history.traces import Side, Trace, after_commit, after_merge, untouched
from revlsp.history.versions import Version, Versions
from revlsp.revisions.comparison import Comparison


class _Source(NamedTuple):
    """A side whose versions may not be traced yet."""

    comparison: Comparison
    parent: Version | None
    donors: dict[str, Version]


class Lineage:
    """Replays the versions for which `is_old` is false."""

    def __init__(self, versions: Versions, is_old: Callable[[Version], bool]) -> None:
        self.is_old = is_old
        self._versions = versions
        self._traces: dict[Version, Trace] = {}
        self._unreadable: set[Version] = set()

    def trace(self, version: Version, steps: Sequence[Step] = ()) -> Trace:
        """Trace a committed version, or an uncommitted one that `steps` lead to."""
        if not steps:
            self._replay([version])
            return self._traces[version]
        self._replay(self._versions.before(step, version.path) for step in steps)
        sources = list(self._sources(version, steps))
        self._replay(donor for source in sources for donor in source.donors.values())
        return self._advance(version, sources)

    def _replay(self, tips: Iterable[Version | None]) -> None:
        # A stack of our own, since a history is deeper than Python's.
        stack = self._untraced(tips)
        while stack:
            version = stack.pop()
            if self._untraced([version]) and (missing := self._try_tracing(version)):
                stack += [version, *missing]

    def _try_tracing(self, version: Version) -> list[Version]:
        """Return the versions that must be traced first, if any."""
        if self.is_old(version):
            self._traces[version] = untouched(len(self._versions.document(version).sentences))
            return []
        # The parents come first: finding the donors means parsing, which is best done in order.
        if missing := self._untraced(self._versions.parents(version)):
            return missing
        try:
            self._versions.document(version)
        except UnreadableError:
            self._unreadable.add(version)
            return []
        sources = list(self._sources(version, self._versions.steps(version)))
        missing = self._untraced(donor for one in sources for donor in one.donors.values())
        if not missing:
            self._traces[version] = self._advance(version, sources)
        return missing

    def _untraced(self, versions: Iterable[Version | None]) -> list[Version]:
        return [v for v in versions if v and v not in self._traces and v not in self._unreadable]

    def _sources(self, version: Version, steps: Sequence[Step]) -> Iterator[_Source]:
        for step in steps:
            parent = self._versions.before(step, version.path)
            if parent in self._unreadable:
                # Such as committed conflict markers. Whoever mends them answers for the text.
                for earlier in self._readable(parent):
                    yield _Source(self._versions.compare(earlier, version), earlier, {})
                continue
            # A merge inherits its parents' moves, and its differences from them can be vast.
            comparison = (step.compare if len(steps) == 1 else step.compare_alone)(version.path)
            paths = {one.moved_from for one in comparison.differences if one.moved_from}
            found = {path: step.base and self._versions.at(step.base, path) for path in paths}
            # A file that was split off has a parent, but takes its text by moves alone.
            if parent and parent.path != version.path and not comparison.before.sentences:
                parent = None
            yield _Source(comparison, parent, {path: one for path, one in found.items() if one})

    def _readable(self, version: Version | None) -> list[Version | None]:
        if version is None or version not in self._unreadable:
            return [version]
        return [one for parent in self._versions.parents(version) for one in self._readable(parent)]

    def _advance(self, version: Version, sources: Sequence[_Source]) -> Trace:
        sides = [
            Side(
                comparison,
                self._traces[parent] if parent else untouched(0),
                {path: self._traces[donor] for path, donor in donors.items()},
            )
            for comparison, parent, donors in sources
        ]
        if len(sides) == 1:
            return after_commit(version, sides[0])
        parents, comparisons = [one.parent for one in sources], [one.comparison for one in sides]
        return after_merge(version, sides, self._versions.merge(parents, comparisons))
