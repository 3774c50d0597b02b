"""JSON messages over a Unix socket or a named pipe that only its owner can use.

A connection carries one request, and closing it withdraws that request.

    {"kind": "ask", "task", "build", "items", "urgent", "download"}
        <- {"progress": {...}}, any number of times
        <- {"answers": [...]} or {"failed": count, "reason"}, for the next items in order
        <- {"download_failed": true}, before the failures that follow from it
    {"kind": "status"}
        <- the fields of `Status`
"""

import json
import os
import sys
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener
from pathlib import Path
from typing import Any

from revlsp.inference.folders import runtime_folder
from revlsp.inference.models import Json


class Channel:
    """Raises OSError once the other end has gone. It sends bytes alone, never a pickle."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    def send(self, encoded: bytes) -> None:
        self._connection.send_bytes(encoded)

    def receive(self, timeout: float | None = None) -> Json | None:
        try:
            if not self._connection.poll(timeout):
                return None
            message: Json = json.loads(self._connection.recv_bytes())
        except (EOFError, ValueError) as error:
            raise ConnectionResetError("The other end has gone or is not revlsp.") from error
        return message

    def close(self) -> None:
        self._connection.close()


def encode(message: Json) -> bytes:
    # An overflow in half precision must fail, and not be stored as an answer.
    return json.dumps(message, allow_nan=False).encode()


def connect(name: str) -> Channel | None:
    """Reach the process called `name`, if it is listening."""
    try:
        key = _key_file(name).read_bytes() if sys.platform == "win32" else None
        return Channel(Client(address(name), authkey=key))
    except (OSError, EOFError, AuthenticationError):
        return None


def listen(name: str) -> Listener:
    """Take the place of a process that has gone."""
    key = None
    if sys.platform == "win32":
        # Pipes share one namespace among all users, so each end proves that it can read this file.
        key = os.urandom(32)
        _key_file(name).write_bytes(key)
    else:
        Path(address(name)).unlink(missing_ok=True)
    return Listener(address(name), backlog=64, authkey=key)


def address(name: str) -> str:
    if sys.platform == "win32":
        return rf"\\.\pipe\revlsp-{name}"
    return os.fspath(runtime_folder() / name)


def _key_file(name: str) -> Path:
    return runtime_folder() / f"{name}.key"
