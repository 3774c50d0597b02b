"""Answers `{"task", "fetch": "none" | "usual" | "all"}` with the device and the task's models."""

from dataclasses import asdict, dataclass
from importlib import import_module

from revlsp.inference.models import Json
from revlsp_models.host import BaseModel, Host, Worker
from revlsp_models.hub import locate


def load(host: Host) -> Worker:
    return _Inventory(host)


@dataclass(frozen=True, slots=True)
class _Inventory:
    host: Host

    def answer(self, items: list[Json]) -> list[Json]:
        return [self._survey(item["task"], item["fetch"]) for item in items]

    def _survey(self, task: str, fetch: str) -> Json:
        models: tuple[BaseModel, ...] = import_module(f"revlsp_models.{task}.worker").BASE_MODELS
        for model in models:
            if fetch == "all" or (fetch == "usual" and not model.on_demand):
                self.host.fetch(model)
        if fetch != "none":
            return {}
        listed = [asdict(model) | {"folder": str(locate(model) or "")} for model in models]
        return {"device": str(self.host.placement), "models": listed}
