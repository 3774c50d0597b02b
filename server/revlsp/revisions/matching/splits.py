"""Finding where sentence boundaries changed: splits, merges and re-cut runs."""

from collections import defaultdict, deque
from itertools import islice

from revlsp.prose.document import Role
from revlsp.revisions.matching.similarity import weight
from revlsp.revisions.matching.state import Gap, Matching, Version

_MOST_PARTS = 40
_TRIES = 4


def pair_recut(matching: Matching) -> None:
    """Pair runs that have the same words in the same order, and other boundaries."""
    for gap in matching.gaps():
        if len(gap.old) + len(gap.new) > 2:
            _pair_recut_in(matching, gap)


def absorb_parts(matching: Matching) -> None:
    """Give an edited sentence the free neighbours that hold the words it lacks."""
    beside_old = {index + step for index in matching.old.free for step in (-1, 1)}
    beside_new = {index + step for index in matching.new.free for step in (-1, 1)}
    beside = [old for old, new in matching.pairs.items() if old in beside_old or new in beside_new]
    for old in sorted(beside):
        new = matching.pairs[old]
        if matching.is_equal(old, new):
            continue
        olds, news = matching.extent(old)
        if len(olds) == 1:
            news = _absorb(matching.old.profile(old).vocabulary, matching.new, news)
        if len(news) == 1:
            olds = _absorb(matching.new.profile(new).vocabulary, matching.old, olds)
        if len(olds) + len(news) > 2:
            matching.widen(old, olds, news)


def _pair_recut_in(matching: Matching, gap: Gap) -> None:
    starts: defaultdict[tuple[str, ...], deque[int]] = defaultdict(deque)
    for new in gap.new:
        starts[matching.new.profile(new).stems[:1]].append(new)
    for old in gap.old:
        candidates = starts[matching.old.profile(old).stems[:1]]
        while candidates and candidates[0] not in matching.new.free:
            candidates.popleft()
        for new in islice(candidates, _TRIES):
            if extent := _recut_from(matching, old, new):
                matching.pair([(old, new)])
                matching.widen(old, *extent)
                break


def _recut_from(matching: Matching, old: int, new: int) -> tuple[range, range] | None:
    """Read on in whichever version is behind, until both end a sentence on the same word."""
    versions, stops, texts = (matching.old, matching.new), [old, new], ["", ""]
    for parts in range(1, _MOST_PARTS):
        behind = len(texts[1]) < len(texts[0])
        if not _can_join(versions[behind], stops[behind]):
            return None
        texts[behind] += versions[behind].profile(stops[behind]).text + " "
        stops[behind] += 1
        if texts[0] == texts[1]:
            return (range(old, stops[0]), range(new, stops[1])) if parts > 2 else None
        if not (texts[0].startswith(texts[1]) or texts[1].startswith(texts[0])):
            return None
    return None


def _absorb(whole: frozenset[str], version: Version, parts: range) -> range:
    if version.sentences[parts.start].role is Role.CELL:
        return parts
    lacking = whole.difference(*(version.profile(index).vocabulary for index in parts))
    while len(parts) < _MOST_PARTS:
        for index in (parts.stop, parts.start - 1):
            if _can_join(version, index) and _supplies(version, index, lacking):
                parts = range(min(index, parts.start), max(index + 1, parts.stop))
                lacking -= version.profile(index).vocabulary
                break
        else:
            break
    return parts


def _supplies(version: Version, index: int, lacking: frozenset[str]) -> bool:
    """Whether it is mostly made of the lacking words, or else holds most of them."""
    part = version.profile(index)
    supplied = weight(lacking & part.vocabulary)
    if supplied >= max(8, 0.55 * part.weight):
        return True
    return supplied >= max(12, 0.25 * part.weight, 0.65 * weight(lacking))


def _can_join(version: Version, index: int) -> bool:
    return index in version.free and version.sentences[index].role is not Role.CELL
