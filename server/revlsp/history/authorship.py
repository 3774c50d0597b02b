"""Whose each commit is, seen from one person."""

from collections.abc import Sequence
from functools import cached_property

from revlsp.history.commits import Commit, Graph
from revlsp.history.git import Git
from revlsp.history.people import Identity, People, Person, is_bot
from revlsp.revisions.revision import Credit

IGNORED_COMMITS = ".git-blame-ignore-revs"


class Authorship:
    def __init__(
        self, git: Git, graph: Graph, heads: Sequence[str], user: Identity | None, who: str | None
    ) -> None:
        self._git = git
        authors = [author for commit in graph.log for author in commit.authors]
        self.people = People(git, [user, *authors] if user else authors)
        plain = (commit for commit in graph.ancestors(heads) if len(commit.parents) < 2)
        identity = user or next((commit.authors[0] for commit in plain), None)
        self.me: Person | None = identity and self.people.person(identity)
        if who:
            self.me = self.people.find(who)
        self._mine = {author for author in set(authors) if self.me and self.me.owns(*author)}

    @property
    def has_committed(self) -> bool:
        return bool(self._mine)

    def is_mine(self, commit: Commit) -> bool:
        return not commit.authors or not self._mine.isdisjoint(commit.authors)

    def co_author(self, commit: Commit) -> Identity | None:
        """Return another person whose work the commit is. Mechanical commits have none."""
        if commit.id in self._ignored:
            return None
        others = (author for author in commit.authors if author not in self._mine)
        return next((author for author in others if not is_bot(*author)), None)

    def credit(self, commit: Commit, author: Identity | None = None) -> Credit:
        if not commit.authors:
            return Credit(self.me.name if self.me else None)
        name = self.people.person(author or commit.authors[0]).name
        return Credit(name, commit.id, commit.time, commit.subject) if commit.id else Credit(name)

    @cached_property
    def _ignored(self) -> frozenset[str]:
        file = self._git.root / IGNORED_COMMITS
        lines = file.read_text("utf-8-sig", "replace").splitlines() if file.is_file() else []
        return frozenset(line.partition("#")[0].strip().lower() for line in lines)
