from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.scripted import ScriptedProcess


@pytest.fixture
def process(tmp_path, monkeypatch):
    """A model process whose `echo` task doubles the item's `n`."""
    with ScriptedProcess(tmp_path, monkeypatch) as scripted:
        scripted.script("echo", "def answer(item): return {'twice': 2 * item['n']}")
        yield scripted


@pytest.fixture
def background():
    pool = ThreadPoolExecutor(8)
    yield pool.submit
    pool.shutdown(wait=False, cancel_futures=True)
