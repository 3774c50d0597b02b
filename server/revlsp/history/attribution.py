"""From a traced file to its differences, each with the changes that made it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from revlsp.history.lineage import Change, Node, Trace
from revlsp.prose.document import Document, Sentence
from revlsp.revisions.alignment import Link
from revlsp.revisions.comparison import Comparison, Difference, pair_up

ChangeTest = Callable[[Change], bool]


class Attributed(NamedTuple):
    difference: Difference
    changes: list[Change]
    """Oldest first."""


class _Earlier(NamedTuple):
    """A sentence as it was before the changes in question."""

    document: Document
    at: int
    changes: list[Change]


def attribute(comparison: Comparison, trace: Trace) -> list[Attributed]:
    """Find who made each difference between the start of a replay and its end."""
    by_old_key: dict[str, list[Change]] = defaultdict(list)
    if not all(difference.new for difference in comparison.differences):
        for _, node in trace.in_order():
            chain = _chain([node], lambda _: True)
            for key in {one.wording.key for change in chain for one in change.difference.old}:
                by_old_key[key] += chain
    return [
        Attributed(
            one,
            _chain((trace.nodes[at] for at in one.new_range), lambda _: True)
            if one.new
            else _oldest_first(by_old_key[one.old[0].wording.key]),
        )
        for one in comparison.differences
    ]


def isolate(
    document: Document, trace: Trace, belongs: ChangeTest, incidental: ChangeTest
) -> list[Attributed]:
    """Return what the changes that belong to a view did to `document`, and nothing else.

    They are undone, and the result is aligned with the document: several commits to one sentence
    so give one difference, and a revert gives none. A change that does not belong hides the
    earlier ones to its sentence, unless it is `incidental`.
    """
    new = list(document.sentences)
    tips: list[tuple[int | None, Node]] = []
    for at, node in trace.in_order():
        if node.made_by and at is not None and (covered := _under(node, belongs, incidental)):
            node, sentence = covered
            new[at] = new[at]._replace(wording=sentence.wording)
        tips.append((at, node))
    undone = _undoable((node for _, node in tips), belongs)
    if not undone:
        return []

    earlier: list[_Earlier] = []
    chains: dict[int, list[Change]] = {}
    restored: set[Change] = set()
    for at, node in tips:
        if node.made_by in undone:
            chain = _chain([node], undone.__contains__)
            earlier += [_Earlier(*place, chain) for place in _restore(node, undone, restored)]
            if at is not None:
                chains[at] = chain
        elif at is not None:
            earlier.append(_Earlier(document, at, []))
    return _differences(earlier, new, chains)


def _under(node: Node, belongs: ChangeTest, incidental: ChangeTest) -> tuple[Node, Sentence] | None:
    """Look beneath incidental edits for a sentence that the view's own change left."""
    sentence = None
    while (change := node.made_by) and not belongs(change):
        one_to_one = len(change.difference.old) == len(change.difference.new) == 1
        if not (one_to_one and (change.parallel or incidental(change))):
            return None
        node, sentence = change.old[0], change.difference.old[0]
    return (node, sentence) if change and sentence else None


def _undoable(tips: Iterable[Node], belongs: ChangeTest) -> set[Change]:
    """A split is undone only with all its parts, or the rest would look like lost detail."""
    undone: set[Change] = set()
    reached: dict[Change, set[Node]] = defaultdict(set)
    stack = [(node, True) for node in tips if node.made_by]
    while stack:
        node, is_tip = stack.pop()
        change = node.made_by
        if change is None or change in undone:
            continue
        # Someone's sweep between two of the view's changes must not hide the earlier one.
        if belongs(change) or (not is_tip and _is_sweep_over(change, belongs)):
            reached[change].add(node)
            if len(reached[change]) >= len(change.difference.new):
                undone.add(change)
                stack += [(old, False) for old in change.old]
    return undone


def _is_sweep_over(change: Change, belongs: ChangeTest) -> bool:
    return change.difference.same_words and any(
        node.made_by and (belongs(node.made_by) or _is_sweep_over(node.made_by, belongs))
        for node in change.old
    )


def _restore(
    tip: Node, undone: set[Change], restored: set[Change]
) -> Iterator[tuple[Document, int]]:
    """Yield the sentences that `tip` came from, unless another part of a split already did."""
    stack: list[tuple[Node, tuple[Document, int] | None]] = [(tip, None)]
    while stack:
        node, place = stack.pop()
        change = node.made_by
        if change is None or change not in undone:
            if place:
                yield place
        elif change not in restored:
            restored.add(change)
            difference = change.difference
            places = [(difference.before, at) for at in difference.old_range] or [None]
            stack += reversed(list(zip(change.old, places, strict=False)))


def _differences(
    earlier: list[_Earlier], new: list[Sentence], chains: dict[int, list[Change]]
) -> list[Attributed]:
    old = [one.document.sentences[one.at] for one in earlier]
    kept, links = pair_up(old, new)
    # Undoing leaves a moved sentence where it is now, so only its changes show that it moved.
    links += [
        Link(range(at_old, at_old + 1), range(at, at + 1))
        for at_old, at in kept
        if at in chains and any(change.difference.moved for change in chains[at])
    ]
    found = []
    for link in sorted(links, key=lambda link: (link.new.start, link.new.stop)):
        changes = [change for at in link.new for change in chains.get(at, ())]
        changes = _oldest_first(changes or (c for at in link.old for c in earlier[at].changes))
        if not changes:
            continue  # One of several equal sentences was taken for another.
        first = changes[0].difference
        move = next((one.difference for one in changes if one.difference.moved), None)
        difference = replace(
            first,
            old=tuple(old[at] for at in link.old),
            new=tuple(new[at] for at in link.new),
            new_at=link.new.start,
            moved=link.moved or bool(move and link.old and link.new),
            moved_from=move.moved_from if move else None,
        )
        if link.old:
            source = earlier[link.old.start]
            difference = replace(difference, before=source.document, before_at=source.at)
        found.append(Attributed(difference, changes))
    return found


def _chain(nodes: Iterable[Node], follow: ChangeTest) -> list[Change]:
    found: dict[Change, None] = {}
    stack = list(nodes)
    while stack:
        change = stack.pop().made_by
        if change and change not in found and follow(change):
            found[change] = None
            stack += change.old
    return _oldest_first(found)


def _oldest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(dict.fromkeys(changes), key=lambda change: -change.version.commit.age)
