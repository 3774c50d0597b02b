"""What both editors' drivers need."""

import time
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]

# Long enough for a model to download and load on a busy machine. A passing test never waits it out.
PATIENCE_SECONDS = 180


def tool(name):
    """A program that `.ci/install-editors` put in `.tools`."""
    program = PROJECT / ".tools" / name / "bin" / name
    if not program.exists():
        pytest.fail(f"{name} is not installed. Run .ci/install-editors.", pytrace=False)
    return program


def eventually(read, is_expected=bool):
    """Return what `read` gives once it is as expected."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_expected(value := read()):
        assert time.monotonic() < deadline, f"Gave up waiting. The last value was {value!r}"
        time.sleep(0.1)
    return value
