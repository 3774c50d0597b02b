"""The versions of a file, through renames, copies and merges."""

import heapq
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, takewhile, zip_longest
from operator import eq
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.commits import DEEPEN, Ancestry, Commit, Graph
from revlsp.history.documents import Documents
from revlsp.history.merges import owns_text
from revlsp.history.steps import Step
from revlsp.history.trees import Content, Trees
from revlsp.prose.document import Document
from revlsp.revisions.comparison import keys, words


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
        """Return the version that `step` starts from."""
        if step.base is None:
            return None
        if step.change(path) == (None, None):
            return self.at(step.base, path)  # The commit that deleted it, if one did.
        origin = step.origins.of(path)
        return self.at(step.base, origin.path) if origin else None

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
        """Go back through whichever parent holds the same file, as `git log` does."""
        while True:
            change = self._trees.made_by(commit, self.graph).get(path)
            same: str | None = next(iter(commit.parents), None)
            if change:
                others = commit.parents[1:]
                same = next(
                    (p for p in others if path not in self._trees.between(p, commit.id)), None
                )
            if same is None:
                break
            commit = self.graph[same]
        if change and change.new is None:
            renamed = self.step(commit.parents[0], commit.id).origins.renamed_away(path)
            return None if renamed else Version(commit, path, None)
        return change and Version(commit, path, change.new)

    def _compare_words(self, version: Version) -> bool:
        steps = self.steps(version)
        if len(steps) > 1:
            return owns_text([step.compare_alone(version.path) for step in steps])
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
