"""The user's own folders: one for the cache and the log, one for the socket."""

import os
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from revlsp.errors import RevlspError

# A socket's whole path must fit in 104 bytes on macOS.
_LONGEST_RUNTIME_PARENT = 60


def cache_folder() -> Path:
    return platformdirs.user_cache_path("revlsp", appauthor=False)


def log_file() -> Path:
    return cache_folder() / "model-process.log"


def runtime_folder() -> Path:
    """Apart from the cache, whose path may be long and whose disk may be full or read-only."""
    if sys.platform == "win32":
        return make_private(Path(tempfile.gettempdir(), "revlsp"))
    for parent in (os.environ.get("XDG_RUNTIME_DIR", ""), os.environ.get("TMPDIR", ""), "/tmp"):
        if Path(parent).is_absolute() and len(os.fsencode(parent)) <= _LONGEST_RUNTIME_PARENT:
            with suppress(OSError):
                return make_private(Path(parent, f"revlsp-{os.getuid()}"))
    raise RevlspError(
        "Cannot make a private folder in /tmp for the model process's socket. "
        "Set XDG_RUNTIME_DIR to a folder of your own with a short path."
    )


def make_private(folder: Path) -> Path:
    """Create `folder` or close it to others. Raises OSError if it is someone else's."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform != "win32":
        status = folder.stat()
        if {status.st_uid, folder.lstat().st_uid} != {os.getuid()}:
            raise PermissionError(f"{folder} belongs to another user")
        if status.st_mode & (stat.S_IRWXG | stat.S_IRWXO):
            folder.chmod(status.st_mode & stat.S_IRWXU)
    return folder
