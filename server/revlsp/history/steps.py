"""What became of each sentence between two states of a repository, across its files."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.origins import Descent, Origins
from revlsp.history.phrases import read_phrases, without
from revlsp.history.trees import Changes, Trees
from revlsp.revisions.alignment import find_moves
from revlsp.revisions.comparison import Comparison, Difference

_FEW_FILES = 8
_PHRASE_WORDS = 5
_LEAST_PHRASES = 2

_Run = Sequence[Difference]


class Step:
    """From the commit `base` to a later commit, the index or the working tree."""

    def __init__(
        self, trees: Trees, documents: Documents, base: str | None, changes: Changes
    ) -> None:
        self.base = base
        self.changes = changes
        self.origins = Origins(trees, documents, base, changes)
        self.change = self.origins.change
        self._trees = trees
        self._documents = documents

    def compare(self, path: str) -> Comparison:
        """Compare a file with its origin. Text that left for another file is reported there."""
        comparison = self.compare_alone(path)
        added, deleted = _added(comparison), _deleted(comparison)
        settled: set[Difference] = set()
        arrivals, departures = [], []
        for giver, taker in self._routes if added or deleted else ():
            if taker == path and added and (origin := self.origins.of(giver)):
                for sources, targets in _moves(_deleted(self._compare_other(giver)), added):
                    if settled.isdisjoint(targets):
                        settled.update(targets)
                        arrivals.append(replace(_move(sources, targets), moved_from=origin.path))
            elif giver == path and deleted:
                for sources, targets in _moves(deleted, _added(self._compare_other(taker))):
                    if settled.isdisjoint(sources):
                        settled.update(sources)
                        departures.append(replace(_move(sources, targets), moved_to=taker))
        differences = [one for one in comparison.differences if one not in settled] + arrivals
        differences.sort(key=lambda one: (one.new_at, len(one.new)))
        return replace(comparison, differences=differences, departures=departures)

    def compare_alone(self, path: str) -> Comparison:
        origin, new = self.origins.of(path), self.change(path).new
        if origin is None or origin.descent is Descent.SPLIT_OFF:
            return self._documents.compare(path, None, path, new)
        return self._documents.compare(origin.path, origin.blob, path, new)

    def _compare_other(self, path: str) -> Comparison | None:
        try:
            return self.compare_alone(path)
        except UnreadableError:
            return None  # Its own review reports that.

    @cached_property
    def _routes(self) -> list[tuple[str, str]]:
        """List the pairs of a file that may have given text and one that may have taken it."""
        sides = {path: one.sides for path, one in self.origins.successions.items()}
        if len(sides) <= _FEW_FILES:
            return [(giver, taker) for giver in sides for taker in sides if giver != taker]
        contents = [content for pair in sides.values() for content in pair]
        phrases = read_phrases(self._trees, contents, _PHRASE_WORDS)
        givers = defaultdict(list)
        for path, (old, new) in sides.items():
            for phrase in without(phrases[old], phrases[new]):
                givers[phrase].append(path)
        counts = Counter(
            (giver, taker)
            for taker, (old, new) in sides.items()
            for phrase in without(phrases[new], phrases[old])
            for giver in givers.get(phrase, ())
        )
        routes = [route for route, count in counts.items() if count >= _LEAST_PHRASES]
        return sorted(routes, key=lambda route: (-counts[route], route))


def _added(comparison: Comparison | None) -> list[Difference]:
    return [one for one in comparison.differences if not one.old] if comparison else []


def _deleted(comparison: Comparison | None) -> list[Difference]:
    return [one for one in comparison.differences if not one.new] if comparison else []


def _moves(deleted: _Run, added: _Run) -> Iterator[tuple[_Run, _Run]]:
    old, new = [one.old[0] for one in deleted], [one.new[0] for one in added]
    for link in find_moves(old, new) if old and new else ():
        sources = deleted[link.old.start : link.old.stop]
        targets = added[link.new.start : link.new.stop]
        # The parts of a split or merge must be neighbours in their files too.
        spread = (
            sources[-1].before_at - sources[0].before_at + targets[-1].new_at - targets[0].new_at
        )
        if spread == len(sources) + len(targets) - 2:
            yield sources, targets


def _move(sources: _Run, targets: _Run) -> Difference:
    return replace(
        sources[0],
        old=tuple(one.old[0] for one in sources),
        new=tuple(one.new[0] for one in targets),
        new_at=targets[0].new_at,
        moved=True,
    )
