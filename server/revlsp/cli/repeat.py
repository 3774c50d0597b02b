"""Answers a check that was run before, on the same text and history, without reviewing again."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

import revlsp
from revlsp.cli.output import Outcome
from revlsp.history.commits import lookup
from revlsp.history.git import Git
from revlsp.history.state import Watcher
from revlsp.inference.cache import AnswerCache
from revlsp.inference.identity import Installation, answer_scope
from revlsp.prose.formats import is_prose
from revlsp.settings import Settings

Targets = Mapping[Git, Sequence[str]]


def remembered(
    targets: Targets, revisions: Sequence[str], options: object, check: Callable[[], Outcome]
) -> Outcome:
    """Run `check`, unless all that it would read is as it was at an earlier, complete run."""
    cache, watchers = AnswerCache(), [Watcher(git) for git in targets]

    def look() -> tuple[bytes, bytes]:
        """Digest the inputs, first without the read marks and then with them."""
        states = [watcher.look() for watcher in watchers]
        files = [list(_repository(git, paths, revisions)) for git, paths in targets.items()]
        inputs = _digest(_program(), options, files, [(s.history, s.settings) for s in states])
        return inputs, _digest(inputs, [state.marks for state in states])

    inputs, key = look()
    if known := cache.find([key]).get(key):
        return Outcome(**known)
    outcome = check()
    # The files may have changed meanwhile, and a first check stores where my reading starts.
    inputs_after, key = look()
    if inputs_after == inputs and not outcome.problems:
        cache.store({key: outcome._asdict()})
    return outcome


def _program() -> object:
    packages = Installation.scan(), Installation.scan(revlsp.__path__[0])
    return packages, answer_scope(""), os.environ.get("TZ")


def _repository(git: Git, paths: Sequence[str], revisions: Sequence[str]) -> Iterator[object]:
    yield git, paths, [lookup(git, revision) for revision in revisions]
    # Other files count too, since text may have moved from them.
    listing = git.fields("ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
    yield listing
    settings = Settings.load(git.root)
    names = (entry[2:] if entry[0] == "?" else entry.partition("\t")[2] for entry in listing)
    read = (n for n in names if is_prose(n) or settings.includes(n) or n.endswith("attributes"))
    yield [_content(git.root / name) for name in (*read, *paths)]


def _content(file: Path) -> bytes | None:
    with suppress(OSError):
        if file.is_file() and not file.is_symlink():
            return blake2b(file.read_bytes()).digest()
    return None


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()
