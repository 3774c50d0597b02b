"""Real temporary repositories, written to as several people."""

import itertools
import os
import subprocess
from pathlib import Path

MIA = "Mia <mia@example.org>"
ANA = "Ana <ana@example.org>"
BEN = "Ben <ben@example.org>"
BOT = "tidy[bot] <tidy[bot]@example.org>"

# A minute passes between any two git commands, so "newest" is never a tie.
_clock = itertools.count(1_750_000_000, 60)


class Repo:
    def __init__(self, root: Path):
        self.root = root

    @classmethod
    def create(cls, root, *options):
        root.mkdir(parents=True)
        repo = cls(root)
        repo.git("init", "-q", "-b", "main", *options)
        repo.become(MIA)
        return repo

    def clone(self, root, *options, user=MIA):
        self.git("clone", "-q", *options, self.root.as_uri(), str(root))
        clone = Repo(root)
        clone.become(user)
        return clone

    def become(self, user):
        name, address = user.rstrip(">").split(" <")
        self.git("config", "user.name", name)
        self.git("config", "user.email", address)

    def git(self, *arguments, check=True, env=None):
        now = f"{next(_clock)} +0000"
        dates = {"GIT_AUTHOR_DATE": now, "GIT_COMMITTER_DATE": now}
        done = subprocess.run(
            ["git", *arguments],
            cwd=self.root,
            env=os.environ | dates | (env or {}),
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def replace(self, path, old, new):
        source = (self.root / path).read_bytes().decode()
        assert old in source
        self.write(path, source.replace(old, new))

    def commit(self, author=None, files=None, message="Edit"):
        """Write `files`, commit everything and return the hash."""
        for path, content in (files or {}).items():
            self.write(path, content)
        self.git("add", "-A")
        by = [f"--author={author}"] if author else []
        self.git("commit", "-q", "--allow-empty", "-m", message, *by)
        return self.git("rev-parse", "HEAD")
