"""Real editors against the real server and its models. `.ci/install-editors` installs them."""

import os
import sysconfig
from importlib.util import find_spec

import pytest

from tests.editors.story import Story

# The usual test command deselects these tests, and must not need their drivers to do so.
collect_ignore_glob = [] if find_spec("playwright") and find_spec("pynvim") else ["test_*.py"]


@pytest.fixture(autouse=True)
def writer_environment(tmp_path, monkeypatch):
    """A home with no editor settings in it, and this checkout's `revlsp` on the path."""
    for name in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


@pytest.fixture
def story(repo, tmp_path):
    return Story(repo, tmp_path / "mine")
