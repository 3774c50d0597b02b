"""The Action's own shell steps, run as a runner would run them, in a checkout of depth 1."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.repos import ANA, Repo
from tests.scripted import ScriptedProcess

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_bytes())
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}
CONTRADICTION = "answer = lambda item: dict.fromkeys(['forward', 'backward'], [0.01, 0.01, 0.98])"


@pytest.fixture
def job(repo, tmp_path, monkeypatch):
    """Check out a branch's commit, which reverses a claim, and run the steps on it."""
    repo.commit(files={"my paper.md": "The bridge is safe.\n"})

    def run(message, event, **variables):
        repo.git("switch", "-q", "-c", "topic")
        head = repo.commit(ANA, {"my paper.md": "The bridge is not safe.\n"}, message)
        checkout = Repo.create(tmp_path / "checkout")
        checkout.git("remote", "add", "origin", repo.root.as_uri())
        checkout.git("fetch", "-q", "--depth=1", "origin", f"+{head}:refs/remotes/pull/1/merge")
        checkout.git("checkout", "-q", head)
        (tmp_path / "event.json").write_text(json.dumps({"before": "0" * 40}))
        environment = {
            "CI": "true",
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": str(tmp_path / "event.json"),
            "GITHUB_OUTPUT": str(tmp_path / "output"),
            "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"),
            "RUNNER_TEMP": str(tmp_path),
            "REVLSP": shutil.which("revlsp", path=Path(sys.executable).parent),
            "BEFORE": "0" * 40,
            "DEFAULT_BRANCH": "main",
            "FAIL_ON": ACTION["inputs"]["fail-on"]["default"],
            "MIN_TYPE": ACTION["inputs"]["min-type"]["default"],
        } | variables
        assert bash("history", checkout, environment).returncode == 0
        base = (tmp_path / "output").read_text().strip().removeprefix("base=")
        return bash("check", checkout, environment | {"BASE": base})

    with ScriptedProcess(tmp_path, monkeypatch) as process:
        process.script("entailment", CONTRADICTION)
        yield run


def bash(step, checkout, environment):
    command = ["bash", "-eo", "pipefail", "-c", STEPS[step]["run"]]
    return subprocess.run(
        command, cwd=checkout.root, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    )


def test_an_honest_pull_request_is_annotated_and_passes(job, tmp_path):
    paths = "my paper.md\n"
    done = job(
        "Warn that the bridge is not safe", "pull_request", GITHUB_BASE_REF="main", PATHS=paths
    )
    assert done.returncode == 0
    assert done.stdout.startswith("::warning file=my paper.md,line=1,")
    assert "<ins>not" in (tmp_path / "summary").read_text()
    assert json.loads((tmp_path / "revlsp.sarif").read_bytes())["runs"][0]["results"]


def test_a_new_branch_whose_commit_claims_a_typo_fails(job):
    done = job("Fix typo", "push")
    assert done.returncode == 1
    assert done.stdout.startswith("::error file=my paper.md,line=1,title=revlsp%3A misdescribed::")


def test_no_expression_is_pasted_into_a_script():
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_action_and_its_steps(repo):
    def workflow(steps, on):
        return yaml.safe_dump(
            {"on": on, "jobs": {"a": {"runs-on": "ubuntu-latest", "steps": steps}}}
        )

    # actionlint reads only the metadata of an action, so the steps also go into a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    inlined = workflow(ACTION["runs"]["steps"], {"workflow_call": {"inputs": inputs}})
    repo.write(".github/workflows/inlined.yml", inlined)
    repo.write(".github/workflows/user.yml", workflow([{"uses": "./"}], "pull_request"))
    shutil.copy(ROOT / "action.yml", repo.root)
    done = subprocess.run(["actionlint"], cwd=repo.root, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
