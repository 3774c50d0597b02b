"""Where each view of a file starts."""

from collections.abc import Callable, Iterable, Sequence

from revlsp.history.authorship import Authorship
from revlsp.history.commits import Ancestry, Commit
from revlsp.history.versions import Version, Versions

Tips = Sequence[Version | None]


class Baselines:
    def __init__(self, versions: Versions, authorship: Authorship) -> None:
        self._versions = versions
        self._graph = versions.graph
        self._authorship = authorship

    def last_co_author(self, tips: Tips) -> Version | None:
        """Return the newest version in which another person changed the file's words."""
        return self._newest(
            tips, lambda v: bool(self._authorship.co_author(v.commit)) and self._is_writing(v)
        )

    def unread_after(self, tips: Tips, start: Sequence[str]) -> list[str]:
        """Return the commits that hold what I had read of a file when I first used revlsp.

        That is my newest commit before the newest that someone else had made to the file.
        """
        known = Ancestry(self._graph, start)
        theirs = self._newest(tips, lambda v: v.commit in known and self._is_theirs(v))
        if theirs is None or not self._authorship.has_committed:
            return list(start)
        mine = self._newest(
            [theirs], lambda v: self._authorship.is_mine(v.commit) and self._is_writing(v)
        )
        commit = mine.commit if mine else self.my_last_before(theirs.commit)
        return [commit.id] if commit else list(start)

    def my_last_before(self, commit: Commit) -> Commit | None:
        return next(filter(self._authorship.is_mine, self._plain(commit.parents)), None)

    def their_last(self, tips: Iterable[str]) -> Commit | None:
        return next((c for c in self._plain(tips) if not self._authorship.is_mine(c)), None)

    def first_use(self, heads: Sequence[str]) -> list[str]:
        """Return the heads, and the others' commits behind mine: a rebase replaces only mine."""
        start, stack = set(heads), list(heads)
        seen = set(heads)
        while stack:
            commit = self._graph[stack.pop()]
            if self._authorship.is_mine(commit):
                stack += set(commit.parents) - seen
                seen.update(commit.parents)
            else:
                start.add(commit.id)
        newest, contained = [], Ancestry(self._graph)
        for commit in sorted(map(self._graph.__getitem__, start), key=lambda commit: commit.age):
            if commit not in contained:
                newest.append(commit.id)
            if not self._authorship.is_mine(commit):
                contained.add([commit.id])
        return newest

    def _newest(self, tips: Tips, fits: Callable[[Version], bool]) -> Version | None:
        return next(filter(fits, self._versions.walk(tips)), None)

    def _plain(self, tips: Iterable[str]) -> Iterable[Commit]:
        return (commit for commit in self._graph.ancestors(tips) if len(commit.parents) < 2)

    def _is_writing(self, version: Version) -> bool:
        return self._versions.changes_words(version)

    def _is_theirs(self, version: Version) -> bool:
        if self._authorship.is_mine(version.commit):
            return False
        return len(version.commit.parents) < 2 or self._is_writing(version)
