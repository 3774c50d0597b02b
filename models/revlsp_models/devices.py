"""The choice of device and precision."""

import os
from collections.abc import Callable
from typing import NamedTuple

import torch

from revlsp.errors import RevlspError

_PRECISIONS = {"float32": torch.float32, "bfloat16": torch.bfloat16, "float16": torch.float16}


class Placement(NamedTuple):
    device: torch.device
    dtype: torch.dtype

    def __str__(self) -> str:
        return f"{self.device}, {str(self.dtype).removeprefix('torch.')}"


def choose_placement(device_name: str | None = None) -> Placement:
    """Take CUDA, then MPS, then the CPU, in the fastest precision that the hardware has."""
    device = _device(device_name or os.environ.get("REVLSP_DEVICE"))
    precision = os.environ.get("REVLSP_PRECISION")
    if not precision:
        return Placement(device, _native_dtype(device))
    if precision not in _PRECISIONS:
        raise RevlspError(f"REVLSP_PRECISION is {precision!r}. Use {', '.join(_PRECISIONS)}.")
    return Placement(device, _PRECISIONS[precision])


def _device(name: str | None) -> torch.device:
    present: dict[str, Callable[[], bool]] = {
        "cuda": torch.cuda.is_available,
        "mps": torch.backends.mps.is_available,
        "cpu": lambda: True,
    }
    if not name:
        return torch.device(next(kind for kind, is_present in present.items() if is_present()))
    if name not in present:
        raise RevlspError(f"REVLSP_DEVICE is {name!r}. Use {', '.join(present)}.")
    if not present[name]():
        raise RevlspError(
            f"REVLSP_DEVICE is {name!r}, but torch {torch.__version__} finds no such device. "
            "Unset it, or install a build of torch for that device."
        )
    return torch.device(name)


def _native_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        has_bfloat16 = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if has_bfloat16 else torch.float16
    if device.type == "cpu" and _cpu_has_bfloat16():
        return torch.bfloat16
    return torch.float32


def _cpu_has_bfloat16() -> bool:
    # oneDNN also claims bfloat16 where it only emulates it, which is slower than float32.
    return bool(
        torch.cpu._is_avx512_bf16_supported()
        and torch.backends.mkldnn.is_available()
        and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )
