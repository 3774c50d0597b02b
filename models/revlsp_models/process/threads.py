"""How many threads torch gets.

Its threads wait for each other at every operation, so one that has to share a core makes the whole
slower than a single thread. It therefore takes only the cores that other programs leave free.
"""

import os
import sys
import time
from typing import NamedTuple

import psutil

# These models are too small to keep more threads busy.
_MOST_THREADS = 8
_SAMPLE_SECONDS = 0.5


class _Sample(NamedTuple):
    time: float
    free: float
    """Core-seconds so far that were idle, or ours."""


class ThreadTuner:
    def __init__(self) -> None:
        self._last = _sample()

    def adjust(self) -> None:
        torch = sys.modules.get("torch")
        if not torch or os.environ.get("OMP_NUM_THREADS"):
            return
        if time.monotonic() - self._last.time < _SAMPLE_SECONDS:
            return
        before, self._last = self._last, _sample()
        free_cores = (self._last.free - before.free) / (self._last.time - before.time)
        threads = thread_count(free_cores, psutil.cpu_count(logical=False) or 1)
        if threads != torch.get_num_threads():
            torch.set_num_threads(threads)


def thread_count(free_cores: float, physical_cores: int) -> int:
    """A core counts if three quarters of it are free."""
    return max(1, min(int(free_cores + 0.25), physical_cores, _MOST_THREADS))


def _sample() -> _Sample:
    cores = psutil.cpu_times(percpu=True)
    allowed = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(len(cores))
    # Counted from the busy side, so that a sandbox which reports only zeros looks free.
    busy = sum(core.user + core.system for number, core in enumerate(cores) if number in allowed)
    now = time.monotonic()
    return _Sample(now, len(allowed) * now - busy + time.process_time())
