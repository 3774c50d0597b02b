"""Mining a git history for examples of edits."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from revlsp.errors import UnreadableError
from revlsp.history.commits import resolve
from revlsp.history.documents import Documents
from revlsp.history.examples import Example, Harvest, Origin, Versions
from revlsp.history.git import Git
from revlsp.prose.document import Document
from revlsp.prose.formats import decode, parse
from revlsp.revisions.revision import EMPTY
from revlsp.settings import Settings

_COMMITS_A_BATCH = 32
_DOCUMENTS_KEPT = 128


class _Change(NamedTuple):
    """A file's blob before and after a commit, or None where it was no regular file."""

    old_path: str
    path: str
    old: str | None
    new: str | None


def mine_git(
    git: Git,
    *,
    head: str = "HEAD",
    author: Callable[[str, str], bool] | None = None,
    commits: Container[str] | None = None,
    limit: int | None = None,
    settings: Settings | None = None,
) -> Iterator[Example]:
    """Yield the newest commit's examples first, and each file's in document order.

    `author` chooses commits by name and address, `commits` by full hash, and `limit` the newest
    so many of those. Merges, and versions that cannot be read as prose, are passed over.
    """
    settings = settings or Settings()
    covers = Documents(git, settings).covers
    origins = [
        origin
        for origin in _log(git, head)
        if author is None or author(origin.author, origin.address)
        if commits is None or origin.commit in commits
    ][:limit]
    harvest = Harvest()
    blobs: dict[str, bytes] = {}

    # A file as one commit found it is that file as the commit before left it: parse it once.
    @lru_cache(maxsize=_DOCUMENTS_KEPT)
    def document(path: str, blob: str | None) -> Document:
        return parse(decode(blobs[blob]), path, settings) if blob else EMPTY

    for start in range(0, len(origins), _COMMITS_A_BATCH):
        batch = origins[start : start + _COMMITS_A_BATCH]
        changes = _changes(git, batch, covers)
        blobs = _read_blobs(git, (one for listed in changes.values() for one in listed))
        for origin in batch:
            files = []
            for old_path, path, old, new in changes[origin.commit]:
                with suppress(UnreadableError):
                    files.append(
                        Versions(path, new=document(path, new), old=document(old_path, old))
                    )
            yield from harvest.examples(origin, files)


def _log(git: Git, head: str) -> Iterator[Origin]:
    layout = "--format=%H%x00%aN%x00%aE%x00%at%x00%B"
    output = git.run("log", "-z", "--no-merges", "--date-order", layout, resolve(git, head), "--")
    fields = output.decode(errors="replace").split("\0")[:-1]
    for start in range(0, len(fields), 5):
        commit, name, address, seconds, message = fields[start : start + 5]
        time = datetime.fromtimestamp(int(seconds or 0), UTC)
        yield Origin(commit, name, address, time, message.strip())


def _changes(
    git: Git, commits: Sequence[Origin], covers: Callable[[str], bool]
) -> dict[str, list[_Change]]:
    options = ("--stdin", "--root", "--always", "-r", "-z", "--raw", "--no-abbrev", "-M")
    hashes = "".join(f"{origin.commit}\n" for origin in commits)
    fields = iter(git.fields("diff-tree", *options, stdin=hashes.encode()))
    changes: dict[str, list[_Change]] = {}
    for field in fields:
        if not field.startswith(":"):
            listed = changes[field] = []
            continue
        old_mode, new_mode, old, new, status = field[1:].split()
        old_path = next(fields)
        path = next(fields) if status.startswith("R") else old_path
        if old != new and covers(path):
            listed.append(_Change(old_path, path, _regular(old_mode, old), _regular(new_mode, new)))
    return changes


def _regular(mode: str, blob: str) -> str | None:
    return blob if mode.startswith("100") else None


def _read_blobs(git: Git, changes: Iterable[_Change]) -> dict[str, bytes]:
    wanted = {blob for change in changes for blob in (change.old, change.new) if blob}
    hashes = "".join(f"{blob}\n" for blob in wanted)
    output = BytesIO(git.run("cat-file", "--batch=%(objectsize)", stdin=hashes.encode()))
    blobs = {}
    for blob in wanted:
        size = output.readline().strip()
        if not size.isdigit():
            raise UnreadableError(f"This clone lacks the file version {blob}. Run `git fsck`.")
        blobs[blob] = output.read(int(size))
        output.readline()
    return blobs
