"""Every test runs apart from the user's git settings, caches and model process."""

import os

import pytest

from tests.repos import Repo


@pytest.fixture(scope="session", autouse=True)
def isolated_user(tmp_path_factory):
    from huggingface_hub import constants

    home = tmp_path_factory.mktemp("user")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name == "CI" or name.startswith(("GIT_", "GITHUB_", "GITLAB_", "CI_", "REVLSP_")):
                patch.delenv(name)
        # Downloads are the one thing shared with the user: they would otherwise repeat each run.
        patch.setenv("HF_HOME", constants.HF_HOME)
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        patch.setenv("REVLSP_IDLE_SECONDS", "30")
        yield home


@pytest.fixture
def repo(tmp_path):
    """An empty repository whose git user is Mia."""
    return Repo.create(tmp_path / "repo")
