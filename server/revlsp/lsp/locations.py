"""From a URI to its repository, and from a repository's file to a URI."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.lsp.buffer import real_path


def discover(uri: str) -> Git:
    """Find the innermost repository around a file or folder, or the one a commit message is for."""
    # VS Code's commit box names it in a query, which is escaped once more as a whole.
    if roots := parse_qs(unquote(urlsplit(uri).query)).get("rootUri"):
        return discover(roots[0])
    path = real_path(uri)
    if path is None:
        raise RevlspError(f"{uri} is not a file on this machine, so it has no history.")
    if path.parent.name == ".git":
        return Git.discover(path.parent.parent)
    if path.parent.parent.name == "worktrees" and (pointer := path.with_name("gitdir")).is_file():
        return Git.discover((path.parent / pointer.read_text(encoding="utf-8").strip()).parent)
    # The file may not be saved yet, nor its folder made.
    return Git.discover(next(folder for folder in (path, *path.parents) if folder.is_dir()))


def path_in(git: Git, uri: str) -> str:
    """Name a file or folder from the repository's root, which itself is ""."""
    path = real_path(uri)
    if path is None or not path.is_relative_to(git.root):
        raise RevlspError(f"{uri} lies outside the repository {git.root}.")
    return "/".join(path.relative_to(git.root).parts)


def uri_for(file: Path, folders: Iterable[str]) -> str:
    """Go through the workspace folder, or the editor opens a linked folder's file a second time."""
    for folder in folders:
        if (real := real_path(folder)) and file.is_relative_to(real):
            return folder.rstrip("/") + file.as_uri().removeprefix(real.as_uri().rstrip("/"))
    return file.as_uri()
