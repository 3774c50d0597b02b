"""The choice of device, with torch's answers about the hardware scripted."""

import pytest
import torch

from revlsp.errors import RevlspError
from revlsp_models.devices import choose_placement
from revlsp_models.process import threads


@pytest.fixture
def hardware(monkeypatch):
    present = set()
    monkeypatch.setattr(torch.cuda, "is_available", lambda: "cuda" in present)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: "mps" in present)
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    monkeypatch.setattr(
        torch.cuda,
        "is_bf16_supported",
        lambda including_emulation=True: including_emulation or "ampere" in present,
    )
    return present


@pytest.mark.parametrize(
    ("present", "environment", "expected"),
    [
        ({"cuda", "ampere", "mps"}, {}, "cuda, bfloat16"),
        ({"cuda"}, {}, "cuda, float16"),
        ({"mps"}, {}, "mps, float32"),
        (set(), {}, "cpu, float32"),
        ({"cuda"}, {"REVLSP_DEVICE": "cpu"}, "cpu, float32"),
        ({"cuda"}, {"REVLSP_PRECISION": "float32"}, "cuda, float32"),
    ],
)
def test_the_choice(hardware, monkeypatch, present, environment, expected):
    hardware.update(present)
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert str(choose_placement()) == expected


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("REVLSP_DEVICE", "cuda", "finds no such device"),
        ("REVLSP_DEVICE", "gpu", "Use cuda, mps, cpu"),
        ("REVLSP_PRECISION", "int4", "Use float32, bfloat16, float16"),
    ],
)
def test_an_impossible_wish_is_named(hardware, monkeypatch, name, value, message):
    monkeypatch.setenv(name, value)
    with pytest.raises(RevlspError, match=message):
        choose_placement()


@pytest.mark.parametrize(
    ("free", "physical", "expected"),
    [(1.9, 2, 2), (1.4, 2, 1), (0.2, 2, 1), (8, 4, 4), (64, 32, 8)],
)
def test_threads_take_only_free_cores(free, physical, expected):
    assert threads.thread_count(free, physical) == expected


@pytest.mark.parametrize(("fixed", "expected"), [("", [1]), ("3", [])])
def test_omp_num_threads_stops_the_tuning(monkeypatch, fixed, expected):
    changes, busy = [], iter([threads._Sample(-10, 0), threads._Sample(0, 9)])
    monkeypatch.setenv("OMP_NUM_THREADS", fixed)
    monkeypatch.setattr(threads, "_sample", lambda: next(busy))
    monkeypatch.setattr(torch, "get_num_threads", lambda: 3)
    monkeypatch.setattr(torch, "set_num_threads", changes.append)
    threads.ThreadTuner().adjust()
    assert changes == expected
