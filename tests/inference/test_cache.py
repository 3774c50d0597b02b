import os
import pickle
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from revlsp.inference import cache
from revlsp.inference.cache import AnswerCache, cache_keys
from revlsp.inference.client import ModelClient
from revlsp.inference.models import Unanswered

[KEY, OTHER] = cache_keys("scope", [{"n": 1}, {"n": 2}])


@pytest.fixture
def database(process):
    """A cache that holds one answer."""
    AnswerCache().store({KEY: {"verdict": "macro"}})
    return process.cache / "answers-1" / "cache.db"


def execute(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement, values)


def test_a_repeated_question_starts_no_process_and_imports_little(process):
    ModelClient().session().ask("echo", [{"n": 4}])
    process.kill()
    script = """if True:
        import sys
        from revlsp.inference.client import ModelClient
        print(ModelClient().session().ask("echo", [{"n": 4}]))
        print({"filelock", "psutil", "revlsp_models", "torch"} & set(sys.modules))
    """
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["[{'twice': 8}]", "set()"]
    assert len(process.started()) == 1


def test_cached_only_never_reaches_the_model(process):
    ModelClient().session().ask("echo", [{"n": 1}])
    hit, miss = ModelClient().cached_only().ask("echo", [{"n": 1}, {"n": 2}])
    assert hit == {"twice": 2}
    assert isinstance(miss, Unanswered)
    assert process.asked("echo") == [{"n": 1}]


def test_an_answer_belongs_to_its_task_and_precision(process, monkeypatch):
    client = ModelClient()
    client.session().ask("echo", [{"n": 1}])
    process.kill()
    assert isinstance(client.cached_only().ask("other", [{"n": 1}])[0], Unanswered)
    monkeypatch.setenv("REVLSP_PRECISION", "float32")
    assert isinstance(client.cached_only().ask("echo", [{"n": 1}])[0], Unanswered)


def test_questions_are_not_stored(process):
    process.script("echo", "answer = lambda item: {'ok': True}")
    ModelClient().session().ask("echo", [{"new": "Our merger is secret."}])
    files = [path for path in process.cache.rglob("*") if path.is_file()]
    assert files
    assert not any(b"merger" in file.read_bytes() for file in files)


def test_memory_keeps_the_answers_used_last_without_the_disk(database, monkeypatch):
    monkeypatch.setattr(cache, "MEMORY_ENTRIES", 2)
    answers = AnswerCache()
    answers.store({b"a": {}, b"b": {}})
    answers.find([b"a"])
    answers.store({b"c": {}})
    execute(database, "DELETE FROM Cache")
    assert set(answers.find([b"a", b"b", b"c"])) == {b"a", b"c"}


def test_the_disk_is_bounded(database, monkeypatch):
    monkeypatch.setattr(cache, "DISK_BYTES", 200_000)
    AnswerCache().store({os.urandom(16): {"text": os.urandom(500).hex()} for _ in range(2000)})
    assert database.stat().st_size < 300_000


def test_a_planted_pickle_is_a_miss(database, tmp_path):
    class MakesFolder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "unpickled"),)

    execute(database, "UPDATE Cache SET mode = 4, value = ?", pickle.dumps(MakesFolder()))
    assert AnswerCache().find([KEY]) == {}
    assert not (tmp_path / "unpickled").exists()


def test_a_planted_file_name_is_neither_read_nor_deleted(database, tmp_path):
    (notes := tmp_path / "notes.json").write_text("{}")
    execute(database, "UPDATE Cache SET mode = 3, value = NULL, filename = ?", str(notes))
    assert AnswerCache().find([KEY]) == {}
    AnswerCache().store({KEY: {}})
    assert notes.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database",
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data[:100] + bytes(len(data) - 100),
    ],
    ids=["replaced", "emptied", "cut", "rows zeroed", "schema zeroed"],
)
@pytest.mark.parametrize("is_open", [False, True], ids=["closed", "open"])
def test_a_damaged_cache_mends_itself(database, damage, is_open):
    answers = AnswerCache()
    if is_open:
        answers.find([OTHER])
    database.write_bytes(damage(database.read_bytes()))
    assert answers.find([KEY]) in ({}, {KEY: {"verdict": "macro"}})
    for _ in range(2):
        answers.store({OTHER: {"verdict": "micro"}})
    assert AnswerCache().find([OTHER]) == {OTHER: {"verdict": "micro"}}


def test_a_cache_folder_that_cannot_be_written_costs_only_time(process):
    # A file in the way refuses root too, as a read-only mode would not.
    process.cache.parent.write_text("")
    client = ModelClient()
    for _ in range(2):
        assert client.session().ask("echo", [{"n": 1}]) == [{"twice": 2}]
    assert process.asked("echo") == [{"n": 1}]
    assert AnswerCache().describe().startswith("not in use")

    process.cache.parent.unlink()
    client.session().ask("echo", [{"n": 2}])
    assert ModelClient().cached_only().ask("echo", [{"n": 2}]) == [{"twice": 4}]


def test_a_full_disk_loses_nothing_that_was_stored(database):
    answers = AnswerCache()
    # SQLite then fails exactly as it does when the disk has no further page to give.
    answers._opened()._sql("PRAGMA max_page_count = 1")
    large = {"text": os.urandom(50_000).hex()}
    answers.store({OTHER: large})
    assert answers.find([OTHER]) == {OTHER: large}
    assert AnswerCache().find([KEY, OTHER]) == {KEY: {"verdict": "macro"}}

    answers.store({OTHER: large})
    assert AnswerCache().find([OTHER]) == {OTHER: large}
