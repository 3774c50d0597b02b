"""The one thread that loads workers and gives them their chunks."""

import gc
import os
import time
from importlib import import_module
from typing import Literal, NoReturn

from revlsp.errors import RevlspError
from revlsp.inference.folders import log_file
from revlsp.inference.models import Progress, Status
from revlsp_models.host import Host, Worker
from revlsp_models.process import log
from revlsp_models.process.downloads import Downloads, NotDownloadedError
from revlsp_models.process.jobs import Job, JobQueue
from revlsp_models.process.threads import ThreadTuner

_OUT_OF_MEMORY = ("out of memory", "can't allocate memory", "CUBLAS_STATUS_ALLOC_FAILED")


class Runner:
    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._downloads = Downloads(queue)
        self._host = Host(fetch=self._downloads.locate)
        self._threads = ThreadTuner()
        self._workers: dict[str, Worker] = {}
        self._answered: dict[str, int] = {}
        self._state: Literal["idle", "loading", "answering"] = "idle"

    def run(self) -> NoReturn:
        while True:
            self._queue.take_turn(self._step)

    def status(self) -> Status:
        host = self._host
        return Status(
            "downloading" if self._state == "idle" and self._downloads.is_running else self._state,
            os.getpid(),
            str(host.placement) if host.is_placed else None,
            dict(self._answered),
        )

    def _step(self, job: Job) -> None:
        try:
            if job.task in self._workers:
                self._answer(job)
            else:
                self._load(job)
        except Exception as error:
            self._recover(job, error)
        self._state = "idle"

    def _load(self, job: Job) -> None:
        self._state = "loading"
        job.report(Progress("loading", f"Loading the {job.task.replace('_', '-')} model"))
        module = import_module(f"revlsp_models.{job.task}.worker")
        self._workers[job.task] = module.load(self._host)
        self._answered.setdefault(job.task, 0)
        log.write(f"Loaded {job.task}")

    def _answer(self, job: Job) -> None:
        self._state = "answering"
        self._threads.adjust()
        chunk = job.chunk
        started = time.perf_counter()
        answers = self._workers[job.task].answer(chunk)
        if len(answers) != len(chunk):
            raise ValueError(f"{len(answers)} answers to {len(chunk)} items")
        # Counted first, so that a client which has its answers never sees a lower count.
        self._answered[job.task] += len(chunk)
        job.answer(answers, time.perf_counter() - started)

    def _recover(self, job: Job, error: Exception) -> None:
        """Arrange another try with better chances, or else fail as few items as possible."""
        is_loaded = job.task in self._workers
        if isinstance(error, NotDownloadedError) and job.may_download:
            self._downloads.park(job, error.model)
        elif is_loaded and len(job.chunk) > 1:
            job.halve_chunk(for_good=_is_out_of_memory(error))
        elif _is_out_of_memory(error) and self._is_accelerated():
            self._move_to_cpu()
            job.reset_chunk()
        else:
            job.fail(1 if is_loaded else len(job.items), _explain(job.task, error))

    def _is_accelerated(self) -> bool:
        return self._host.is_placed and self._host.device.type != "cpu"

    def _move_to_cpu(self) -> None:
        log.write(f"Out of memory on {self._host.device}: moving to the CPU")
        self._host = Host(fetch=self._downloads.locate, device_name="cpu")
        self._workers.clear()
        gc.collect()


def _is_out_of_memory(error: Exception) -> bool:
    if isinstance(error, RuntimeError):
        return any(sign in str(error) for sign in _OUT_OF_MEMORY)
    return isinstance(error, MemoryError)


def _explain(task: str, error: Exception) -> str:
    if isinstance(error, RevlspError):
        return str(error)
    log.write_failure(f"The {task} model failed", error)
    if _is_out_of_memory(error):
        return f"The {task} model ran out of memory. Close other programs and try again."
    cause = f"{type(error).__name__}: {error}".partition("\n")[0][:200]
    return f"The {task} model failed ({cause}). Run `revlsp doctor`, or see {log_file()}."
