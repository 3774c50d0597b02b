"""Serves two-way entailment.

An item is `{"old": text, "new": text, "language": code}`. Its answer is `{"forward": p,
"backward": p}`: the probabilities of entailment, neutrality and contradiction, from old to new and
from new to old.
"""

from pathlib import Path

from revlsp.inference.models import Json
from revlsp_models.base_models import ENGLISH, MULTILINGUAL
from revlsp_models.entailment.reader import Reader
from revlsp_models.host import BaseModel, Host

BASE_MODELS = (ENGLISH, MULTILINGUAL)


class EntailmentWorker:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._readers: dict[BaseModel, Reader] = {}

    def answer(self, items: list[Json]) -> list[Json]:
        models = [ENGLISH if item["language"] == "en" else MULTILINGUAL for item in items]
        answers: dict[int, list[list[float]]] = {}
        for model in dict.fromkeys(models):
            indices = [index for index, needed in enumerate(models) if needed == model]
            pairs = [(items[index]["old"], items[index]["new"]) for index in indices]
            answers |= dict(zip(indices, self._reader(model).read(pairs).tolist(), strict=True))
        return [
            {"forward": forward, "backward": backward}
            for _, (forward, backward) in sorted(answers.items())
        ]

    def _reader(self, model: BaseModel) -> Reader:
        if model not in self._readers:
            self._readers[model] = load_reader(self._host, model)
        return self._readers[model]


def load(host: Host) -> EntailmentWorker:
    return EntailmentWorker(host)


def load_reader(host: Host, model: BaseModel) -> Reader:
    reader = Reader(host.fetch(model), adapter_file(host) if model == ENGLISH else None)
    reader.network.place(host.device, host.dtype)
    return reader


def adapter_file(host: Host) -> Path:
    return host.weights("entailment") / "adapter.safetensors"
