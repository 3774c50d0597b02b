"""Whose work goes first, in what chunks, and what happens when a chunk fails."""

import threading

import pytest

from revlsp.inference.client import ModelClient
from revlsp.inference.models import Cancelled, Unanswered
from revlsp_models.process.jobs import Job, JobQueue
from tests.inference.waiting import until

GATED = """
def answer(item):
    wait_for("go")
    return item
"""


def numbered(numbers):
    return [{"n": n} for n in numbers]


def test_answers_keep_their_order_and_a_repeated_item_is_asked_once(process):
    items = [{"n": "a"}, {"n": "\ud800 long 好"}, {"n": "a"}, {"n": "bb"}]
    answers = ModelClient().session().ask("echo", items)
    assert answers == [{"twice": 2 * item["n"]} for item in items]
    assert process.chunks("echo") == [[items[1], items[3], items[0]]]


def test_progress_tells_the_loading_and_counts_the_answers(process):
    seen = []
    ModelClient().session(progress=seen.append).ask("echo", numbered(range(100)))
    loading, *answering = seen
    assert loading.stage == "loading"
    assert len(answering) > 1
    assert (answering[-1].done, answering[-1].total) == (100, 100)


def test_urgent_work_goes_first_and_equals_take_turns():
    queue, turns = JobQueue(), []
    for name, size, urgent in [("book", 3, False), ("note", 1, False), ("typed", 2, True)]:
        queue.add(Job(name, numbered(range(size)), urgent, may_download=True))
    for _ in range(6):
        queue.take_turn(lambda job: (turns.append(job.task), job.answer([{}], 1)))
    assert turns == ["typed", "typed", "book", "note", "book", "book"]


def test_the_typed_sentence_overtakes_a_running_batch(process, background):
    process.script("echo", "def answer(item): item['n'] < 0 or time.sleep(0.01); return item")
    stop = threading.Event()
    client = ModelClient()
    batch = background(client.session(cancelled=stop).ask, "echo", numbered(range(10_000)))
    until(lambda: process.asked("echo"))
    assert client.session(urgent=True).ask("echo", numbered([-1])) == numbered([-1])
    assert not batch.done()
    stop.set()


@pytest.mark.parametrize(
    ("seconds_an_item", "sizes"),
    [(0.001, [8, 32, 128, 512, 750]), (0.02, [8, 32, 37]), (1, [8, 8])],
)
def test_chunks_grow_until_they_take_most_of_a_second(seconds_an_item, sizes):
    job = Job("echo", numbered(range(5000)), urgent=False, may_download=True)
    for size in sizes:
        assert len(job.chunk) == size
        job.answer(job.chunk, size * seconds_an_item)


def test_cancelling_returns_at_once_and_drops_the_rest(process, background):
    process.script("echo", GATED)
    client, cancelled = ModelClient(), threading.Event()
    asking = background(client.session(cancelled=cancelled).ask, "echo", numbered(range(10_000)))
    until(lambda: process.asked("echo"))
    cancelled.set()
    with pytest.raises(Cancelled):
        asking.result()

    process.release("go")
    until(lambda: client.status().state == "idle")
    assert client.status().answered["echo"] < 10_000


def test_a_timeout_leaves_the_rest_unanswered(process):
    process.script("echo", GATED)
    [answer] = ModelClient().session(timeout=0.3).ask("echo", numbered([1]))
    assert answer == Unanswered("The model gave no answer in 0.3 seconds.")


def test_one_bad_item_costs_only_its_own_answer(process):
    process.script("echo", "answer = lambda item: {'inverse': 1 / item['n']}")
    answers = ModelClient().session().ask("echo", numbered([1, 2, 0, 4, float("1e-320")]))
    assert answers[:2] + answers[3:4] == [{"inverse": 1}, {"inverse": 0.5}, {"inverse": 0.25}]
    assert "ZeroDivisionError" in answers[2].reason
    assert "Out of range float" in answers[4].reason


def test_a_model_that_cannot_load_fails_its_own_task_alone(process):
    process.script("broken", "def on_load(): raise OSError('no such weights')")
    session = ModelClient().session()
    [reason] = {answer.reason for answer in session.ask("broken", numbered(range(20)))}
    assert "no such weights" in reason
    assert session.ask("echo", numbered([1])) == [{"twice": 2}]


def test_out_of_memory_brings_smaller_batches_and_then_the_cpu(process):
    process.script(
        "echo",
        """
        from types import SimpleNamespace

        def on_load():
            device = SimpleNamespace(type=host.device_name or "cuda")
            host.placement = SimpleNamespace(device=device)

        def on_chunk(items):
            if host.device.type == "cuda" and sum(item["size"] for item in items) > 4:
                raise RuntimeError("CUDA out of memory. Tried to allocate 2.00 GiB")

        answer = lambda item: {"on": host.device.type}
        """,
    )
    session = ModelClient().session()
    small = session.ask("echo", [{"size": 1, "n": n} for n in range(16)])
    assert small == [{"on": "cuda"}] * 16
    assert [len(chunk) for chunk in process.chunks("echo")] == [8, 4, 4, 4, 4]
    assert session.ask("echo", [{"size": 5}, {"size": 6}]) == [{"on": "cpu"}] * 2
