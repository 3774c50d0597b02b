"""Which files differ between two commits, or between a commit and uncommitted work."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.commits import Commit, Graph
from revlsp.history.git import Git

_READ_AHEAD = 400
_RAW = ("-r", "-z", "--raw", "--no-renames", "--no-abbrev", "--ignore-submodules")


class Draft(NamedTuple):
    """Content that git does not hold: a file's bytes, or an editor's text."""

    data: bytes | str


Content = str | Draft
"""A blob's hash, or a draft."""


class FileChange(NamedTuple):
    """A side is None where there is no regular file, so links and submodules are never read."""

    old: str | None
    new: Content | None


Changes = Mapping[str, FileChange]


class Trees:
    def __init__(self, git: Git) -> None:
        self.git = git
        self.files = lru_cache(maxsize=4)(self._list_files)
        self._changes: dict[tuple[str | None, str], Changes] = {}

    def between(self, old: str | None, new: str) -> Changes:
        if (old, new) not in self._changes:
            self._load([(old, new)])
        return self._changes[old, new]

    def made_by(self, commit: Commit, graph: Graph) -> Changes:
        """Compare with the first parent, and read ahead: whoever asks is walking back."""
        pair = _with_first_parent(commit)
        if pair not in self._changes:
            pairs = map(_with_first_parent, islice(graph.ancestors([commit.id]), _READ_AHEAD))
            self._load([one for one in pairs if one not in self._changes])
        return self._changes[pair]

    def staged(self, base: str | None) -> Changes:
        if unmerged := self.git.fields("ls-files", "-z", "--unmerged"):
            path = unmerged[0].partition("\t")[2]
            raise UnreadableError(f"{path} has a merge conflict. Resolve it and `git add` it.")
        return next(_parse_raw(self.git.fields("diff-index", "--cached", *_RAW, self._tree(base))))

    def dirty(self, base: str | None) -> list[str]:
        """List the working files that may differ from `base`, the untracked ones included."""
        listing = ("-z", "--name-only", "--ignore-submodules", self._tree(base))
        untracked = self.git.fields("ls-files", "-z", "--others", "--exclude-standard")
        return self.git.fields("diff-index", *listing) + untracked

    def containing(self, commit: str, lines: Sequence[str]) -> list[str]:
        """List the files of `commit` that hold any of the lines."""
        patterns = "\n".join(lines).encode(errors="replace")
        options = ("-zlIF", "--no-color", "--no-recurse-submodules", "-f", "-")
        found = self.git.fields("grep", *options, commit, stdin=patterns, ok=(0, 1))
        return [name.partition(":")[2] for name in found]

    def texts(self, contents: Sequence[Content]) -> Iterator[str]:
        """Read many files at once, and only well enough to tell which are alike."""
        blobs = "".join(f"{one}\n" for one in contents if isinstance(one, str))
        batch = BytesIO(self.git.run("cat-file", "--batch", stdin=blobs.encode()) if blobs else b"")
        for content in contents:
            if isinstance(content, Draft):
                data = content.data
            else:
                _, _, size = batch.readline().strip().rpartition(b" ")
                data = batch.read(int(size) + 1) if size.isdigit() else b""
            yield data if isinstance(data, str) else data.decode(errors="replace")

    def _list_files(self, commit: str | None) -> dict[str, str]:
        entries = self.git.fields("ls-tree", "-r", "-z", commit) if commit else []
        described = (entry.partition("\t") for entry in entries)
        return {path: about.split()[2] for about, _, path in described if _is_regular(about)}

    def _tree(self, commit: str | None) -> str:
        return commit or self.git.text("hash-object", "-t", "tree", "--stdin")

    def _load(self, pairs: Sequence[tuple[str | None, str]]) -> None:
        lines = "".join(f"{new} {old}\n" if old else f"{new}\n" for old, new in pairs)
        options = ("--stdin", "--root", "--always", *_RAW)
        listings = _parse_raw(self.git.fields("diff-tree", *options, stdin=lines.encode()))
        next(listings)  # Nothing comes before the first commit's hash.
        self._changes.update(zip(pairs, listings, strict=True))


class WorkingChanges(Changes):
    """From a commit to the buffers and the working tree.

    Looking one file up asks git nothing, since that happens at every pause in typing. So a file
    that is looked up may turn out unchanged.
    """

    def __init__(self, trees: Trees, base: str | None, buffers: Mapping[str, str]) -> None:
        self._trees = trees
        self._base = base
        self._buffers = buffers

    def __getitem__(self, path: str) -> FileChange:
        old = self._trees.files(self._base).get(path)
        if path in self._buffers:
            return FileChange(old, Draft(self._buffers[path]))
        file = self._trees.git.root / path
        try:
            if file.is_file() and not file.is_symlink():
                return FileChange(old, Draft(file.read_bytes()))
        except OSError as error:
            raise UnreadableError(f"The file cannot be read: {error.strerror}.") from error
        # A sparse checkout leaves out files that nobody deleted.
        return FileChange(old, None if path in self._paths else old)

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    @cached_property
    def _paths(self) -> dict[str, None]:
        return dict.fromkeys([*self._trees.dirty(self._base), *self._buffers])


def _with_first_parent(commit: Commit) -> tuple[str | None, str]:
    return next(iter(commit.parents), None), commit.id


def _is_regular(mode: str) -> bool:
    return mode.startswith("100")


def _parse_raw(fields: Sequence[str]) -> Iterator[Changes]:
    """Cut git's raw diff format at each commit's hash."""
    changes: dict[str, FileChange] = {}
    remaining = iter(fields)
    for field in remaining:
        if not field.startswith(":"):
            yield changes
            changes = {}
            continue
        old_mode, new_mode, old, new, _ = field[1:].split()
        path = next(remaining)
        change = FileChange(
            old if _is_regular(old_mode) else None, new if _is_regular(new_mode) else None
        )
        if change.old != change.new:
            changes[path] = change
    yield changes
