"""An alignment in the making: what is paired so far, and the gaps that are left."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from revlsp.prose.document import Role, Sentence
from revlsp.revisions.matching.chain import Place, heaviest_chain
from revlsp.revisions.matching.similarity import Profile, similarity

_SHORT_BYTES = 20
_LABELS = {Role.HEADING, Role.CELL}
_OTHER_KIND = 0.7


class Version:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.keys = [sentence.wording.key for sentence in sentences]
        # A dict of indices takes a fraction of the memory that a set of them does.
        self.free = dict.fromkeys(range(len(sentences)))
        self._profiles: dict[int, Profile] = {}

    def take(self, indices: Iterable[int]) -> None:
        for index in indices:
            self.free.pop(index, None)

    def profile(self, index: int) -> Profile:
        if index not in self._profiles:
            self._profiles[index] = Profile.of(self.sentences[index].wording)
        return self._profiles[index]

    def is_short(self, indices: Iterable[int]) -> bool:
        """Whether they could recur by chance. UTF-8 bytes weigh English and Chinese alike."""
        texts = (self.sentences[index].wording.text for index in indices)
        return sum(len(text.encode(errors="replace")) for text in texts) < _SHORT_BYTES


class Gap(NamedTuple):
    """The free sentences between two pairs that are in place."""

    old: list[int]
    new: list[int]


class Run(NamedTuple):
    """Pairs that follow each other in both versions."""

    old: range
    new: range


class Matching:
    """`pairs` maps old indices to new ones. A sentence in no pair or group is free."""

    def __init__(self, old: Sequence[Sentence], new: Sequence[Sentence]) -> None:
        self.old = Version(old)
        self.new = Version(new)
        self.pairs: dict[int, int] = {}
        self.groups: dict[int, tuple[range, range]] = {}
        """For a pair that grew into a split or a merge, all its sentences, by its old index."""
        self._in_place: dict[int, int] | None = None

    def pair(self, places: Iterable[Place]) -> None:
        if found := dict(places):
            self.pairs |= found
            self.old.take(found)
            self.new.take(found.values())
            self._in_place = None

    def widen(self, index: int, old: range, new: range) -> None:
        self.groups[index] = old, new
        self.old.take(old)
        self.new.take(new)

    def release(self, index: int) -> None:
        old, new = self.extent(index)
        self.old.free |= dict.fromkeys(old)
        self.new.free |= dict.fromkeys(new)
        del self.pairs[index]
        self.groups.pop(index, None)
        self._in_place = None

    def extent(self, index: int) -> tuple[range, range]:
        partner = self.pairs[index]
        return self.groups.get(index) or (range(index, index + 1), range(partner, partner + 1))

    def is_complete(self) -> bool:
        return not (self.old.free and self.new.free)

    def is_equal(self, old: int, new: int) -> bool:
        return self.old.keys[old] == self.new.keys[new]

    def is_free(self, old: int, new: int) -> bool:
        return old in self.old.free and new in self.new.free

    def is_same_kind(self, old: int, new: int) -> bool:
        """Running text is all one kind, in a list or not. Headings and cells are each their own."""
        old_role, new_role = self.old.sentences[old].role, self.new.sentences[new].role
        return old_role is new_role or _LABELS.isdisjoint((old_role, new_role))

    def neighbours(self, old: int, new: int) -> int:
        """On how many sides both have the same thing next to them: a pair, or the text's end."""
        before = self.pairs.get(old - 1) == new - 1 or old == new == 0
        at_end = (old + 1, new + 1) == (len(self.old.keys), len(self.new.keys))
        return before + (self.pairs.get(old + 1) == new + 1 or at_end)

    def similarity(self, old: int, new: int) -> float:
        if self.is_equal(old, new):
            return 1.0
        score = similarity(self.old.profile(old), self.new.profile(new))
        return score if self.is_same_kind(old, new) else score * _OTHER_KIND

    def in_place(self) -> dict[int, int]:
        """The most pairs that keep their order, ascending. The others have moved."""
        if self._in_place is None:
            runs = {(run.old.start, run.new.start): run for run in self.runs(self.pairs)}
            self._in_place = {}
            for start in heaviest_chain({at: self._firmness(run) for at, run in runs.items()}):
                self._in_place.update(zip(*runs[start], strict=True))
        return self._in_place

    def moved(self) -> list[int]:
        in_place = self.in_place()
        return [old for old in self.pairs if old not in in_place]

    def runs(self, indices: Iterable[int]) -> list[Run]:
        """Gather the pairs with those old indices."""
        olds = sorted(indices)
        news = [self.pairs[old] for old in olds]
        starts = [
            at
            for at in range(len(olds))
            if not at or olds[at] - olds[at - 1] != 1 or news[at] - news[at - 1] != 1
        ]
        return [
            Run(range(olds[start], olds[stop - 1] + 1), range(news[start], news[stop - 1] + 1))
            for start, stop in pairwise([*starts, len(olds)])
        ]

    def gaps(self) -> list[Gap]:
        """The gaps with sentences on both sides."""
        if self.is_complete():
            return []
        old_fences, new_fences = list(self.in_place()), list(self.in_place().values())
        olds, news = _fenced(self.old.free, old_fences), _fenced(self.new.free, new_fences)
        return [Gap(old, news[fence]) for fence, old in olds.items() if fence in news]

    def _firmness(self, run: Run) -> float:
        """A lone short sentence may be a coincidence, so it gives way to any other."""
        return 0.5 if len(run.old) == 1 and self.old.is_short(run.old) else len(run.old)


def _fenced(indices: Iterable[int], fences: list[int]) -> dict[int, list[int]]:
    between = defaultdict(list)
    for index in sorted(indices):
        between[bisect_left(fences, index)].append(index)
    return between
