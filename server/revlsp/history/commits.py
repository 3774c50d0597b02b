"""The commit graph, held in memory."""

import heapq
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.history.people import Identity

DEEPEN = "Fetch the rest with `git fetch --unshallow` (in GitHub Actions, set `fetch-depth: 0`)."

_FIELDS = "%H%x00%P%x00%an%x00%ae%x00%at%x00%B"
_LOG = ("log", "-z", "--date-order", "--ignore-missing", f"--format={_FIELDS}")
_CO_AUTHOR = re.compile(r"^[ \t]*co-authored-by:(.+)$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True, slots=True, eq=False)
class Commit:
    id: str
    """Empty for the work that is not committed yet."""
    parents: tuple[str, ...]
    authors: tuple[Identity, ...] = ()
    """The recorded author, then everyone named by `Co-authored-by`. None for my own draft."""
    time: datetime | None = None
    subject: str = ""
    age: int = -1
    """Its place in the log: newest first, and never a parent before its child."""


class Graph:
    """Every commit that the given tips contain."""

    def __init__(self, git: Git, tips: Sequence[str]) -> None:
        # Without a tip, git would take HEAD, which may not exist yet.
        fields = git.fields(*_LOG, *tips, "--") if tips else []
        self.log = [_commit(fields[at : at + 6], at // 6) for at in range(0, len(fields), 6)]
        self._by_id = {commit.id: commit for commit in self.log}
        shallow = git.path("shallow")
        self.cut = frozenset(shallow.read_text().split() if shallow.exists() else ())
        """The commits of a shallow clone whose parents are missing."""

    def __getitem__(self, commit_id: str) -> Commit:
        return self._by_id[commit_id]

    def __contains__(self, commit_id: str) -> bool:
        return commit_id in self._by_id

    def ancestors(self, tips: Iterable[str]) -> Iterator[Commit]:
        """Yield the tips and all that they contain, newest first."""
        ancestry = Ancestry(self, tips)
        while commit := ancestry.advance():
            yield commit

    def since(self, tips: Iterable[str], old: "Ancestry") -> Iterator[Commit]:
        """Yield the commits that the tips contain and `old` does not, in no order."""
        stack = list(tips)
        seen = set(stack)
        while stack:
            commit = self[stack.pop()]
            if commit not in old:
                yield commit
                stack += set(commit.parents) - seen
                seen.update(commit.parents)


class Ancestry:
    """The set of commits that some tips contain, explored only as far back as it is asked."""

    def __init__(self, graph: Graph, tips: Iterable[str] = ()) -> None:
        self._graph = graph
        self._found: set[str] = set()
        self._frontier: list[int] = []
        self.add(tips)

    def add(self, tips: Iterable[str]) -> None:
        for tip in tips:
            if tip not in self._found:
                self._found.add(tip)
                heapq.heappush(self._frontier, self._graph[tip].age)

    def advance(self) -> Commit | None:
        if not self._frontier:
            return None
        commit = self._graph.log[heapq.heappop(self._frontier)]
        self.add(commit.parents)
        return commit

    def __contains__(self, commit: Commit) -> bool:
        while self._frontier and self._frontier[0] < commit.age:
            self.advance()
        return commit.id in self._found


def lookup(git: Git, revision: str) -> str | None:
    """Return the commit that `revision` names, if there is one."""
    arguments = ("--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return git.text("rev-parse", *arguments, ok=(0, 1)) or None


def resolve(git: Git, revision: str) -> str:
    if commit := lookup(git, revision):
        return commit
    if git.path("shallow").exists():
        raise RevlspError(f"This shallow clone has no revision {revision!r}. {DEEPEN}")
    raise RevlspError(f"Unknown revision {revision!r}. Check its spelling, or run `git fetch`.")


def merge_base(git: Git, base: str, heads: Sequence[str]) -> str:
    if common := git.text("merge-base", resolve(git, base), *heads, ok=(0, 1)):
        return common
    if git.path("shallow").exists():
        raise RevlspError(f"This shallow clone ends before {base!r} branched off. {DEEPEN}")
    raise RevlspError(f"{base!r} shares no history with the head. Name one of its ancestors.")


def _commit(fields: Sequence[str], age: int) -> Commit:
    commit_id, parents, name, address, seconds, message = fields
    co_authors = map(Identity.parse, _CO_AUTHOR.findall(message))
    return Commit(
        id=commit_id,
        parents=tuple(parents.split()),
        authors=(Identity(name, address), *co_authors),
        time=datetime.fromtimestamp(int(seconds or 0), UTC),
        subject=message.partition("\n")[0],
        age=age,
    )
