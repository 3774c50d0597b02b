"""What a merge itself did to a file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from revlsp.prose.document import Document
from revlsp.revisions.comparison import Comparison, Difference, keys, words


@dataclass(frozen=True, slots=True)
class Merge:
    comparisons: Sequence[Comparison]
    """With each parent."""
    fork: Document | None
    """The file where the parents parted."""

    def changes_words(self) -> bool:
        own = (not is_blend(sides) for sides in self.novelties().values())
        reversals = (not one.same_words for _, one in self.reversals())
        return bool(self.deletions()) or any(own) or any(reversals)

    def novelties(self) -> dict[int, list[Difference]]:
        """Map the index of each sentence found in no parent to its difference from each."""
        by_parent = [
            {at: one for one in side.differences if not one.same_wording for at in one.new_range}
            for side in self.comparisons
        ]
        return {
            at: [differences[at] for differences in by_parent]
            for at in by_parent[0]
            if all(at in differences for differences in by_parent)
        }

    def deletions(self) -> list[Difference]:
        """List the first parent's sentences that every parent has and the merge lacks."""
        by_parent = [
            {one.old[0].wording.key: one for one in side.differences if not one.new}
            for side in self.comparisons
        ]
        return [one for key, one in by_parent[0].items() if all(key in lost for lost in by_parent)]

    def reversals(self) -> Iterator[tuple[int, Difference]]:
        """Yield, by parent, what the merge put back as it was at the fork.

        Taking one side of a conflict drops the other side's edits, which git does not show.
        """
        if self.fork is None:
            return
        at_fork = set(keys(self.fork.sentences))
        merged = set(keys(self.comparisons[0].after.sentences))
        for parent, side in enumerate(self.comparisons):
            held = set(keys(side.before.sentences))
            for one in side.differences:
                dropped = all(key not in at_fork and key not in merged for key in keys(one.old))
                if dropped and all(key in at_fork and key not in held for key in keys(one.new)):
                    yield parent, one


def is_blend(sides: Sequence[Difference]) -> bool:
    """Whether a sentence only combines its parents' edits, as when git merges two of its lines."""
    olds = [Counter(words(side.old)) for side in sides]
    news = [Counter(words(side.new)) for side in sides]
    nothing_new = reduce(and_, news) <= sum(olds, Counter())
    nothing_lost = reduce(and_, olds) <= reduce(and_, news)
    return nothing_new and nothing_lost and sum(map(bool, olds)) > 1
