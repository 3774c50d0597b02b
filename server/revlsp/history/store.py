"""A JSON file that holds what a user would hate to lose."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from revlsp.errors import RevlspError

_LOCK_SECONDS = 10


class StoreError(RevlspError):
    """Stored state cannot be read or written. The file is left as it was."""


@dataclass(frozen=True, slots=True)
class Store:
    path: Path
    version: int

    def read(self) -> dict[str, Any]:
        """Return the content, which is empty before the first write."""
        try:
            stored = json.loads(self.path.read_bytes())
            version, content = stored["version"], dict(stored["content"])
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise StoreError(
                f"Cannot read {self.path} ({error}). Repair it, or move it away to start afresh."
            ) from error
        if version != self.version:
            raise StoreError(f"{self.path} was written by a newer revlsp. Upgrade to read it.")
        return content

    @contextmanager
    def edit(self) -> Iterator[dict[str, Any]]:
        """Change the content in place. Other windows wait, and a crash leaves the old file."""
        from filelock import FileLock  # Slow to import, and most runs only read.

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.with_suffix(".lock"), timeout=_LOCK_SECONDS):
                content = self.read()
                yield content
                self._write(content)
        except OSError as error:
            raise StoreError(
                f"Cannot write {self.path}: {error.strerror or error}. Nothing was changed; "
                "check the disk's free space and the folder's permissions."
            ) from error

    def _write(self, content: dict[str, Any]) -> None:
        partial = self.path.with_suffix(".partial")
        with partial.open("w", encoding="utf-8") as file:
            json.dump({"version": self.version, "content": content}, file, indent=1)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(self.path)
