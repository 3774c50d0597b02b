"""The training loop. It runs on accelerate, so `torchrun` can spread it over machines."""

import random
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import torch
from accelerate import Accelerator

Item = TypeVar("Item")

_WARM_UP = 0.05
_SORTED_TOGETHER = 1000


@dataclass(frozen=True, slots=True)
class Course(Generic[Item]):
    """What one model is to learn, and for how long: until either limit is reached."""

    draw: Callable[[random.Random], list[Item]]
    """Gives one epoch's items, which may differ each time."""
    seconds: float
    epochs: float = float("inf")
    rate: float = 2e-3
    batch_pieces: int = 512


def fit(
    model: Any,
    course: Course[Item],
    accelerator: Accelerator,
    progress: Callable[[float, float], None] = lambda share, loss: None,
    seed: int = 0,
) -> int:
    """Train `model`, which has an item's `size`, makes a `batch` of items and turns it into a loss.

    The learning rate follows the clock, so a run ends converged however fast the machine is.
    Returns how many items this process saw.
    """
    # T5's sharp attention yields denormal numbers, on which a CPU crawls.
    torch.set_flush_denormal(True)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98), fused=True)
    wrapped = accelerator.prepare_model(model)
    started, seen = time.monotonic(), 0
    for items, epochs in _batches(course, model.size, accelerator, seed):
        share = max((time.monotonic() - started) / course.seconds, epochs / course.epochs)
        # Every process must take the same steps, at the same rate.
        share = accelerator.reduce(torch.tensor(share, device=accelerator.device), "mean").item()
        if share >= 1:
            break
        optimizer.param_groups[0]["lr"] = course.rate * min(share / _WARM_UP + 0.01, 1 - share)
        loss = wrapped(model.batch(items))
        accelerator.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        seen += len(items)
        progress(share, loss.item())
    return seen


def batched_by_size(
    items: Sequence[Item], size: Callable[[Item], int], limit: int
) -> Iterator[list[Item]]:
    """Group items of like size, so that little work goes into padding."""
    batch: list[Item] = []
    for item in sorted(items, key=size):
        if batch and rounded(size(item)) * (len(batch) + 1) > limit:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch


def rounded(length: int) -> int:
    """A CPU compiles its matrix products anew for each shape, so batches come in few shapes."""
    return length + -length % 4


def _batches(
    course: Course[Item], size: Callable[[Item], int], accelerator: Accelerator, seed: int
) -> Iterator[tuple[list[Item], float]]:
    """Yield this process's batches without end, each with the number of epochs before it."""
    chance, epochs = random.Random(seed), 0.0
    while items := course.draw(chance):
        chance.shuffle(items)
        items = items[accelerator.process_index :: accelerator.num_processes] or items
        for start in range(0, len(items), _SORTED_TOGETHER):
            chunk = items[start : start + _SORTED_TOGETHER]
            batches = list(batched_by_size(chunk, size, course.batch_pieces))
            for batch in random.Random(start + epochs).sample(batches, len(batches)):
                yield batch, epochs
                epochs += len(batch) / len(items)
