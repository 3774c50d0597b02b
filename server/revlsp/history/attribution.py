"""From a traced file to its differences, each with the changes that made it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from revlsp.history.traces import Change, Node, Trace
from revlsp.prose.document import Document, Sentence
from revlsp.revisions.alignment import Link
from revlsp.revisions.comparison import Comparison, Difference, pair_up

ChangeTest = Callable[[Change], bool]


class Attributed(NamedTuple):
    difference: Difference
    changes: list[Change]
    """Oldest first."""


class Lens(NamedTuple):
    """Which changes a view shows."""

    belongs: ChangeTest
    incidental: ChangeTest
    """Whether a change that does not belong leaves the earlier ones to its sentence in view."""
    shown_in: Callable[[str, Change], bool]
    """Whether the view of another file reaches back to a change."""


class _Earlier(NamedTuple):
    """A sentence as it was before the changes in question."""

    document: Document
    at: int
    changes: list[Change]


def attribute(comparison: Comparison, trace: Trace) -> list[Attributed]:
    """Find who made each difference between the start of a replay and its end."""
    # Equal sentences take their fates in document order, and a gap is the likeliest fate.
    fates: dict[str, list[list[Change]]] = defaultdict(list)
    for _, node in sorted(trace.in_order(), key=lambda one: one[0] is not None):
        chain = _chain([node]) if node.made_by else []
        for key in {one.wording.key for change in chain for one in change.difference.old}:
            fates[key].append(chain)

    def changes(difference: Difference) -> list[Change]:
        if difference.new:
            return _chain(trace.nodes[at] for at in difference.new_range)
        chains = fates[difference.old[0].wording.key]
        return chains.pop(0) if chains else []

    return [Attributed(one, changes(one)) for one in comparison.differences]


def isolate(document: Document, trace: Trace, lens: Lens) -> list[Attributed]:
    """Return what the changes that belong to a view did to `document`, and nothing else.

    They are undone, and the result is aligned with the document: several commits to one sentence
    so give one difference, and a revert gives none.
    """
    new = list(document.sentences)
    tips: list[tuple[int | None, Node]] = []
    departed: list[Attributed] = []
    place = 0
    for at, node in trace.in_order():
        if node.made_by and node.made_by.difference.moved_to:
            departed += _departed(document, place, node, lens)
            continue
        if at is not None:
            place = at + 1
            if node.made_by and (covered := _under(node, lens)):
                node, sentence = covered
                new[at] = new[at]._replace(wording=sentence.wording)
        tips.append((at, node))
    undone = _undoable((node for _, node in tips), lens)
    if not undone:
        return departed

    earlier: list[_Earlier] = []
    chains: dict[int, list[Change]] = {}
    restored: set[Change] = set()
    for at, node in tips:
        if node.made_by in undone:
            chain = list(filter(lens.belongs, _chain([node], undone)))
            earlier += [_Earlier(*source, chain) for source in _restore(node, undone, restored)]
            if at is not None:
                chains[at] = chain
        elif at is not None:
            earlier.append(_Earlier(document, at, []))
    return _differences(earlier, new, chains) + departed


def _departed(document: Document, place: int, gap: Node, lens: Lens) -> list[Attributed]:
    """Show an edit where its sentence stood, if the file that it moved to will not show it."""
    assert gap.made_by and gap.made_by.difference.moved_to
    move, taker = gap.made_by.difference, gap.made_by.difference.moved_to
    undone = _undoable([gap], lens)
    changes = list(filter(lens.belongs, _chain([gap], undone)))
    edits = [change for change in changes if not change.difference.same_wording]
    if not edits or lens.shown_in(taker, edits[0]):
        return []
    old = tuple(source.sentences[at] for source, at in _restore(gap, undone, set()))
    offset = document.sentences[place - 1].end if place else 0
    new = tuple(sentence._replace(start=offset, end=offset) for sentence in move.new)
    return [Attributed(replace(move, old=old, new=new, new_at=place), changes)] if old else []


def _under(node: Node, lens: Lens) -> tuple[Node, Sentence] | None:
    """Look beneath incidental edits for a sentence that the view's own change left."""
    sentence = None
    while (change := node.made_by) and not lens.belongs(change):
        one_to_one = len(change.difference.old) == len(change.difference.new) == 1
        if not (one_to_one and (change.parallel or lens.incidental(change))):
            return None
        node, sentence = change.old[0], change.difference.old[0]
    return (node, sentence) if change and sentence else None


def _undoable(tips: Iterable[Node], lens: Lens) -> set[Change]:
    """A split is undone only with all its parts, or the rest would look like lost detail."""
    undone: set[Change] = set()
    reached: dict[Change, set[Node]] = defaultdict(set)
    stack = list(tips)
    while stack:
        node = stack.pop()
        change = node.made_by
        if change and change not in undone and _leads_to_view(change, lens):
            reached[change].add(node)
            if change.difference.moved_to or len(reached[change]) >= len(change.difference.new):
                undone.add(change)
                stack += change.old
    return undone


def _leads_to_view(change: Change, lens: Lens) -> bool:
    """Whether it belongs, or is an incidental edit of what does."""
    if lens.belongs(change):
        return True
    beneath = (node.made_by for node in change.old if node.made_by)
    is_edit = bool(change.difference.new) and lens.incidental(change)
    return is_edit and any(_leads_to_view(earlier, lens) for earlier in beneath)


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
            # An addition that restored a sentence replaced a gap, which has no place.
            places = [(change.difference.before, at) for at in change.difference.old_range]
            stack += reversed(list(zip_longest(change.old, places)))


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


def _chain(nodes: Iterable[Node], within: set[Change] | None = None) -> list[Change]:
    found: dict[Change, None] = {}
    stack = list(nodes)
    while stack:
        change = stack.pop().made_by
        if change and change not in found and (within is None or change in within):
            found[change] = None
            stack += change.old
    return _oldest_first(found)


def _oldest_first(changes: Iterable[Change]) -> list[Change]:
    return sorted(dict.fromkeys(changes), key=lambda change: -change.version.commit.age)
