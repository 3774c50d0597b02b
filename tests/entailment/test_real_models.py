"""The real checkpoints and the shipped weights, in this process."""

import pytest
import torch

from revlsp.prose.formats import parse_fragment
from revlsp.revisions.judge import judge
from revlsp.revisions.verdict import Pair
from revlsp_models.entailment import worker
from revlsp_models.entailment.reader import LABELS, Reader
from revlsp_models.host import Host

pytestmark = pytest.mark.model

ENGLISH = [
    ("The potter glazed the bowl.", "The bowl was glazed by the potter.", "meaning-preserving"),
    ("We purchase clay in bulk.", "We buy clay in bulk.", "meaning-preserving"),
    ("Each of the kilns need a vent.", "Each of the kilns needs a vent.", "formal"),
    ("We fire the pots.", "We fire the pots overnight in a wood kiln.", "micro"),
    ("The shop sells cups, jugs and vases.", "The shop sells cups and jugs.", "micro"),
    ("The handle is made of oak.", "The handle is made of brass.", "macro"),
    ("The glaze melts in the kiln.", "Our courses start in the autumn.", "macro"),
]
OTHERS = [
    ("Der Ofen ist am Abend noch heiß.", "Der Ofen ist am Abend nicht mehr heiß.", "macro"),
    (
        "Wenn Sie wollen, können Sie gehen.",
        "Wenn du willst, kannst du gehen.",
        "meaning-preserving",
    ),
    ("这个窑很热。", "这个窑不热。", "macro"),
]


class InProcess:
    def __init__(self, device):
        self.worker = worker.load(Host(device_name=device))

    def ask(self, task, items):
        return self.worker.answer(items)


@pytest.fixture(scope="module")
def cpu():
    # On a busy machine torch's threads wait for each other.
    torch.set_num_threads(1)
    return InProcess("cpu")


def types(cases, models):
    pairs = [Pair(parse_fragment(old), parse_fragment(new)) for old, new, _ in cases]
    return [verdict.type for verdict in judge(pairs, models)]


def test_verdicts_in_three_languages_in_one_batch(cpu):
    cases = OTHERS[:1] + ENGLISH + OTHERS[1:]
    assert types(cases, cpu) == [expected for *_, expected in cases]


def test_an_answer_does_not_depend_on_its_batch(cpu):
    items = [{"old": old, "new": new, "language": "en"} for old, new, _ in ENGLISH]
    alone = [cpu.ask("entailment", [item])[0]["forward"] for item in items]
    together = [answer["forward"] for answer in cpu.ask("entailment", items * 3)[: len(items)]]
    torch.testing.assert_close(together, alone, atol=1e-4, rtol=0)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA device")
def test_cuda_agrees_with_the_cpu(cpu):
    assert types(ENGLISH + OTHERS, InProcess("cuda")) == types(ENGLISH + OTHERS, cpu)


def test_the_forward_pass_agrees_with_transformers():
    from benchmarks.baseline import PlainTransformers

    # The second pair is long enough to reach the logarithmic position buckets.
    pairs = [ENGLISH[3][:2], (ENGLISH[4][0] * 9, ENGLISH[3][1] * 9)]
    reader, plain = Reader(Host().fetch(worker.ENGLISH)), PlainTransformers()
    columns = [reader.network.config.labels.index(label) for label in LABELS]
    expected = torch.tensor([plain(*pair) for pair in pairs])[..., columns]
    torch.testing.assert_close(reader.read(pairs), expected, atol=1e-4, rtol=0)
