"""Build a small repository in which Ana and Mia take turns, and review it as Mia."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

DRAFT = """\
# Night shifts and recall

We followed 120 nurses for two years. Each nurse kept a diary of her sleep, and took a
memory test every month.

Night shifts reduce recall on the next day. The efect fades within a week. In order to
limit it, hospitals should allow two days of rest.

The data are available on request.
"""

ANAS_EDITS = {
    "efect": "effect",
    "In order to\nlimit it": "To limit it",
    "should allow": "must allow",
    "sleep, and took a\nmemory": "sleep,\nand took a memory",
    "120 nurses": "102 nurses",
}

MIAS_EDITS = {
    "are available": "are not available",
    "Night shifts reduce recall": "Night shifts reduce recall of names and doses",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder, "paper.md")
        git(paper, "init", "--quiet")
        paper.write_text(DRAFT)
        commit(paper, "Mia", "Write a first draft")
        revise(paper, ANAS_EDITS)
        commit(paper, "Ana", "Fix typos")
        show(paper, 'Ana\'s commit says "Fix typos". What did it change?', "--incoming")
        revise(paper, MIAS_EDITS)
        show(paper, "Mia writes on. What has she changed since Ana's turn?")


def revise(paper: Path, edits: dict[str, str]) -> None:
    text = paper.read_text()
    for old, new in edits.items():
        text = text.replace(old, new)
    paper.write_text(text)


def commit(paper: Path, name: str, message: str) -> None:
    git(paper, "add", paper.name)
    identity = ("-c", f"user.name={name}", "-c", f"user.email={name.lower()}@example.org")
    git(paper, *identity, "commit", "--quiet", "--message", message)


def git(paper: Path, *arguments: str) -> None:
    # The reader's own hooks and signing key have no business here.
    environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", *arguments], cwd=paper.parent, env=environment, check=True)


def show(paper: Path, question: str, *options: str) -> None:
    print(f"\n# {question}\n$ {' '.join(['revlsp check', *options])}", flush=True)
    command = [sys.executable, "-m", "revlsp", "check", *options, "--author", "Mia"]
    if subprocess.run([*command, "--fail-on", "never"], cwd=paper.parent).returncode:
        sys.exit("revlsp could not check the example.")


if __name__ == "__main__":
    main()
