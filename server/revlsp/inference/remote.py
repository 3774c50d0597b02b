"""Questions to the model process, carried through its start, its crashes and its upgrades."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from revlsp.errors import RevlspError
from revlsp.inference.folders import log_file
from revlsp.inference.identity import Installation, process_name
from revlsp.inference.models import TASKS, Cancelled, Json, Progress, Status, Unanswered
from revlsp.inference.wire import Channel, connect, encode

_TRIES_WITHOUT_AN_ANSWER = 3
_CANCEL_CHECK_SECONDS = 0.02
_RETRY_SECONDS = 0.1
_STATUS_SECONDS = 5


class Reply(NamedTuple):
    """The answers to the items from `start` on."""

    start: int
    answers: Sequence[Json | Unanswered]
    build: str = ""


class Lease:
    """A client's last connection, left open: in CI the process lives as long as it has any."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._channel: Channel | None = None

    def hold(self, channel: Channel | None) -> None:
        with self._lock:
            previous, self._channel = self._channel, channel
        if previous:
            previous.close()

    def release(self) -> None:
        self.hold(None)


@dataclass
class Remote:
    lease: Lease
    urgent: bool = False
    cancelled: threading.Event | None = None
    progress: Callable[[Progress], None] | None = None
    download: bool = True
    timeout: float | None = None
    _started: float = field(default_factory=time.monotonic)
    _given_up: dict[str, Unanswered] = field(default_factory=dict)

    def ask(self, task: str, items: list[Json]) -> Iterator[Reply]:
        """Answer every item in order, if only with the reason why it has no answer."""
        done = tries = 0
        while done < len(items) and task not in self._given_up:
            try:
                for reply in self._request(task, items, done):
                    done, tries = done + len(reply.answers), 0
                    yield reply
                    self._report(
                        Progress("answering", TASKS.get(task, "Working"), done, len(items))
                    )
            except RevlspError as error:
                self._given_up[task] = Unanswered(str(error))
            except OSError as error:
                tries += 1
                if tries == _TRIES_WITHOUT_AN_ANSWER:
                    self._given_up[task] = Unanswered(_explain(error))
                # A dying process accepts connections for a moment longer.
                time.sleep(_RETRY_SECONDS)
        if done < len(items):
            yield Reply(done, [self._given_up[task]] * (len(items) - done))

    def _request(self, task: str, items: list[Json], done: int) -> Iterator[Reply]:
        self._check_still_wanted()
        build = Installation.scan().build(task)
        request = {"kind": "ask", "task": task, "build": build, "items": items[done:]}
        channel = _reach()
        try:
            channel.send(encode(request | {"urgent": self.urgent, "download": self.download}))
            while done < len(items):
                self._check_still_wanted()
                answers = self._next_answers(channel)
                yield Reply(done, answers, build)
                done += len(answers)
        except BaseException:
            channel.close()
            raise
        self.lease.hold(channel)

    def _next_answers(self, channel: Channel) -> Sequence[Json | Unanswered]:
        while True:
            match channel.receive(_CANCEL_CHECK_SECONDS):
                case {"answers": list(answers)}:
                    return answers
                case {"failed": int(count), "reason": str(reason)}:
                    return [Unanswered(reason)] * count
                case {"progress": dict(progress)}:
                    self._report(Progress(**progress))
                case {"download_failed": True}:
                    self.download = False
            self._check_still_wanted()

    def _check_still_wanted(self) -> None:
        if self.cancelled and self.cancelled.is_set():
            raise Cancelled
        if self.timeout is not None and time.monotonic() - self._started > self.timeout:
            raise RevlspError(f"The model gave no answer in {self.timeout:g} seconds.")

    def _report(self, progress: Progress) -> None:
        if self.progress:
            self.progress(progress)


def ask_status() -> Status:
    with suppress(OSError, RevlspError):
        if channel := connect(process_name()):
            with closing(channel):
                channel.send(encode({"kind": "status"}))
                reply = channel.receive(_STATUS_SECONDS)
            # Only the import of a large library keeps the process from replying for so long.
            return Status(**reply) if reply else Status("loading")
    return Status("stopped")


def _reach() -> Channel:
    name = process_name()
    if channel := connect(name):
        return channel
    # Locks and subprocesses take 30 ms to import, which most commands need not spend.
    from revlsp.inference.launch import launch

    return launch(name)


def _explain(error: OSError) -> str:
    if isinstance(error, ConnectionError):
        return (
            "The model process keeps dying, perhaps for lack of memory. "
            f"Free some and try again, or see {log_file()}."
        )
    return f"Cannot start the model process: {error}. Run `revlsp doctor`."
