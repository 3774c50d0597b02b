"""From the paths that a user types to repositories and paths within them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from revlsp.errors import RevlspError
from revlsp.history.git import Git


def by_repository(paths: Sequence[Path]) -> dict[Git, list[str]]:
    """Follow links, and give each file to its own submodule. No paths mean this repository."""
    if not paths:
        return {Git.discover(Path.cwd()): []}
    discover = cache(Git.discover)
    found: dict[Git, list[str]] = {}
    for path in (one.resolve() for one in paths):
        # A deleted file may have taken its folders with it.
        git = discover(next(folder for folder in (path, *path.parents) if folder.is_dir()))
        if not path.is_relative_to(git.root.resolve()):
            raise RevlspError(f"{path} is outside the working tree at {git.root}.")
        found.setdefault(git, []).append("/".join(path.relative_to(git.root.resolve()).parts))
    return found
