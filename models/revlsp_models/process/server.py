"""The process's connections and its lifetime."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from multiprocessing import AuthenticationError
from multiprocessing.connection import Listener
from queue import Empty
from typing import NoReturn

from revlsp.errors import RevlspError
from revlsp.history.ci import in_ci
from revlsp.inference.identity import Installation
from revlsp.inference.models import Json
from revlsp.inference.wire import Channel, connect, encode, listen
from revlsp_models.process import log
from revlsp_models.process.jobs import Job, JobQueue
from revlsp_models.process.runner import Runner

_IDLE_SECONDS = 600
_FIRST_REQUEST_SECONDS = 10
_WATCH_SECONDS = 0.25
_HANG_UP_CHECK_SECONDS = 0.02


def serve(name: str) -> None:
    """Return at once if another process has the name, and otherwise never."""
    if connect(name):
        return
    lifetime = _Lifetime(_idle_seconds(), ends_with_clients=in_ci())
    server = _Server(listen(name), lifetime)
    log.capture_output()
    log.write("Started")
    server.run()


class _Lifetime:
    def __init__(self, idle_seconds: float, ends_with_clients: bool) -> None:
        self._idle_seconds = idle_seconds
        self._ends_with_clients = ends_with_clients
        self._lock = threading.Lock()
        self._clients = self._requests = 0
        self._has_served = False
        self._deadline = time.monotonic() + max(idle_seconds, _FIRST_REQUEST_SECONDS)

    @contextmanager
    def client(self) -> Iterator[None]:
        with self._lock:
            self._clients += 1
        try:
            yield
        finally:
            with self._lock:
                self._clients -= 1

    @contextmanager
    def request(self) -> Iterator[None]:
        with self._lock:
            self._requests += 1
            self._has_served = True
        try:
            yield
        finally:
            with self._lock:
                self._requests -= 1
                self._deadline = time.monotonic() + self._idle_seconds

    def reason_to_end(self) -> str | None:
        with self._lock:
            if self._ends_with_clients and self._has_served and not self._clients:
                return "its clients have gone"
            if not self._requests and time.monotonic() > self._deadline:
                return "idle"
        return None


class _Server:
    def __init__(self, listener: Listener, lifetime: _Lifetime) -> None:
        self._listener = listener
        self._lifetime = lifetime
        self._installation = Installation.scan()
        self._queue = JobQueue()
        self._runner = Runner(self._queue)

    def run(self) -> NoReturn:
        _start_thread(self._accept)
        _start_thread(self._watch)
        self._runner.run()

    def _accept(self) -> None:
        while True:
            try:
                _start_thread(self._converse, Channel(self._listener.accept()))
            except (OSError, EOFError, AuthenticationError):
                time.sleep(_WATCH_SECONDS)

    def _watch(self) -> None:
        while not (reason := self._lifetime.reason_to_end()):
            log.trim()
            time.sleep(_WATCH_SECONDS)
        self._end(reason)

    def _converse(self, channel: Channel) -> None:
        with self._lifetime.client(), closing(channel), suppress(OSError):
            request = channel.receive() or {}
            match request:
                case {"kind": "status"}:
                    channel.send(encode(asdict(self._runner.status())))
                case {"kind": "ask", "items": [_, *_]}:
                    with self._lifetime.request():
                        self._serve(request, channel)
                    # The client keeps its last connection open for as long as it lives.
                    channel.receive()

    def _serve(self, request: Json, channel: Channel) -> None:
        if request["build"] != self._installation.build(request["task"]):
            # Every client takes this for a crash, and starts the version now on disk.
            self._end("revlsp was updated")
        job = Job(request["task"], request["items"], request["urgent"], request["download"])
        self._queue.add(job)
        try:
            _forward(job, channel)
        finally:
            self._queue.remove(job)

    def _end(self, reason: str) -> NoReturn:
        log.trim()
        log.write(f"Ended: {reason}")
        with suppress(OSError):
            self._listener.close()
        # A model in mid-batch cannot be stopped any other way, and there is nothing to save.
        os._exit(0)


def _forward(job: Job, channel: Channel) -> None:
    """Send the job's messages to their end. Raises OSError once the client has gone."""
    while True:
        try:
            message = job.outbox.get(timeout=_HANG_UP_CHECK_SECONDS)
        except Empty:
            channel.receive(timeout=0)
            continue
        if message is None:
            return
        channel.send(message)


def _idle_seconds() -> float:
    value = os.environ.get("REVLSP_IDLE_SECONDS") or _IDLE_SECONDS
    try:
        return float(value)
    except ValueError:
        raise RevlspError(f"REVLSP_IDLE_SECONDS is {value!r}. Set it to a number.") from None


def _start_thread(target: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=target, args=arguments, daemon=True).start()
