"""Starting the model process, once however many clients ask."""

import os
import subprocess
import sys
import threading
import time
from pathlib import Path

from filelock import FileLock

from revlsp.errors import RevlspError
from revlsp.inference.folders import runtime_folder
from revlsp.inference.identity import PATH_VARIABLES, WIRE_VERSION
from revlsp.inference.wire import Channel, connect

# The process listens before it imports anything heavy, so it is usually there in 0.1 s.
_START_SECONDS = 30


def launch(name: str) -> Channel:
    """Raises OSError where another try may succeed, and RevlspError where it would not."""
    folder = runtime_folder()
    with FileLock(folder / "start.lock", timeout=2 * _START_SECONDS):
        return connect(name) or _await_listening(_spawn(name, folder), name)


def _spawn(name: str, neutral_folder: Path) -> subprocess.Popen[bytes]:
    paths = {
        variable: str(Path(value).expanduser().absolute())
        for variable in PATH_VARIABLES
        if (value := os.environ.get(variable))
    }
    # With -P and a folder of our own, a cloned repository's torch.py is never imported.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "revlsp_models", WIRE_VERSION, name],
        cwd=neutral_folder,
        env=os.environ | paths,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    # A language server outlives many model processes, and must not collect zombies.
    threading.Thread(target=process.wait, name="model-process-reaper", daemon=True).start()
    return process


def _await_listening(process: subprocess.Popen[bytes], name: str) -> Channel:
    assert process.stderr
    deadline = time.monotonic() + _START_SECONDS
    with process.stderr as errors:
        while process.returncode is None:
            if channel := connect(name):
                return channel
            if time.monotonic() > deadline:
                process.kill()
                raise RevlspError(
                    f"The model process did not start in {_START_SECONDS} seconds. "
                    "Try again when the machine is less busy."
                )
            time.sleep(0.01)
        complaint = errors.read().decode(errors="replace").strip()
    if not complaint:
        raise ConnectionAbortedError("it ended as soon as it started")
    raise RevlspError(f"The model process cannot start: {complaint.splitlines()[-1]}")
