"""Downloads run beside the models, so that a new language holds up no English sentence."""

import threading
from pathlib import Path

from revlsp.errors import RevlspError
from revlsp.inference.models import Progress
from revlsp_models import hub
from revlsp_models.hub import BaseModel
from revlsp_models.process import log
from revlsp_models.process.jobs import Job, JobQueue


class NotDownloadedError(RevlspError):
    def __init__(self, model: BaseModel, reason: str) -> None:
        super().__init__(reason)
        self.model = model


class Downloads:
    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._lock = threading.Lock()
        self._waiting: dict[BaseModel, list[Job]] = {}
        self._failures: dict[BaseModel, str] = {}

    @property
    def is_running(self) -> bool:
        return bool(self._waiting)

    def locate(self, model: BaseModel) -> Path:
        if folder := hub.locate(model):
            return folder
        absent = f"The model {model.name} is not downloaded yet. Run `revlsp doctor --fetch`."
        raise NotDownloadedError(model, self._failures.get(model, absent))

    def park(self, job: Job, model: BaseModel) -> None:
        """Set `job` aside until `model` has come or failed. The download outlasts the job."""
        job.is_parked = True
        job.report(_progress(model, 0, 0))
        with self._lock:
            if model not in self._waiting:
                threading.Thread(target=self._download, args=(model,), daemon=True).start()
            self._waiting.setdefault(model, []).append(job)

    def _download(self, model: BaseModel) -> None:
        log.write(f"Downloading {model.name}")
        self._failures.pop(model, None)
        try:
            hub.download(model, lambda done, total: self._report(model, done, total))
        except RevlspError as error:
            log.write(str(error))
            self._failures[model] = str(error)
        with self._lock:
            for job in self._waiting.pop(model):
                if model in self._failures:
                    job.stop_downloading()
                self._queue.resume(job)

    def _report(self, model: BaseModel, done: int, total: int) -> None:
        with self._lock:
            for job in self._waiting.get(model, ()):
                if job in self._queue:
                    job.report(_progress(model, done, total))


def _progress(model: BaseModel, done: int, total: int) -> Progress:
    return Progress("downloading", f"Downloading {model.name}", done, total)
