"""Showing on standard error what a command is waiting for."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from revlsp.inference.models import Progress

_CLEAR_LINE = "\r\x1b[K"


@contextmanager
def terminal_progress() -> Iterator[Callable[[Progress], None]]:
    """A terminal gets one line that is redrawn and then erased; a log gets a line a download."""
    if not sys.stderr.isatty():
        yield _download_announcer()
        return
    try:
        yield lambda progress: _write(f"{_CLEAR_LINE}{_describe(progress)}")
    finally:
        _write(_CLEAR_LINE)


def _download_announcer() -> Callable[[Progress], None]:
    announced: set[str] = set()

    def announce(progress: Progress) -> None:
        if progress.stage == "downloading" and progress.title not in announced:
            announced.add(progress.title)
            _write(f"{progress.title}\n")

    return announce


def _describe(progress: Progress) -> str:
    if not progress.total:
        return f"{progress.title}..."
    if progress.stage == "downloading":
        return f"{progress.title}: {progress.done / 1e6:.0f} of {progress.total / 1e6:.0f} MB"
    return f"{progress.title}: {progress.done} of {progress.total}"


def _write(text: str) -> None:
    print(text, end="", file=sys.stderr, flush=True)
