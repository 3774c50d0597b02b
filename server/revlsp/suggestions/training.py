"""Running personal training, which needs torch and so has a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from revlsp.errors import RevlspError

DEFAULT_MINUTES = 10.0
BASES = ("t5-small", "t5-base")


class Training:
    """Starts at once. The process writes a JSON object a line, and ends when its input closes."""

    def __init__(self, root: Path, minutes: float, base: str = BASES[0]) -> None:
        if not 0 < minutes < float("inf"):
            raise RevlspError(f"Training needs a positive number of minutes, not {minutes}.")
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        # With -P, a cloned repository's torch.py is never imported.
        module = [sys.executable, "-P", "-m", "revlsp_models.next_edit.personal"]
        self._process = subprocess.Popen(
            [*module, os.fspath(root), str(minutes), base],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def follow(self, progress: Callable[[str, float], None]) -> str:
        """Report each stage and the share of the work that is done, and return the outcome."""
        assert self._process.stdout
        with self._process, self._log:
            try:
                for event in map(json.loads, self._process.stdout):
                    if "error" in event:
                        raise RevlspError(event["error"])
                    if "outcome" in event:
                        self._process.wait()
                        return str(event["outcome"])
                    progress(event["stage"], event["done"])
            finally:
                self.stop()
            self._log.seek(0)
            cause = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
        raise RevlspError(f"Training stopped early, and your model is as it was. {cause}".strip())

    def stop(self) -> None:
        self._process.terminate()
