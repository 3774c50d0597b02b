"""Pairing sentences wherever they stand, and telling a move from a coincidence."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from revlsp.prose.document import Role
from revlsp.revisions.matching.chain import Place
from revlsp.revisions.matching.edits import evidence
from revlsp.revisions.matching.state import Matching, Run, Version

# A word in more sentences than this points to none of them. The cap also keeps the search linear.
_RARE = 12
_CANDIDATES = 3
# How many sentences a short one may jump over and still count as moved.
_NEAR = 8


def pair_anywhere(matching: Matching, least: float) -> None:
    """Pair free sentences in any order, the most alike first, down to a similarity of `least`."""
    if matching.is_complete():
        return
    matching.pair(_equal(matching))
    scored = [(-matching.similarity(old, new), old, new) for old, new in _candidates(matching)]
    for score, old, new in sorted(scored):
        if -score >= least and matching.is_free(old, new):
            matching.pair([(old, new)])


def extend_moves(matching: Matching, moved: Iterable[int]) -> None:
    """Let moved sentences vouch for the neighbours that are too short or changed to be found."""
    for index in sorted(moved):
        olds, news = matching.extent(index)
        for step, old, new in ((1, olds.stop, news.stop), (-1, olds.start - 1, news.start - 1)):
            while matching.is_free(old, new):
                enclosed = matching.pairs.get(old + step) == new + step
                if evidence(matching, old, new, in_slot=enclosed) <= 0:
                    break
                matching.pair([(old, new)])
                old, new = old + step, new + step


def release_coincidences(matching: Matching) -> None:
    """Undo the moves within a document that are more likely two separate changes."""
    runs = matching.runs(matching.moved())
    doubtful = {index for run in runs if _is_template(matching, run) for index in run.old}
    if slight := [run for run in runs if is_slight(matching, run)]:
        doubtful.update(_implausible(matching, slight))
    for index in doubtful:
        matching.release(index)


def is_slight(matching: Matching, run: Run) -> bool:
    """Whether the run says too little to be known again in another place."""
    if len(run.old) == 1 and matching.old.sentences[run.old.start].role is Role.CELL:
        return True
    return matching.old.is_short(run.old) or matching.new.is_short(run.new)


def _is_template(matching: Matching, run: Run) -> bool:
    """Whether the two sides share only words that the sentence next to them has as well."""
    before, after = run.old.start - 1, run.old.stop
    beside = [index for index in (before, after) if 0 <= index < len(matching.old.keys)]
    for old, new in zip(*run, strict=True):
        if matching.is_equal(old, new):
            return False
        shared = matching.old.profile(old).vocabulary & matching.new.profile(new).vocabulary
        if not any(shared <= matching.old.profile(index).vocabulary for index in beside):
            return False
    return True


def _implausible(matching: Matching, slight: list[Run]) -> Iterator[int]:
    """A slight run may move a short way, as when a list is sorted, if it occurs just once."""
    old_fences, new_fences = list(matching.in_place()), list(matching.in_place().values())
    counts = Counter(matching.old.keys)
    for run in slight:
        old, new = run.old.start, run.new.start
        start, stop = sorted((bisect_left(old_fences, old), bisect_left(new_fences, new)))
        is_answer = _is_answer(matching.old, old)
        if is_answer or stop - start > _NEAR or counts[matching.old.keys[old]] > 1:
            yield from run.old
        # Of two answers that swapped places, the other one did not stay either.
        if is_answer and stop - start == 1 and _is_answer(matching.old, old_fences[start]):
            yield old_fences[start]


def _is_answer(version: Version, index: int) -> bool:
    """A cell or a bare "Yes." takes its meaning from its place, so it cannot move unchanged."""
    role = version.sentences[index].role
    return role is Role.CELL or (role is Role.BODY and len(version.profile(index).stems) < 2)


def _equal(matching: Matching) -> list[Place]:
    olds, news = _free_by_key(matching.old), _free_by_key(matching.new)
    return [
        place
        for key, indices in olds.items()
        if key in news
        if len(indices) == len(news[key]) == 1 or not matching.old.is_short(indices[:1])
        for place in zip(indices, news[key], strict=False)
    ]


def _free_by_key(version: Version) -> dict[str, list[int]]:
    indices = defaultdict(list)
    for index in sorted(version.free):
        indices[version.keys[index]].append(index)
    return indices


def _candidates(matching: Matching) -> Iterator[Place]:
    """For each new sentence, the few old ones with which it shares the most rare words."""
    # Strings and tuples of numbers, because the garbage collector does not walk through those.
    holders: dict[str, tuple[int, ...]] = {}
    for old in matching.old.free:
        for feature in _features(matching.old, old):
            if len(olds := holders.get(feature, ())) <= _RARE:
                holders[feature] = (*olds, old)
    for new in matching.new.free:
        found = filter(None, map(holders.get, _features(matching.new, new)))
        shared = Counter(chain.from_iterable(olds for olds in found if len(olds) <= _RARE))
        best = sorted(shared, key=lambda old: (-shared[old], old))[:_CANDIDATES]
        yield from ((old, new) for old in best)


def _features(version: Version, index: int) -> frozenset[str]:
    profile = version.profile(index)
    return profile.vocabulary.union(map(" ".join, pairwise(profile.stems)))
