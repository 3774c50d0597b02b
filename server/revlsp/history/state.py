"""A quick look at everything in a repository that a review depends on, bar the prose itself."""

from pathlib import Path
from typing import NamedTuple

from revlsp.history.authorship import IGNORED_COMMITS
from revlsp.history.commits import lookup
from revlsp.history.git import Git
from revlsp.history.people import Identity, git_user
from revlsp.history.reading import Reading

_Stamps = tuple[tuple[int, int, int] | None, ...]


class History(NamedTuple):
    heads: tuple[str, ...]
    picked: str | None
    """The commit at which a cherry-pick or a rebase has stopped."""
    user: Identity | None
    files: _Stamps


class State(NamedTuple):
    history: History
    settings: _Stamps
    marks: _Stamps


class Watcher:
    """Polling costs two short git calls, and works whether or not an editor reports file events."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._merge_head = git.path("MERGE_HEAD")
        self._own_folder = self._merge_head.parent
        self._history = (git.path("shallow"), git.root / ".mailmap", git.root / IGNORED_COMMITS)
        self._settings = [
            git.root / name for name in (".revlsp.toml", "pyproject.toml", ".gitattributes")
        ]
        self._marks = Reading(git).path

    def look(self) -> State:
        head = lookup(self._git, "HEAD")
        try:
            merging = self._merge_head.read_text().split()
        except FileNotFoundError:
            merging = []
        heads = (head, *merging) if head else ()
        history = History(heads, self._picked(), git_user(self._git), _stamps(*self._history))
        return State(history, _stamps(*self._settings), _stamps(self._marks))

    def _picked(self) -> str | None:
        # REBASE_HEAD outlives the stop, and even the rebase. The waiting message does not.
        if not (self._own_folder / "MERGE_MSG").exists():
            return None
        is_rebasing = (self._own_folder / "rebase-merge").exists()
        return lookup(self._git, "REBASE_HEAD" if is_rebasing else "CHERRY_PICK_HEAD")


def _stamps(*paths: Path) -> _Stamps:
    return tuple(map(_stamp, paths))


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
