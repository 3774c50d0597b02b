"""Models that follow a script, in this process or behind the real model process."""

import json
import os
import signal
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

from revlsp.inference.client import ModelClient
from revlsp.inference.models import Unanswered


class ScriptedModels:
    """`ScriptedModels(entailment=lambda item: {...})`. A task without a script is unanswered."""

    def __init__(self, **scripts):
        self._scripts = scripts
        self.calls = []

    def ask(self, task, items):
        # Through JSON, so that an item which could not cross the wire fails here too.
        items = json.loads(json.dumps(list(items)))
        self.calls.append((task, items))
        script = self._scripts.get(task, lambda item: Unanswered(f"No script for {task}."))
        return [script(item) for item in items]

    def asked(self, task):
        return [item for name, items in self.calls if name == task for item in items]


_SITE = """
import importlib.util, json, os, sys
from pathlib import Path

FOLDER = Path(__file__).parent


class ScriptedWorkers:
    def find_spec(self, name, path, target=None):
        parts = name.split(".")
        if parts[0] != "revlsp_models" or len(parts) < 2:
            return None
        script = FOLDER / f"{parts[1]}.script.py"
        if not script.exists():
            return None
        if parts[2:] == ["worker"]:
            return importlib.util.spec_from_file_location(name, script)
        if not parts[2:] and not Path(path[0], parts[1]).exists():
            return importlib.machinery.ModuleSpec(name, None, is_package=True)


if "revlsp_models" in sys.orig_argv:
    sys.meta_path.insert(0, ScriptedWorkers())
    with open(FOLDER / "started.log", "a") as log:
        print(os.getpid(), file=log)
"""

_WORKER = """
import json, os, time
from pathlib import Path

FOLDER = Path(__file__).parent
BASE_MODELS = ()


def wait_for(name):
    while not (FOLDER / name).exists():
        time.sleep(0.01)


def on_load():
    pass


def on_chunk(items):
    pass


class Worker:
    def answer(self, items):
        with open(Path(__file__).with_suffix(".log"), "a") as log:
            print(json.dumps(items), file=log)
        on_chunk(items)
        return [answer(item) for item in items]


def load(given):
    global host
    host = given
    on_load()
    return Worker()
"""


class ScriptedProcess:
    """The real model process with scripted workers, and a cache of its own.

        with ScriptedProcess(tmp_path, monkeypatch) as process:
            process.script("entailment", "def answer(item): wait_for('go'); return {...}")
            ...  # Any client in this environment, a `revlsp` subprocess included.
            process.release("go")

    A script defines `answer(item)`, and may define `on_load()`, `on_chunk(items)` and
    `BASE_MODELS`. It can use `os`, `time`, `host`, `FOLDER` and `wait_for(name)`. A task without a
    script keeps its real worker. The scripts get in through a `sitecustomize` on PYTHONPATH.
    """

    def __init__(self, folder, monkeypatch):
        self.folder = Path(folder) / "scripted"
        self.folder.mkdir(parents=True)
        (self.folder / "sitecustomize.py").write_text(_SITE)
        self.cache = self.folder / "cache" / "revlsp"
        monkeypatch.setenv("XDG_CACHE_HOME", str(self.cache.parent))
        monkeypatch.setenv("PYTHONPATH", str(self.folder), prepend=os.pathsep)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def script(self, task, source):
        (self.folder / f"{task}.script.py").write_text(_WORKER + dedent(source), encoding="utf-8")

    def release(self, name):
        (self.folder / name).touch()

    def chunks(self, task):
        """What the task's worker was given, call by call."""
        return [json.loads(line) for line in self._lines(f"{task}.script.log")]

    def asked(self, task):
        return [item for chunk in self.chunks(task) for item in chunk]

    def started(self):
        """The id of each model process that was started."""
        return [int(line) for line in self._lines("started.log")]

    def kill(self):
        if pid := ModelClient().status().pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGTERM)

    def _lines(self, name):
        file = self.folder / name
        return file.read_text().split("\n")[:-1] if file.exists() else []
