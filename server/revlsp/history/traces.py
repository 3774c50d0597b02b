"""A version's sentences with the changes that made them, derived from its parents'."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from revlsp.history.merges import Merge, is_blend
from revlsp.history.versions import Version
from revlsp.revisions.comparison import Comparison, Difference, keys


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A sentence for as long as nobody changes it, or the gap that it left."""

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


@dataclass(frozen=True)
class Side:
    """A version's relation to one of its parents."""

    comparison: Comparison
    trace: Trace
    donors: dict[str, Trace]
    """The files that text was moved out of."""

    def replaced(self, difference: Difference) -> tuple[Node, ...]:
        if not difference.old:
            gap = self._gaps_by_key.get(difference.new[0].wording.key)
            return (gap,) if gap else ()
        trace = self.donors[difference.moved_from] if difference.moved_from else self.trace
        return tuple(trace.nodes[at] for at in difference.old_range)

    @cached_property
    def _gaps_by_key(self) -> dict[str, Node]:
        return {_deleted_key(gap): gap for gaps in self.trace.gaps.values() for gap in gaps}


def untouched(length: int) -> Trace:
    return Trace([Node() for _ in range(length)], {})


def after_commit(version: Version, side: Side) -> Trace:
    comparison = side.comparison
    nodes = {new: side.trace.nodes[old] for old, new in comparison.kept}
    replaced: set[Node] = set()
    for difference in comparison.differences:
        change = Change(version, difference, side.replaced(difference))
        nodes |= {at: Node(change) for at in difference.new_range}
        replaced.update(change.old)
    gone = [*(one for one in comparison.differences if not one.new), *comparison.departures]
    return _trace(nodes, [one for one in _gaps(version, side, gone) if one[1] not in replaced])


def after_merge(version: Version, sides: Sequence[Side], merge: Merge) -> Trace:
    nodes: dict[int, Node] = {}
    for side in sides:
        for at, node in _unchanged(side):
            # Text that one parent has had all along is no news, whatever the other did.
            if at not in nodes or node.made_by is None:
                nodes[at] = node
    changes: dict[Difference, Change] = {}
    for at, differences in merge.novelties().items():
        change = _resolution(version, sides, differences)
        nodes[at] = Node(changes.setdefault(change.difference, change))
    deletions = [merge.deletions(), *([] for _ in sides[1:])]
    for parent, difference in merge.reversals():
        change = Change(version, difference, sides[parent].replaced(difference))
        nodes |= {at: Node(change) for at in difference.new_range}
        if not difference.new:
            deletions[parent].append(difference)

    present = Counter(keys(sides[0].comparison.after.sentences))
    gaps: dict[Node, int] = {}
    for side, deleted in zip(sides, deletions, strict=True):
        # A sentence may stand several times. It is back only if there are more than the side left.
        back = present - Counter(keys(side.comparison.before.sentences))
        lost = [one for one in deleted if one.old[0].wording.key not in present]
        for at, gap in _gaps(version, side, lost):
            if _deleted_key(gap) not in back:
                gaps.setdefault(gap, at)
    return _trace(nodes, [(at, gap) for gap, at in gaps.items()])


def _unchanged(side: Side) -> Iterator[tuple[int, Node]]:
    for old, new in side.comparison.kept:
        yield new, side.trace.nodes[old]
    for difference in side.comparison.differences:
        if difference.same_wording:
            yield from zip(difference.new_range, side.replaced(difference), strict=True)


def _resolution(version: Version, sides: Sequence[Side], differences: list[Difference]) -> Change:
    """Explain a sentence that a merge holds and no parent does."""
    options = [
        Change(version, difference, side.replaced(difference))
        for side, difference in zip(sides, differences, strict=True)
    ]
    edits = sorted((one for one in options if one.old), key=_age_of_old, reverse=True) or options
    if is_blend(differences) and (latest := _latest(edits[-1].old)):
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
    version: Version, side: Side, deletions: Sequence[Difference]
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
