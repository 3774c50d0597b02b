"""Which files a review reads."""

from collections.abc import Callable, Iterable, Sequence

from revlsp.errors import RevlspError, UnreadableError
from revlsp.history.steps import Step
from revlsp.history.timeline import Timeline


def select(
    timeline: Timeline,
    steps: Sequence[Step],
    paths: Sequence[str],
    touched: Callable[[], Iterable[str]] | None = None,
) -> list[str]:
    """Expand folders and follow renames.

    With `touched`, which lists files that may be gone by now, a folder stands for all its files.
    Without, it stands for those that the steps change.
    """
    documents, committed = timeline.documents, timeline.trees.files(timeline.head)
    named = [path for path in paths if path in committed or _is_in(path, steps)]
    chosen = {path for path in named if documents.covers(path) or documents.is_plain(path)}
    if others := [path for path in paths or [""] if path not in named]:
        changed = {path for step in steps for path in step.changes}
        known = changed.union(committed, touched() if touched else ())
        for path in others:
            _require(timeline, path, known)
        wanted = (path for path in (known if touched else changed) if is_within(path, others))
        chosen.update(filter(documents.covers, wanted))
    return sorted({_successor(path, steps) or path for path in chosen})


def is_within(path: str, folders: Sequence[str]) -> bool:
    return not folders or any(
        not folder or path == folder or path.startswith(f"{folder}/") for folder in folders
    )


def _require(timeline: Timeline, path: str, known: set[str]) -> None:
    if (timeline.trees.git.root / path).exists():
        return
    # A file that a commit renamed has no last version under its old name.
    if path in known and timeline.head and timeline.versions.at(timeline.head, path):
        return
    if not any(one.startswith(f"{path}/") for one in known):
        raise RevlspError(f"There is no file or folder {path} to check. Was it renamed?")


def _successor(path: str, steps: Sequence[Step]) -> str | None:
    try:
        return next(filter(None, (step.origins.successor(path) for step in steps)), None)
    except UnreadableError:
        return None  # Its own review reports that.


def _is_in(path: str, steps: Sequence[Step]) -> bool:
    try:
        return any(any(step.change(path)) for step in steps)
    except UnreadableError:
        return True
