import threading
from pathlib import Path

import pytest

from revlsp.errors import RevlspError
from revlsp.inference.client import ModelClient
from revlsp_models.hub import BaseModel, fetch
from tests.inference.fake_hub import COMMIT, NAME, SAFE_FILES, FakeHub
from tests.inference.waiting import until

WORKER = f"""
from revlsp_models.host import BaseModel

TINY = BaseModel({NAME!r}, {COMMIT!r})
BASE_MODELS = (TINY, BaseModel("acme/rare", {COMMIT!r}, on_demand=True))

def answer(item):
    return {{"folder": str(host.fetch(TINY)) if "needs" in item else None}}
"""


@pytest.fixture
def hub(process, tmp_path, monkeypatch):
    process.script("reader", WORKER)
    with FakeHub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        for variable in ("HF_HUB_CACHE", "HF_HUB_OFFLINE", "HF_TOKEN"):
            monkeypatch.delenv(variable, raising=False)
        yield server
        server.weights_may_flow.set()
        server.shutdown()


def read(session, n=0):
    return session.ask("reader", [{"needs": n}])[0]


def test_one_download_of_safe_files_with_progress_and_offline_from_then_on(hub):
    client, seen = ModelClient(), []
    assert "revlsp doctor --fetch" in read(client.session(download=False)).reason
    assert hub.requests == []

    folder = Path(read(client.session(progress=seen.append))["folder"])
    assert {file.name: file.read_bytes() for file in folder.iterdir()} == SAFE_FILES
    last = [progress for progress in seen if progress.stage == "downloading"][-1]
    assert NAME in last.title
    assert last.done == last.total == sum(map(len, SAFE_FILES.values()))

    hub.requests.clear()
    assert read(client.session(), 1) == {"folder": str(folder)}
    assert hub.requests == []

    (folder / "model.safetensors").write_bytes(SAFE_FILES["model.safetensors"][:-1])
    assert read(client.session(), 2) == {"folder": str(folder)}
    assert (folder / "model.safetensors").read_bytes() == SAFE_FILES["model.safetensors"]


def test_a_download_cut_short_is_reported_once_and_made_good_later(hub):
    hub.cuts_weights = True
    client = ModelClient()
    session = client.session()
    failed, unaffected = session.ask("reader", [{"needs": 0}, {}])
    assert failed.reason.startswith(f"Cannot download the model {NAME}")
    assert unaffected == {"folder": None}

    hub.cuts_weights = False
    hub.requests.clear()
    assert read(session, 1) == failed
    assert hub.requests == []
    assert Path(read(client.session())["folder"]).is_dir()


def test_other_work_goes_on_during_a_download_that_two_clients_share(hub, background):
    hub.weights_may_flow.clear()
    waiting = [background(read, ModelClient().session(), n) for n in range(2)]
    until(lambda: ModelClient().status().state == "downloading")
    assert ModelClient().session().ask("echo", [{"n": 1}]) == [{"twice": 2}]

    hub.weights_may_flow.set()
    assert waiting[0].result() == waiting[1].result()
    assert sum("/tree/" in path for path in hub.requests) == 1


def test_fetching_ahead_takes_the_usual_models_unless_told_otherwise(hub):
    client = ModelClient()
    client.fetch(["reader"])
    assert Path(read(client.session(download=False))["folder"]).is_dir()
    with pytest.raises(RevlspError, match="Cannot download the model acme/rare"):
        client.fetch(["reader"], on_demand=True)


def test_a_folder_of_the_users_own_takes_the_place_of_the_hub(hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("REVLSP_MODELS", "my models")
    folder = tmp_path / "my models" / NAME
    with pytest.raises(RevlspError, match=f"Copy {NAME} there"):
        fetch(BaseModel(NAME, COMMIT))

    folder.mkdir(parents=True)
    for name, data in SAFE_FILES.items():
        (folder / name).write_bytes(data)
    assert read(ModelClient().session()) == {"folder": str(folder)}
    assert hub.requests == []
