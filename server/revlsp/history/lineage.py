"""The changes behind each sentence of a file, found by replaying its commits.

Comparing two commits cannot say who did what once branches meet: my edit looks like the other
branch's revert. So each sentence carries the chain of changes that made it, through merges.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from revlsp.history import merges
from revlsp.history.steps import Step
from revlsp.history.versions import Version, Versions
from revlsp.revisions.comparison import Comparison, Difference


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A sentence for as long as nobody changes it, or the gap that a deleted one left."""

    made_by: "Change | None" = None
    """None for text that is older than the replay."""


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    version: Version
    difference: Difference
    old: tuple[Node, ...]
    """The nodes that it replaced. An addition has none, unless it restores a deleted sentence."""
    parallel: bool = False
    """Whether it was made beside the earlier change to its sentence, and a merge joined them."""


@dataclass(frozen=True, slots=True)
class Trace:
    """A version's nodes: one a sentence, and the gaps that stand before each index."""

    nodes: list[Node]
    gaps: dict[int, list[Node]]

    def in_order(self) -> Iterator[tuple[int | None, Node]]:
        """Yield each node with its sentence's index, which a gap lacks."""
        for at, node in enumerate(self.nodes):
            for gap in self.gaps.get(at, ()):
                yield None, gap
            yield at, node
        for gap in self.gaps.get(len(self.nodes), ()):
            yield None, gap


class _Source(NamedTuple):
    """A version's relation to one of its parents."""

    comparison: Comparison
    parent: Version | None
    donors: dict[str, Version]
    """The files that text was moved out of."""


class _Side(NamedTuple):
    """A source whose versions have been traced."""

    comparison: Comparison
    trace: Trace
    donors: dict[str, Trace]

    def replaced(self, difference: Difference) -> tuple[Node, ...]:
        trace = self.donors[difference.moved_from] if difference.moved_from else self.trace
        return tuple(trace.nodes[at] for at in difference.old_range)


class Lineage:
    """Replays the versions for which `is_old` is false."""

    def __init__(self, versions: Versions, is_old: Callable[[Version], bool]) -> None:
        self._versions = versions
        self._is_old = is_old
        self._traces: dict[Version, Trace] = {}

    def trace(self, version: Version, steps: Sequence[Step]) -> Trace:
        """Trace a version, committed or not, that `steps` lead to."""
        sources = self._sources(version, steps)
        for needed in _inputs(sources):
            self.trace_committed(needed)
        return self._advance(version, sources)

    def trace_committed(self, tip: Version) -> Trace:
        # A stack of our own, since a history is deeper than Python's.
        stack = [tip]
        while stack:
            version = stack.pop()
            if version in self._traces:
                continue
            if self._is_old(version):
                self._traces[version] = _blank(len(self._versions.document(version).sentences))
                continue
            # The parents come first: finding the other inputs means parsing, best done in order.
            missing = self._untraced(self._versions.parents(version))
            sources = [] if missing else self._sources(version, self._versions.steps(version))
            if missing := missing or self._untraced(_inputs(sources)):
                stack += [version, *missing]
            else:
                self._traces[version] = self._advance(version, sources)
        return self._traces[tip]

    def _untraced(self, versions: Iterable[Version | None]) -> list[Version]:
        return [one for one in versions if one and one not in self._traces]

    def _sources(self, version: Version, steps: Sequence[Step]) -> list[_Source]:
        sources = []
        for step in steps:
            # A merge inherits its parents' moves, and its differences from them can be vast.
            comparison = (step.compare if len(steps) == 1 else step.compare_alone)(version.path)
            paths = {one.moved_from for one in comparison.differences if one.moved_from}
            found = {path: step.base and self._versions.at(step.base, path) for path in paths}
            donors = {path: donor for path, donor in found.items() if donor}
            parent = self._versions.before(step, version.path)
            # A file that was split off has a parent, but takes its text by moves alone.
            if parent and parent.path != version.path and not comparison.before.sentences:
                parent = None
            sources.append(_Source(comparison, parent, donors))
        return sources

    def _advance(self, version: Version, sources: Sequence[_Source]) -> Trace:
        sides = [
            _Side(
                comparison,
                self._traces[parent] if parent else _blank(0),
                {path: self._traces[donor] for path, donor in donors.items()},
            )
            for comparison, parent, donors in sources
        ]
        return _merge(version, sides) if len(sides) > 1 else _apply(version, sides[0])


