"""What became of each sentence between two states of a repository, across its files."""

from collections import defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.documents import Documents
from revlsp.history.origins import Descent, Origins
from revlsp.history.trees import Changes, Trees
from revlsp.revisions.alignment import find_moves
from revlsp.revisions.comparison import Comparison, Difference
from revlsp.revisions.revision import EMPTY


class _Loose(NamedTuple):
    """A sentence that its own file's alignment took for added or deleted."""

    path: str
    difference: Difference


class Step:
    """From the commit `base` to a later commit, the index or the working tree."""

    def __init__(
        self, trees: Trees, documents: Documents, base: str | None, changes: Changes
    ) -> None:
        self.base = base
        self.changes = changes
        self.origins = Origins(trees, documents.covers, base, changes)
        self.change = self.origins.change
        self._documents = documents
        self._alone: dict[str, Comparison] = {}

    def compare(self, path: str) -> Comparison:
        """Compare a file with its origin. Text that left for another file is reported there."""
        comparison = self.compare_alone(path)
        if all(one.old and one.new for one in comparison.differences):
            return comparison
        settled, arrivals = self._moves
        differences = [one for one in comparison.differences if one not in settled]
        differences += arrivals.get(path, [])
        differences.sort(key=lambda one: (one.new_at, len(one.new)))
        return replace(comparison, differences=differences)

    def compare_alone(self, path: str) -> Comparison:
        if path not in self._alone:
            origin, before = self.origins.of(path), EMPTY
            if origin and origin.descent is not Descent.SPLIT_OFF:
                before = self._documents.get(origin.path, origin.blob)
            after = self._documents.get(path, self.change(path).new)
            self._alone[path] = Comparison.of(before, after)
        return self._alone[path]

    @cached_property
    def _moves(self) -> tuple[set[Difference], dict[str, list[Difference]]]:
        """Return the additions and deletions that are moves, and the moves into each file."""
        deleted, added = self._loose_sentences()
        settled: set[Difference] = set()
        arrivals = defaultdict(list)
        old = [one.difference.old[0] for one in deleted]
        new = [one.difference.new[0] for one in added]
        for link in find_moves(old, new) if old and new else ():
            sources, targets = [deleted[at] for at in link.old], [added[at] for at in link.new]
            if _is_run(sources) and _is_run(targets) and sources[0].path != targets[0].path:
                settled.update(one.difference for one in sources + targets)
                arrivals[targets[0].path].append(self._move(sources, targets))
        return settled, arrivals

    def _loose_sentences(self) -> tuple[list[_Loose], list[_Loose]]:
        deleted: list[_Loose] = []
        added: list[_Loose] = []
        for path in self.origins.prose_changes:
            origin = self.origins.of(path)
            if self.origins.renamed_away(path) or (origin and origin.blob == self.change(path).new):
                continue
            try:
                differences = self.compare_alone(path).differences
            except UnreadableError:
                continue  # Its own review reports that.
            deleted += [_Loose(path, one) for one in differences if not one.new]
            added += [_Loose(path, one) for one in differences if not one.old]
        return deleted, added

    def _move(self, sources: list[_Loose], targets: list[_Loose]) -> Difference:
        origin = self.origins.of(sources[0].path)
        assert origin, "a file that lost text had some"
        return replace(
            sources[0].difference,
            old=tuple(one.difference.old[0] for one in sources),
            new=tuple(one.difference.new[0] for one in targets),
            new_at=targets[0].difference.new_at,
            moved=True,
            moved_from=origin.path,
        )


def _is_run(loose: list[_Loose]) -> bool:
    """Whether the sentences are neighbours in one file."""
    places = [
        (path, (one.new_at if one.new else one.before_at) - offset)
        for offset, (path, one) in enumerate(loose)
    ]
    return len(set(places)) == 1
