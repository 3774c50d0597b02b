"""Which sentences of two versions belong together.

The result depends on the two versions alone, and takes time and memory in step with their length.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from revlsp.prose.document import Sentence
from revlsp.revisions.matching.edits import pair_close, pair_related
from revlsp.revisions.matching.equal import pair_equal
from revlsp.revisions.matching.moves import (
    extend_moves,
    is_slight,
    pair_anywhere,
    release_coincidences,
)
from revlsp.revisions.matching.splits import absorb_parts, pair_recut
from revlsp.revisions.matching.state import Matching, Version

_MOVED_IN_FILE = 0.65
_MOVED_BETWEEN_FILES = 0.75


@dataclass(frozen=True, slots=True)
class Link:
    """An edit (a split or merge is one), one added or deleted sentence, or a moved one.

    The ranges hold sentence indices. An empty one says where the sentence stood in that version.
    """

    old: range
    new: range
    moved: bool = False


@dataclass(frozen=True, slots=True)
class Alignment:
    """Each sentence is in exactly one kept pair or link."""

    kept: list[tuple[int, int]]
    """The sentences that have the same key and did not move, in order."""
    links: list[Link]
    """In the newer version's order."""


def align(old: Sequence[Sentence], new: Sequence[Sentence]) -> Alignment:
    matching = Matching(old, new)
    pair_equal(matching)
    pair_recut(matching)
    pair_close(matching)
    absorb_parts(matching)
    pair_anywhere(matching, _MOVED_IN_FILE)
    absorb_parts(matching)
    extend_moves(matching, matching.moved())
    release_coincidences(matching)
    pair_related(matching)
    absorb_parts(matching)
    return _alignment(matching)


def find_moves(old: Sequence[Sentence], new: Sequence[Sentence]) -> list[Link]:
    """Pair sentences deleted from some files with sentences added to others, in any order.

    Give each side in document order, because neighbours vouch for each other.
    """
    matching = Matching(old, new)
    pair_anywhere(matching, _MOVED_BETWEEN_FILES)
    extend_moves(matching, matching.pairs)
    absorb_parts(matching)
    links = [
        Link(*matching.extent(index), moved=True)
        for run in matching.runs(matching.pairs)
        if not is_slight(matching, run)
        for index in run.old
    ]
    return sorted(links, key=_newer_order)


def _alignment(matching: Matching) -> Alignment:
    in_place = matching.in_place()
    old_keys, new_keys = matching.old.keys, matching.new.keys
    kept = {old: new for old, new in in_place.items() if old_keys[old] == new_keys[new]}
    changed = {
        old: Link(*matching.extent(old), moved=old not in in_place)
        for old in matching.pairs
        if old not in kept
    }
    links = list(changed.values())
    if matching.old.free:
        ends = {old: (new + 1, False) for old, new in kept.items()}
        ends |= {link.old[-1]: (link.new.stop, link.moved) for link in changed.values()}
        links += [Link(own, other) for own, other in _unpaired(matching.old, ends)]
    if matching.new.free:
        ends = {new: (old + 1, False) for old, new in kept.items()}
        ends |= {link.new[-1]: (link.old.stop, link.moved) for link in changed.values()}
        links += [Link(other, own) for own, other in _unpaired(matching.new, ends)]
    return Alignment(list(kept.items()), sorted(links, key=_newer_order))


def _unpaired(version: Version, ends: dict[int, tuple[int, bool]]) -> Iterator[tuple[range, range]]:
    """Place each free sentence after the pair before it, or with its paragraph if that moved.

    `ends` gives, for the last sentence of each pair, where the other side ends and if it moved.
    """
    settled = carried = 0
    moved_paragraph = None
    for index, sentence in enumerate(version.sentences):
        if index in version.free:
            place = carried if sentence.paragraph == moved_paragraph else settled
            yield range(index, index + 1), range(place, place)
        elif index in ends:
            carried, moved = ends[index]
            settled = settled if moved else carried
            moved_paragraph = sentence.paragraph if moved else None


def _newer_order(link: Link) -> tuple[int, int, int]:
    return link.new.start, link.new.stop, link.old.start
