"""A repository's history up to some heads, seen by one person."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from revlsp.history.authorship import Authorship
from revlsp.history.baselines import Baselines
from revlsp.history.commits import Ancestry, Commit, Graph
from revlsp.history.documents import Documents
from revlsp.history.lineage import Lineage
from revlsp.history.people import Identity
from revlsp.history.reading import Reading
from revlsp.history.steps import Step
from revlsp.history.store import StoreError
from revlsp.history.traces import Trace, untouched
from revlsp.history.trees import Trees, WorkingChanges
from revlsp.history.versions import Version, Versions
from revlsp.prose.document import Document


class Heads(NamedTuple):
    commits: tuple[str, ...]
    """None before the first commit, and several during a merge."""
    checked_out: bool
    """Whether the working tree continues them."""
    picked: str | None = None
    """The commit at which a cherry-pick or a rebase has stopped."""


class Today(NamedTuple):
    """The newest version of a file."""

    path: str
    document: Document
    exists: bool
    tips: tuple[Version | None, ...]
    """What each head holds of it."""
    uncommitted: Version | None
    steps: Sequence[Step]
    """From each head to the uncommitted version."""

    def trace(self, lineage: Lineage) -> Trace:
        version = self.uncommitted or self.tips[0]
        return lineage.trace(version, self.steps) if version else untouched(0)


class Timeline:
    def __init__(
        self,
        trees: Trees,
        documents: Documents,
        heads: Heads,
        user: Identity | None,
        who: str | None,
        reading: Reading,
    ) -> None:
        self.trees = trees
        self.documents = documents
        self.heads = heads
        self._reading = reading
        starts: list[str] = []
        with suppress(StoreError):  # Only the views that need the store fail with it.
            starts = reading.starts() if heads.checked_out else []
        self.graph = Graph(trees.git, list(filter(None, [*heads.commits, heads.picked, *starts])))
        self.pending = Commit("", heads.commits)
        """The commit that the working tree would make."""
        if heads.picked:
            self.pending = replace(self.graph[heads.picked], id="", parents=heads.commits, age=-1)
        self.authorship = Authorship(trees.git, self.graph, heads.commits, user, who)
        self.versions = Versions(self.graph, trees, documents)
        self.baselines = Baselines(self.versions, self.authorship)

    @property
    def head(self) -> str | None:
        return next(iter(self.heads.commits), None)

    @cached_property
    def start(self) -> list[str]:
        """The commits that were here when I first used revlsp. All that came later is new."""
        me = self.authorship.me
        if not (me and self.heads.checked_out):
            return list(self.heads.commits)
        if stored := [commit for commit in self._reading.start(me) if commit in self.graph]:
            return stored
        start = self.baselines.first_use(self.heads.commits)
        with suppress(StoreError):  # A read-only clone can still be reviewed.
            self._reading.set_start(me, start)
        return start

    def touched_in_my_turn(self) -> set[str]:
        """List the files that changed after the newest commit by someone else, to any file."""
        theirs = self.baselines.their_last(self.heads.commits)
        return self._touched_since([theirs.id] if theirs else self.heads.commits)

    def touched_unread(self) -> set[str]:
        """List the files that changed in or after the others' last turn before my start."""
        theirs = self.baselines.their_last(self.start)
        mine = theirs and self.baselines.my_last_before(theirs)
        return self._touched_since([mine.id] if mine else self.start)

    def read_marks(self) -> frozenset[str]:
        return frozenset(one for digests in self._marks().values() for one in digests)

    def has_marks(self, path: str) -> bool:
        return path in self._marks()

    def working_steps(self, buffers: Mapping[str, str]) -> list[Step]:
        if not self.heads.checked_out:
            return []
        return [self.working_step(head, buffers) for head in self.heads.commits or [None]]

    def working_step(self, base: str | None, buffers: Mapping[str, str]) -> Step:
        return Step(self.trees, self.documents, base, WorkingChanges(self.trees, base, buffers))

    def staged_step(self, base: str | None) -> Step:
        return Step(self.trees, self.documents, base, self.trees.staged(base))

    def today(self, path: str, steps: Sequence[Step]) -> Today:
        """Find a file at the end of `steps` from the heads, or without any, at the head."""
        if not steps:
            blob = self.trees.files(self.head).get(path)
            tip = self.versions.at(self.heads.commits[0], path)
            return Today(path, self.documents.get(path, blob), bool(blob), (tip,), None, ())
        content = steps[0].change(path).new
        uncommitted = Version(self.pending, path, content)
        tips = tuple(self.versions.before(step, path) for step in steps)
        document = self.documents.get(path, content)
        return Today(path, document, content is not None, tips, uncommitted, steps)

    def _marks(self) -> Mapping[str, list[str]]:
        return self._reading.marks(self.authorship.me) if self.authorship.me else {}

    def _touched_since(self, old: Sequence[str]) -> set[str]:
        commits = self.graph.since(self.heads.commits, Ancestry(self.graph, old))
        return {path for commit in commits for path in self.trees.made_by(commit, self.graph)}
