import pytest

from tests.messages.guide import GUIDE


@pytest.fixture
def guide(repo):
    repo.commit(files={"guide.md": GUIDE}, message="Start the guide")
    return repo
