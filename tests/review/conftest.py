import pytest

from tests.repos import ANA, MIA
from tests.review.story import PAPER


@pytest.fixture
def theirs(repo):
    """Ana wrote the paper, and Mia has not touched it."""
    repo.commit(ANA, {"paper.md": PAPER})
    return repo


@pytest.fixture
def mine(repo):
    """Mia wrote the paper."""
    repo.commit(MIA, {"paper.md": PAPER})
    return repo


@pytest.fixture
def clone(mine, tmp_path):
    """Mia's clone of the repository `mine`, to which the others commit."""
    return mine.clone(tmp_path / "clone")
