"""The shipped weights, and personal training on top of them."""

import itertools
import os

import pytest

from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.settings import Settings
from revlsp.suggestions.predictions import LEAST_CONFIDENCE
from revlsp.suggestions.training import Training
from revlsp.suggestions.words import Change, changed, split
from revlsp.suggestions.writer import Writer
from revlsp_models.host import Host
from tests.repos import ANA, MIA

pytestmark = pytest.mark.model


@pytest.fixture(scope="module")
def worker():
    from revlsp_models.next_edit import worker

    return worker.load(Host())


def suggested(worker, text, personal=None):
    item = {"words": split(text), "thorough": False, "shares": None, "personal": personal}
    for *change, confidence in worker.answer([item])[0]["changes"][:1]:
        if confidence >= LEAST_CONFIDENCE:
            return "".join(changed(item["words"], Change(*change))).strip()
    return None


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("Every reader will recieve a copy of the report.", "recieve", "receive"),
        ("We copy the file to the the server at night.", "the the", "the"),
        ("However the results were not as good as we hoped.", "However", "However,"),
    ],
)
def test_the_general_model_mends_a_slip(worker, text, old, new):
    assert suggested(worker, text) == text.replace(old, new)
    assert suggested(worker, text.replace(old, new)) is None


def test_a_personal_model_is_kept_and_serves_its_writer_alone(repo, worker):
    from revlsp_models.next_edit.personal import train

    things = ["mill", "ferry", "kiln", "bridge", "school", "market", "garden", "tower", "dam"]
    events = ["closed early", "stood idle", "was rebuilt", "needs paint", "is for sale"]
    texts = [
        f"The {one} {event} and so we left." for one, event in itertools.product(things, events)
    ]
    repo.commit(ANA, {"a.md": "\n\n".join(texts)})
    for some in (texts[:38], texts[38:]):
        for text in some:
            repo.replace("a.md", text, text.replace(" and so", ", so"))
        repo.commit(MIA)

    outcome = train(Git(repo.root), 2, "t5-small", Host(), lambda stage, done: None)

    assert outcome.startswith("Kept your personal model")
    writer, text = Writer(Git(repo.root), Settings()), "The barn burnt down and so we left."
    writer.study(seconds=0)
    assert suggested(worker, text, writer.style().personal) == "The barn burnt down, so we left."
    repo.become(ANA)
    writer.study(seconds=0)
    assert writer.style().personal is None


def test_a_failed_save_leaves_the_old_model_whole(tmp_path, monkeypatch):
    from revlsp_models.next_edit.model import NextEditModel, general_path

    def interrupt(descriptor):
        raise KeyboardInterrupt

    path = tmp_path / "model.safetensors"
    path.write_bytes(b"old")
    model = NextEditModel.load(general_path(Host()), Host())
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.save(path)
    assert [(one, one.read_bytes()) for one in tmp_path.iterdir()] == [(path, b"old")]


def test_a_damaged_personal_model_says_how_to_replace_it(tmp_path, worker):
    (tmp_path / "model").write_bytes(b"cut short")
    with pytest.raises(RevlspError, match="revlsp train"):
        suggested(worker, "Any text will do.", {"path": str(tmp_path / "model"), "stamp": "1"})


def test_with_few_edits_training_names_the_nearest_cluster(repo):
    repo.commit(ANA, {"a.md": "The mill stood idle since the river ran dry."})
    repo.commit(MIA, {"a.md": "The mill stood idle because the river ran dry."})
    repo.write("torch.py", "raise SystemExit('imported from the repository')")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(repo.root)
        outcome = Training(repo.root, minutes=1).follow(lambda stage, done: None)
    assert "needs 45" in outcome and "nearest cluster" in outcome
