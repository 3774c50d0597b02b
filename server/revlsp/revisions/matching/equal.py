"""Pairing the sentences that did not change."""

from collections import Counter
from collections.abc import Iterator

from rapidfuzz.distance import Levenshtein

from revlsp.revisions.matching.chain import Place
from revlsp.revisions.matching.state import Gap, Matching, Version

_ROUNDS = 4
_FEW = 8
_WINDOW = 1000


def pair_equal(matching: Matching) -> None:
    """As in patience diff: a sentence that is unique within its gap divides the gap."""
    for _ in range(_ROUNDS):
        before = len(matching.pairs)
        for gap in matching.gaps():
            matching.pair(_common_ends(matching, gap))
            matching.pair(_unique(matching, gap))
        if len(matching.pairs) == before:
            break
    # A few duplicates are better paired later, together with the edits around them.
    for gap in matching.gaps():
        if min(len(gap.old), len(gap.new)) > _FEW:
            matching.pair(_by_position(matching, gap))


def _common_ends(matching: Matching, gap: Gap) -> list[Place]:
    old_keys, new_keys = matching.old.keys, matching.new.keys
    places: list[Place] = []
    room = min(len(gap.old), len(gap.new))
    for olds, news in ((gap.old, gap.new), (gap.old[::-1], gap.new[::-1])):
        for old, new in zip(olds, news, strict=False):
            if len(places) == room or old_keys[old] != new_keys[new]:
                break
            places.append((old, new))
    return places


def _unique(matching: Matching, gap: Gap) -> list[Place]:
    if len(gap.old) == len(gap.new) == 1:
        return []
    olds, news = _unique_keys(matching.old, gap.old), _unique_keys(matching.new, gap.new)
    return [(old, news[key]) for key, old in olds.items() if key in news]


def _unique_keys(version: Version, indices: list[int]) -> dict[str, int]:
    free = [index for index in indices if index in version.free]
    keys = [version.keys[index] for index in free]
    counts = Counter(keys)
    return {key: index for key, index in zip(keys, free, strict=True) if counts[key] == 1}


def _by_position(matching: Matching, gap: Gap) -> Iterator[Place]:
    """Edit distance counts a replacement once, so it leaves duplicates where they stand."""
    old_keys = [matching.old.keys[index] for index in gap.old]
    new_keys = [matching.new.keys[index] for index in gap.new]
    old = new = 0
    # It is also quadratic, hence the window. Only the first half of each is trusted.
    while old < len(old_keys) and new < len(new_keys):
        olds, news = old_keys[old : old + _WINDOW], new_keys[new : new + _WINDOW]
        is_last = max(len(olds), len(news)) < _WINDOW
        trusted = _WINDOW if is_last else _WINDOW // 2
        places = [
            (old + block.a + step, new + block.b + step)
            for block in Levenshtein.editops(olds, news).as_matching_blocks()
            for step in range(min(block.size, trusted - min(block.a, block.b)))
        ]
        yield from ((gap.old[left], gap.new[right]) for left, right in places)
        if is_last:
            return
        left, right = places[-1] if places else (old, new)
        step = max(1, trusted - max(left - old, right - new))
        old, new = left + step, right + step
