"""Runs `revlsp classify` as a user would, apart from the user's own cache."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from unittest import mock

import psutil
from huggingface_hub import constants

from revlsp.inference.client import ModelClient
from revlsp_models.datasets import Row


def classify(rows: Sequence[Row]) -> list[Row]:
    finished = subprocess.run(
        [sys.executable, "-m", "revlsp", "classify", "-"],
        input="\n".join(map(json.dumps, rows)).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [json.loads(line) for line in finished.stdout.splitlines()]


@contextmanager
def empty_cache(**variables: str) -> Iterator[None]:
    """Give the commands inside a cache and a model process of their own."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        own = {"XDG_CACHE_HOME": folder, "HF_HOME": constants.HF_HOME, "CI": ""}
        with mock.patch.dict(os.environ, own | variables):
            try:
                yield
            finally:
                with suppress(psutil.NoSuchProcess):
                    if pid := ModelClient().status().pid:
                        psutil.Process(pid).terminate()


def edited(rows: Sequence[Row]) -> list[Row]:
    """The single edited sentences whose label says whether the meaning changed."""
    return [
        row for row in rows if row["extra"]["op"] == "modify" and row["meaning_changed"] is not None
    ]