def _inputs(sources: Sequence[_Source]) -> list[Version]:
    versions = (one for source in sources for one in (source.parent, *source.donors.values()))
    return [one for one in versions if one]


def _blank(length: int) -> Trace:
    return Trace([Node() for _ in range(length)], {})


def _apply(version: Version, side: _Side) -> Trace:
    nodes = {new: side.trace.nodes[old] for old, new in side.comparison.kept}
    deleted = {_deleted_key(gap): gap for gaps in side.trace.gaps.values() for gap in gaps}
    restored: set[Node] = set()
    for difference in side.comparison.differences:
        old = side.replaced(difference)
        if not old and (gap := deleted.pop(difference.new[0].wording.key, None)):
            old = (gap,)
            restored.add(gap)
        change = Change(version, difference, old)
        nodes |= {at: Node(change) for at in difference.new_range}
    deletions = [one for one in side.comparison.differences if not one.new]
    gaps = [(at, gap) for at, gap in _gaps(version, side, deletions) if gap not in restored]
    return _trace(nodes, gaps)


def _merge(version: Version, sides: Sequence[_Side]) -> Trace:
    comparisons = [side.comparison for side in sides]
    nodes: dict[int, Node] = {}
    for side in sides:
        for at, node in _unchanged(side):
            # Text that one parent has had all along is no news, whatever the other did.
            if at not in nodes or node.made_by is None:
                nodes[at] = node
    changes: dict[Difference, Change] = {}
    for at, differences in merges.novelties(comparisons).items():
        change = _resolution(version, sides, differences)
        nodes[at] = Node(changes.setdefault(change.difference, change))

    present = {sentence.wording.key for sentence in comparisons[0].after.sentences}
    gaps: dict[Node, int] = {}
    for side in sides:
        deletions = merges.deletions(comparisons) if side is sides[0] else []
        for at, gap in _gaps(version, side, deletions):
            if _deleted_key(gap) not in present:
                gaps.setdefault(gap, at)
    return _trace(nodes, [(at, gap) for gap, at in gaps.items()])


def _unchanged(side: _Side) -> Iterator[tuple[int, Node]]:
    for old, new in side.comparison.kept:
        yield new, side.trace.nodes[old]
    for difference in side.comparison.differences:
        if difference.same_wording:
            yield from zip(difference.new_range, side.replaced(difference), strict=True)


def _resolution(version: Version, sides: Sequence[_Side], differences: list[Difference]) -> Change:
    """Explain a sentence that a merge holds and no parent does."""
    options = [
        Change(version, difference, side.replaced(difference))
        for side, difference in zip(sides, differences, strict=True)
    ]
    edits = sorted((one for one in options if one.old), key=_age_of_old, reverse=True) or options
    if merges.is_blend(differences) and (latest := _latest(edits[-1].old)):
        # As if the newer side's edit had been made on top of the older side's.
        return Change(latest.version, edits[0].difference, edits[0].old, parallel=True)
    return edits[-1]


def _latest(nodes: Sequence[Node]) -> Change | None:
    changes = (node.made_by for node in nodes if node.made_by)
    return min(changes, key=lambda change: change.version.commit.age, default=None)


def _age_of_old(change: Change) -> float:
    latest = _latest(change.old)
    return latest.version.commit.age if latest else float("inf")


def _gaps(
    version: Version, side: _Side, deletions: Sequence[Difference]
) -> Iterator[tuple[int, Node]]:
    """Place the parent's gaps, and those that `deletions` leave, in the newer version."""
    if not deletions and not side.trace.gaps:
        return
    after = {old: new + 1 for old, new in side.comparison.kept}
    for one in side.comparison.differences:
        if one.new and not one.moved:
            after |= dict.fromkeys(one.old_range, one.new_range.stop)
    deleted = {one.before_at: one for one in deletions}
    place = 0
    for at in range(len(side.trace.nodes) + 1):
        for gap in side.trace.gaps.get(at, ()):
            yield place, gap
        if deletion := deleted.get(at):
            yield place, Node(Change(version, deletion, side.replaced(deletion)))
        place = after.get(at, place)


def _deleted_key(gap: Node) -> str:
    assert gap.made_by, "only a deletion leaves a gap"
    return gap.made_by.difference.old[0].wording.key


def _trace(nodes: dict[int, Node], gaps: Sequence[tuple[int, Node]]) -> Trace:
    trace = Trace([nodes[at] for at in range(len(nodes))], {})
    for at, gap in gaps:
        trace.gaps.setdefault(at, []).append(gap)
    return trace
