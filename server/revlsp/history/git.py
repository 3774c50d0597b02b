"""Running the `git` program: no locks, no prompts, and none of the user's display settings."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from revlsp.errors import RevlspError

_TIMEOUT_SECONDS = 300
_PROGRAM = (
    "git",
    "--no-optional-locks",
    "--literal-pathspecs",
    "--no-pager",
    *("-c", "color.ui=never"),
    *("-c", "log.showSignature=false"),
    *("-c", "log.follow=false"),
    *("-c", "i18n.logOutputEncoding=UTF-8"),
)
_CURES = {
    "not a git repository": (
        "{folder} is not in a git repository. Run revlsp inside one, "
        "or compare two files with `revlsp diff OLD NEW`."
    ),
    "must be run in a work tree": "{folder} has no working tree. Run revlsp inside a checkout.",
    "dubious ownership": (
        "Git refuses {folder} because another account owns it. If you trust it, add the "
        "repository with `git config --global --add safe.directory PATH`."
    ),
}


class GitError(RevlspError):
    """Git is missing, hung or refused."""


class NoRepositoryError(GitError):
    """The folder is outside any repository."""


@dataclass(frozen=True, slots=True)
class Git:
    root: Path
    index_file: Path | None = None
    """The index to read instead of the usual one, as during `git commit -a`."""

    @classmethod
    def discover(cls, folder: Path) -> Self:
        """Find the repository around `folder`, with the index that git named for this process."""
        # Editors and hooks are started at the root of the commit's working tree, where a relative
        # GIT_INDEX_FILE starts too. It must not leak into any other repository.
        root = Path(cls(folder).text("rev-parse", "--show-toplevel"))
        index = os.environ.get("GIT_INDEX_FILE")
        if index and Path.cwd().resolve() == root.resolve():
            return cls(root, root / index)
        return cls(root)

    def run(self, *arguments: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> bytes:
        """Return the output. The input is always ours, so git cannot eat the editor's messages."""
        try:
            done = subprocess.run(
                [*_PROGRAM, *arguments],
                cwd=self.root,
                env=self._environment(),
                input=stdin,
                capture_output=True,
                timeout=_TIMEOUT_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise GitError(f"`git {arguments[0]}` gave no answer in {self.root}.") from error
        except OSError as error:
            raise GitError(f"Cannot run git in {self.root}: {error}. Is git installed?") from error
        if done.returncode not in ok:
            raise self._failure(arguments[0], done.stderr.decode(errors="replace").strip())
        return done.stdout

    def text(self, *arguments: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> str:
        return os.fsdecode(self.run(*arguments, stdin=stdin, ok=ok)).removesuffix("\n")

    def fields(self, *arguments: str, stdin: bytes = b"", ok: tuple[int, ...] = (0,)) -> list[str]:
        """Split the output of a command that was given `-z`."""
        return os.fsdecode(self.run(*arguments, stdin=stdin, ok=ok)).split("\0")[:-1]

    def config(self, name: str) -> str | None:
        return self.text("config", "--get", name, ok=(0, 1)) or None

    def path(self, name: str) -> Path:
        """Locate a file of git's own, such as `hooks` or `MERGE_HEAD`."""
        return self.root / self.text("rev-parse", "--git-path", name)

    def state_folder(self) -> Path:
        """Where revlsp keeps what it stores about this repository, for all its worktrees."""
        return self.root / self.text("rev-parse", "--git-common-dir") / "revlsp"

    def _environment(self) -> dict[str, str]:
        # Git exports these to hooks and editors, where they would redirect every repository.
        local = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
        environment = {name: value for name, value in os.environ.items() if name not in local}
        environment |= {"LANGUAGE": "en", "GIT_TERMINAL_PROMPT": "0"}
        if self.index_file:
            environment["GIT_INDEX_FILE"] = str(self.index_file)
        return environment

    def _failure(self, command: str, complaint: str) -> GitError:
        for symptom, cure in _CURES.items():
            if symptom in complaint:
                kind = NoRepositoryError if symptom == "not a git repository" else GitError
                return kind(cure.format(folder=self.root))
        return GitError(f"`git {command}` failed: {complaint}")
