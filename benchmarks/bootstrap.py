"""95% intervals by resampling."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")

_RESAMPLES = 1000


def with_interval(items: Sequence[T], measure: Callable[[Sequence[T]], float], form: str) -> str:
    """Give the measure of `items` and its interval, each in the number format `form`."""
    chance = random.Random(0)
    values = sorted(measure(chance.choices(items, k=len(items))) for _ in range(_RESAMPLES))
    low, high = values[_RESAMPLES // 40], values[-_RESAMPLES // 40]
    return f"{measure(items):{form}} ({low:{form}} to {high:{form}})"
