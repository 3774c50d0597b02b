"""Pairing the sentences that were edited where they stand."""

from collections.abc import Iterator

from rapidfuzz.distance import Indel

from revlsp.prose.document import Role
from revlsp.revisions.matching.chain import Place, heaviest_chain
from revlsp.revisions.matching.state import Gap, Matching

# How far from its gap's diagonal a sentence looks for its partner. This keeps the search linear.
_REACH = 6
# Similarities. Check a change against the training splits, with `benchmarks.alignment`.
_OBVIOUS = 0.85
_CLOSE = 0.65
_RELATED = 0.45
_NEIGHBOUR_BONUS = 0.08
_SLOT_BONUS = 0.5
# The weight of about six English words.
_BRIEF = 25


def pair_close(matching: Matching) -> None:
    """Pair what is so alike that nothing elsewhere could be a better partner."""
    for gap in matching.gaps():
        if _is_obvious(matching, gap):
            matching.pair([(gap.old[0], gap.new[0])])
        # In a longer gap the partner may be out of reach, and a look-alike would take its place.
        elif min(len(gap.old), len(gap.new)) <= _REACH + 1:
            places = _best_places(matching, gap)
            matching.pair(place for place in places if matching.similarity(*place) >= _CLOSE)


def pair_related(matching: Matching) -> None:
    """Pair what is left wherever likeness and position together speak for it."""
    for gap in matching.gaps():
        matching.pair(_best_places(matching, gap))


def evidence(matching: Matching, old: int, new: int, *, in_slot: bool) -> float:
    """Positive if one is an edit of the other. `in_slot`: it stands exactly where that stood."""
    score = matching.similarity(old, new) - _RELATED
    score += _NEIGHBOUR_BONUS * matching.neighbours(old, new)
    if not (in_slot and matching.is_same_kind(old, new)):
        return score
    role = matching.old.sentences[old].role
    # A cell is its place, so its replacement outweighs even an equal cell in another column.
    if role is Role.CELL:
        return score + 1
    # A heading or a few words can be replaced without a word in common.
    is_brief = max(matching.old.profile(old).weight, matching.new.profile(new).weight) <= _BRIEF
    return score + _SLOT_BONUS if is_brief or role is Role.HEADING else score


def _is_obvious(matching: Matching, gap: Gap) -> bool:
    """The usual case while typing, settled without looking at words."""
    if not len(gap.old) == len(gap.new) == 1:
        return False
    old, new = matching.old.keys[gap.old[0]], matching.new.keys[gap.new[0]]
    return Indel.normalized_similarity(old, new, score_cutoff=_OBVIOUS) > 0


def _best_places(matching: Matching, gap: Gap) -> list[Place]:
    same_shape = len(gap.old) == len(gap.new)
    weights = {}
    for left, right in _near_diagonal(len(gap.old), len(gap.new)):
        old, new = gap.old[left], gap.new[right]
        in_slot = same_shape and left == right
        # The text under a heading may have grown or shrunk, so one side is enough to place it.
        if matching.old.sentences[old].role is Role.HEADING and matching.neighbours(old, new):
            in_slot = True
        weight = evidence(matching, old, new, in_slot=in_slot)
        if weight > 0:
            # Among equals, the one that shifted least.
            weights[old, new] = weight - abs(left - right) * 1e-9
    return heaviest_chain(weights)


def _near_diagonal(rows: int, columns: int) -> Iterator[Place]:
    if rows < columns:
        yield from ((row, column) for column, row in _near_diagonal(columns, rows))
        return
    for row in range(rows):
        middle = row * columns // rows
        for column in range(max(0, middle - _REACH), min(columns, middle + _REACH + 1)):
            yield row, column
