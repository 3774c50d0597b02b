"""Which process may answer, and which stored answers still hold."""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from typing import Self

from revlsp.errors import RevlspError
from revlsp.inference.folders import cache_folder

WIRE_VERSION = "1"

PATH_VARIABLES = ("REVLSP_MODELS", "HF_HOME", "HF_HUB_CACHE")
_ANSWER_VARIABLES = ("REVLSP_MODELS", "REVLSP_DEVICE", "REVLSP_PRECISION")
_PROCESS_VARIABLES = (
    *_ANSWER_VARIABLES,
    *PATH_VARIABLES,
    "HF_ENDPOINT",
    "HF_HUB_OFFLINE",
    "CUDA_VISIBLE_DEVICES",
    "OMP_NUM_THREADS",
    "REVLSP_IDLE_SECONDS",
    "CI",
)


@dataclass(frozen=True, slots=True)
class Installation:
    """The size and time of each model file: far quicker to read than 25 MB of contents."""

    stamps: tuple[tuple[str, str], ...]
    """The folder of `revlsp_models` that a file lies under, "" for none, and the file's stamp."""

    @classmethod
    def scan(cls, folder: str | None = None) -> Self:
        return cls(tuple(sorted(_stamps(folder or _package_folder(), ""))))

    def build(self, task: str) -> str:
        """Changes with the task's worker, the code that all workers share, and the weights."""
        tops = ("", "process", "weights", task)
        return _digest(task, [stamp for top, stamp in self.stamps if top in tops])


def answer_scope(build: str) -> str:
    """All that an answer depends on besides its item."""
    return _digest(build, _values(_ANSWER_VARIABLES))


def process_name() -> str:
    """Clients share a process only if each would have started the same one."""
    installed = (WIRE_VERSION, sys.prefix, _package_folder())
    return _digest(installed, str(cache_folder()), _values(_PROCESS_VARIABLES))


@cache
def _package_folder() -> str:
    spec = find_spec("revlsp_models")
    if not spec or not spec.submodule_search_locations:
        raise RevlspError("The package revlsp_models is missing. Install revlsp again.")
    return os.path.realpath(spec.submodule_search_locations[0])


def _stamps(folder: str, top: str) -> Iterator[tuple[str, str]]:
    try:
        for entry in list(os.scandir(folder)):
            if entry.is_file():
                status = entry.stat()
                yield top, f"{entry.path} {status.st_size} {status.st_mtime_ns}"
            elif entry.name != "__pycache__":
                yield from _stamps(entry.path, top or entry.name)
    except OSError:
        # An upgrade is moving files about. The next scan will differ from this one.
        return


def _values(variables: tuple[str, ...]) -> list[str]:
    return [os.environ.get(name, "") for name in variables]


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
