"""What the model process and the worker of a task ask of each other.

The task `T` is served by the module `revlsp_models.T.worker`, which defines:

    BASE_MODELS: tuple[BaseModel, ...]
    def load(host: Host) -> Worker
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from revlsp.inference.models import Json
from revlsp_models import hub
from revlsp_models.hub import BaseModel

if TYPE_CHECKING:
    import torch

    from revlsp_models.devices import Placement

__all__ = ["BaseModel", "Host", "Worker"]


class Worker(Protocol):
    def answer(self, items: list[Json]) -> list[Json]:
        """Answer items of similar length, in order. After an exception it is given fewer."""
        ...


@dataclass
class Host:
    """Where a model runs and where its files are. Training and benchmarks use a plain `Host()`."""

    fetch: Callable[[BaseModel], Path] = hub.fetch
    """Gives a base model's folder. Let its exceptions pass: the call repeats after a download."""
    device_name: str | None = None
    """Takes the place of both REVLSP_DEVICE and the automatic choice."""

    @property
    def device(self) -> "torch.device":
        return self.placement.device

    @property
    def dtype(self) -> "torch.dtype":
        return self.placement.dtype

    @cached_property
    def placement(self) -> "Placement":
        # Importing torch takes seconds, which a worker without it should not pay.
        from revlsp_models.devices import choose_placement

        return choose_placement(self.device_name)

    @property
    def is_placed(self) -> bool:
        return "placement" in vars(self)

    def weights(self, name: str) -> Path:
        """The folder of weights that ship with the package."""
        return Path(__file__).parent / "weights" / name
