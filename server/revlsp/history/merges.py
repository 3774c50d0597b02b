"""What a merge itself wrote. Each function takes its comparisons with all its parents."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import and_

from revlsp.revisions.comparison import Comparison, Difference, words


def owns_text(comparisons: Sequence[Comparison]) -> bool:
    return bool(deletions(comparisons)) or not all(map(is_blend, novelties(comparisons).values()))


def novelties(comparisons: Sequence[Comparison]) -> dict[int, list[Difference]]:
    """Map the index of each sentence found in no parent to its difference from each."""
    by_parent = [
        {at: one for one in comparison.differences if not one.same_wording for at in one.new_range}
        for comparison in comparisons
    ]
    return {
        at: [differences[at] for differences in by_parent]
        for at in by_parent[0]
        if all(at in differences for differences in by_parent)
    }


def deletions(comparisons: Sequence[Comparison]) -> list[Difference]:
    """List the first parent's sentences that every parent has and the merge lacks."""
    by_parent = [
        {one.old[0].wording.key: one for one in comparison.differences if not one.new}
        for comparison in comparisons
    ]
    return [one for key, one in by_parent[0].items() if all(key in other for other in by_parent)]


def is_blend(sides: Sequence[Difference]) -> bool:
    """Whether a sentence only combines its parents' edits, as when git merges two of its lines."""
    olds = [Counter(words(side.old)) for side in sides]
    news = [Counter(words(side.new)) for side in sides]
    nothing_new = reduce(and_, news) <= sum(olds, Counter())
    nothing_lost = reduce(and_, olds) <= reduce(and_, news)
    return nothing_new and nothing_lost and sum(map(bool, olds)) > 1
