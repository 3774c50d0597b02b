import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from revlsp.inference.models import TASKS
from tests.repos import ANA

WORKER = """
from revlsp_models.host import BaseModel, Host

Host.placement = "cpu, float32"
BASE_MODELS = (BaseModel("acme/absent", "c" * 40),)
"""


@pytest.fixture
def doctor(process, monkeypatch):
    for task in TASKS:
        process.script(task, WORKER)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    def run(folder, *arguments):
        monkeypatch.chdir(folder)
        return CliRunner().invoke(main, ["doctor", *arguments], catch_exceptions=False)

    return run


def test_it_gives_the_device_the_models_me_and_both_baselines(doctor, process, repo):
    mine = repo.commit(files={"paper.md": "It is safe. We agree.\n"})
    hers = repo.commit(ANA, {"paper.md": "It is not safe. We agree.\n"})
    repo.replace("paper.md", "agree", "disagree")
    result = doctor(repo.root, "paper.md")
    lines = {line[:12].strip(): line[12:] for line in result.stdout.splitlines()}
    assert result.exit_code == 0
    assert lines["Device"] == "cpu, float32"
    assert "acme/absent at ccccccc, downloaded at first use" in lines["Model"]
    assert lines["Me"] == "Mia <mia@example.org>"
    assert lines["Outgoing"].startswith(f"1 revision since Ana's commit {hers[:7]}")
    assert lines["Outgoing"].endswith("(last co-author commit)")
    assert lines["Incoming"].startswith(f"1 revision since Mia's commit {mine[:7]}")
    assert process.asked("entailment") == []


def test_being_outside_a_repository_is_a_problem_only_for_a_file(doctor, tmp_path):
    (tmp_path / "paper.md").write_text("It is safe.")
    assert doctor(tmp_path).exit_code == 0
    result = doctor(tmp_path, "paper.md")
    assert result.exit_code == 2
    assert "PROBLEM" in result.stdout
    assert "not in a git repository" in result.stdout


def test_a_broken_model_is_a_problem_and_the_rest_is_still_shown(doctor, process, repo):
    process.script("entailment", "import no_such_library")
    result = doctor(repo.root)
    assert result.exit_code == 2
    assert "no_such_library" in result.stdout
    assert "Mia" in result.stdout


def test_a_fetch_without_a_network_names_the_cause_and_the_cure(doctor, tmp_path):
    result = doctor(tmp_path, "--fetch")
    assert result.exit_code == 2
    assert "Cannot download the model acme/absent" in result.stderr
    assert "REVLSP_MODELS" in result.stderr
