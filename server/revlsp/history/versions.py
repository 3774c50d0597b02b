"""The versions of a file, through renames, copies and merges."""

import heapq
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, islice, takewhile, zip_longest
from operator import eq
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.commits import DEEPEN, Ancestry, Commit, Graph
from revlsp.history.documents import Documents
from revlsp.history.merges import Merge
from revlsp.history.steps import Step
from revlsp.history.trees import Content, Trees
from revlsp.prose.document import Document
from revlsp.revisions.comparison import Comparison, keys, words

_RECENT = 400


class Version(NamedTuple):
    """A file as the commit that changed it left it. Without content, that commit deleted it."""

    commit: Commit
    path: str
    content: Content | None


class Versions:
    def __init__(self, graph: Graph, trees: Trees, documents: Documents) -> None:
        self.graph = graph
        self.step = lru_cache(maxsize=2048)(self._step)
        self.introducing = lru_cache(maxsize=1024)(self._introducing)
        """Finds the version that first held a wording, given one that holds its key."""
        self._trees = trees
        self._documents = documents
        self._found: dict[tuple[str, str], Version | None] = {}
        self._parents: dict[Version, list[Version | None]] = {}
        self._changes_words: dict[Version, bool] = {}
        self._touched = cache(self._paths_of_branch)
        self._line = lru_cache(maxsize=32)(self._first_parents)
        self._hashes = lru_cache(maxsize=512)(self._hash_sentences)

    def at(self, commit_id: str, path: str) -> Version | None:
        """Return the version that a commit holds."""
        if (commit_id, path) not in self._found:
            self._found[commit_id, path] = self._search(self.graph[commit_id], path)
        return self._found[commit_id, path]

    def document(self, version: Version) -> Document:
        try:
            return self._documents.get(version.path, version.content)
        except UnreadableError as error:
            raise UnreadableError(f"In commit {version.commit.id[:7]}: {error}") from error

    def before(self, step: Step, path: str) -> Version | None:
        """Return the version that `step` starts from, which may be the file's deletion."""
        if step.base is None:
            return None
        if origin := step.origins.of(path):
            return self.at(step.base, origin.path)
        if step.change(path).new is None:
            return self.at(step.base, path)
        # Most added files never existed, and proving that would read the whole history.
        recent = islice(self.graph.ancestors([step.base]), _RECENT)
        existed = any(path in self._trees.made_by(commit, self.graph) for commit in recent)
        return self.at(step.base, path) if existed else None

    def compare(self, old: Version | None, new: Version) -> Comparison:
        path, blob = (old.path, old.content) if old else (new.path, None)
        return self._documents.compare(path, blob, new.path, new.content)

    def merge(self, parents: Sequence[Version | None], comparisons: Sequence[Comparison]) -> Merge:
        """Describe a merge by its comparisons with these parents."""
        first, *others = parents
        if not all(parents):
            return Merge(comparisons, None)
        sides = [Ancestry(self.graph, [other.commit.id]) for other in others if other]
        try:
            shared = (v for v in self.walk([first]) if all(v.commit in side for side in sides))
            fork = next(shared, None)
            return Merge(comparisons, self.document(fork) if fork else None)
        except UnreadableError:
            return Merge(comparisons, None)

    def steps(self, version: Version) -> list[Step]:
        commit = version.commit
        if commit.id in self.graph.cut:
            raise UnreadableError(f"This shallow clone ends before the baseline. {DEEPEN}")
        return [self.step(parent, commit.id) for parent in commit.parents or [None]]

    def parents(self, version: Version) -> list[Version | None]:
        """Return one entry for each of `steps`: None where the file did not exist."""
        if version not in self._parents:
            self._parents[version] = [self.before(s, version.path) for s in self.steps(version)]
        return self._parents[version]

    def walk(
        self, tips: Iterable[Version | None], stop: Ancestry | None = None
    ) -> Iterator[Version]:
        """Yield the tips and their ancestors, newest first, leaving out what `stop` contains."""
        found: set[Version] = set()
        queue: list[tuple[int, str, Version]] = []
        while True:
            for version in set(filter(None, tips)) - found:
                found.add(version)
                heapq.heappush(queue, (version.commit.age, version.path, version))
            if not queue:
                return
            version, tips = heapq.heappop(queue)[-1], ()
            if stop is None or version.commit not in stop:
                yield version
                # The caller may have added this very commit to `stop`.
                if stop is None or version.commit not in stop:
                    tips = self.parents(version)

    def changes_words(self, version: Version) -> bool:
        """Whether it is more than a clean merge, a rename, or a sweep of wrapping or marks."""
        if version not in self._changes_words:
            try:
                changed = self._compare_words(version)
            except UnreadableError:
                if version.commit.id in self.graph.cut:
                    raise
                changed = True
            self._changes_words[version] = changed
        return self._changes_words[version]

    def _introducing(self, version: Version, key: str) -> Version:
        while True:
            line = self._line(version)
            # A wording seldom leaves and returns, so bisection spares parsing every version.
            first = line[bisect_left(line, True, 1, key=lambda v: not self._holds(v, key)) - 1]
            holder = next((one for one in self.parents(first) if self._holds(one, key)), None)
            if holder is None:
                return first
            version = holder

    def _first_parents(self, version: Version) -> list[Version]:
        line = [version]
        while line[-1].commit.id not in self.graph.cut and (parent := self.parents(line[-1])[0]):
            line.append(parent)
        return line

    def _step(self, old: str | None, new: str) -> Step:
        return Step(self._trees, self._documents, old, self._trees.between(old, new))

    def _search(self, commit: Commit, path: str) -> Version | None:
        """Go back through whichever parent holds the same file."""
        while same := self._same_in_parent(commit, path):
            commit = self.graph[same]
        content = self._content(commit, path)
        if content is None and (
            not commit.parents or self.step(commit.parents[0], commit.id).origins.successor(path)
        ):
            return None
        return Version(commit, path, content)

    def _same_in_parent(self, commit: Commit, path: str) -> str | None:
        """Unlike `git log`, stop at a merge that kept one side's file and dropped the other's."""
        changed = path in self._trees.made_by(commit, self.graph)
        if len(commit.parents) < 2:
            return None if changed else next(iter(commit.parents), None)

        def differs(parent: str) -> bool:
            return path in self._trees.between(parent, commit.id)

        same = next((parent for parent in commit.parents if not differs(parent)), None)
        others = (parent for parent in commit.parents if same and parent != same)
        dropped = any(path in self._touched(commit, one) and differs(one) for one in others)
        return None if dropped and self._content(commit, path) else same

    def _content(self, commit: Commit, path: str) -> Content | None:
        """Return the file in a commit that differs in it from some parent."""
        listings = (self._trees.between(one, commit.id) for one in commit.parents or [None])
        return next((changes[path].new for changes in listings if path in changes), None)

    def _paths_of_branch(self, merge: Commit, parent: str) -> frozenset[str]:
        """Collect what the commits changed that a merge has through this parent alone."""
        shared = Ancestry(self.graph, set(merge.parents) - {parent})
        return frozenset(
            path
            for commit in self.graph.since([parent], shared)
            if len(commit.parents) == 1
            for path in self._trees.made_by(commit, self.graph)
        )

    def _compare_words(self, version: Version) -> bool:
        steps = self.steps(version)
        if len(steps) > 1:
            comparisons = [step.compare_alone(version.path) for step in steps]
            return self.merge(self.parents(version), comparisons).changes_words()
        parent = self.parents(version)[0]
        old = self.document(parent).sentences if parent else ()
        new = self.document(version).sentences
        # Word by word, since the first difference settles it.
        same = len(list(takewhile(bool, map(eq, keys(old), keys(new)))))
        sides = (chain.from_iterable(words([one]) for one in side[same:]) for side in (old, new))
        return any(was != now for was, now in zip_longest(*sides))

    def _holds(self, version: Version | None, key: str) -> bool:
        return version is not None and hash(key) in self._hashes(version)

    def _hash_sentences(self, version: Version) -> Sequence[int]:
        try:
            return array("q", map(hash, keys(self.document(version).sentences)))
        except UnreadableError:
            return ()
