"""Which files a review reads."""

from collections.abc import Callable, Sequence

from revlsp.errors import RevlspError, UnreadableError
from revlsp.history.steps import Step
from revlsp.history.timeline import Timeline


def select(
    timeline: Timeline,
    steps: Sequence[Step],
    paths: Sequence[str],
    earlier: Callable[[], str | None] = lambda: None,
    changed_only: bool = False,
) -> list[str]:
    """Expand folders. `earlier` gives a commit whose files count too, if deleted since."""
    covers = timeline.documents.covers
    committed = timeline.trees.files(timeline.head)
    root = timeline.trees.git.root
    named = [path for path in paths if path in committed or _is_added(path, steps)]
    chosen = {path for path in named if covers(path) or timeline.documents.is_plain(path)}
    if others := [path for path in paths or [""] if path not in named]:
        known = {path for step in steps for path in step.changes}.union(committed)
        known.update(timeline.trees.files(earlier()))
        for path in others:
            if path and not (root / path).exists() and not any(is_within(k, [path]) for k in known):
                raise RevlspError(f"There is no file or folder {path} to check.")
        if changed_only:
            known = set(steps[0].changes)
        chosen |= {path for path in known if is_within(path, others) and covers(path)}
    return sorted(path for path in chosen if not _is_gone(path, steps))


def is_within(path: str, folders: Sequence[str]) -> bool:
    return not folders or any(
        not folder or path == folder or path.startswith(f"{folder}/") for folder in folders
    )


def _is_gone(path: str, steps: Sequence[Step]) -> bool:
    """Whether it lives on under another name, where its review is."""
    try:
        return any(step.origins.renamed_away(path) for step in steps)
    except UnreadableError:
        return False  # Its own review reports that.


def _is_added(path: str, steps: Sequence[Step]) -> bool:
    try:
        return any(step.change(path).new for step in steps)
    except UnreadableError:
        return True
