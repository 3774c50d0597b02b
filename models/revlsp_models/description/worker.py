"""The task `description`: `{"prompt"}` is answered with `{"lines"}`, which the client checks."""

from revlsp.inference.models import Json
from revlsp_models.base_models import T5_SMALL
from revlsp_models.description.generator import ADAPTER_FILE, Generator
from revlsp_models.host import Host

BASE_MODELS = (T5_SMALL,)


class DescriptionWorker:
    def __init__(self, generator: Generator) -> None:
        self._generator = generator

    def answer(self, items: list[Json]) -> list[Json]:
        prompts = [item["prompt"] for item in items]
        return [{"lines": lines} for lines in self._generator.lines(prompts)]


def load(host: Host) -> DescriptionWorker:
    generator = Generator(host)
    generator.merge(host.weights("description") / ADAPTER_FILE)
    return DescriptionWorker(generator)
