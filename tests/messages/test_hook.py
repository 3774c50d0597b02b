"""The hook under real git, with a scripted model process."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from revlsp.cli.main import main
from revlsp.errors import RevlspError
from revlsp.history.git import Git
from revlsp.inference.client import ModelClient
from revlsp.messages import hook
from tests.messages.guide import TYPO, stage
from tests.repos import Repo
from tests.scripted import ScriptedProcess

SUBJECT = 'Correct "recieve" to "receive" in "Compost"'
ACCEPT = {"GIT_EDITOR": "true"}
UNSETTLED = ("north bay", "far corner")


@pytest.fixture(scope="module", autouse=True)
def process(tmp_path_factory):
    with (
        pytest.MonkeyPatch.context() as patch,
        ScriptedProcess(tmp_path_factory.mktemp("model"), patch) as process,
    ):
        process.script("description", "def answer(item): return {'lines': []}")
        process.script("entailment", "def answer(item): wait_for('fail'); raise MemoryError")
        yield process


@pytest.fixture
def hooked(guide):
    hook.install(Git(guide.root))
    return guide


def last_message(repo):
    return repo.git("log", "-1", "--format=%B")


def run(repo, monkeypatch, *arguments):
    monkeypatch.chdir(repo.root)
    return CliRunner().invoke(main, ["hook", *arguments], catch_exceptions=False)


@pytest.mark.parametrize("how", [("-a",), ("guide.md",)])
def test_temporary_index_is_honoured(hooked, how):
    hooked.replace("guide.md", *TYPO)
    hooked.git("commit", *how, env=ACCEPT)
    assert last_message(hooked) == SUBJECT


def test_verbose_signed_commit_with_another_comment_character(hooked):
    hooked.git("config", "core.commentChar", ";")
    stage(hooked, TYPO)
    hooked.git("commit", "-v", "-s", env=ACCEPT)
    assert last_message(hooked) == f"{SUBJECT}\n\nSigned-off-by: Mia <mia@example.org>"
    assert "\n; ---" in (text := (hooked.root / ".git/COMMIT_EDITMSG").read_text())
    assert "\n+Green waste" in text


def test_given_messages_never_start_python(guide, tmp_path, monkeypatch):
    started, python = tmp_path / "started", tmp_path / "it's python"
    python.write_text(f"#!/bin/sh\ntouch '{started}'\nexit 3\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    hook.install(Git(guide.root))
    guide.git("switch", "-c", "side")
    guide.commit(files={"bees.md": "Bees sting.\n"}, message="Fix intro")
    guide.git("commit", "--amend", env=ACCEPT)
    guide.git("switch", "main")
    guide.commit(files={"hens.md": "Hens lay.\n"})
    guide.git("rebase", "main", "side")
    assert last_message(guide) == "Fix intro"
    guide.git("switch", "main")
    guide.git("merge", "--squash", "side")
    guide.git("commit", env=ACCEPT)
    guide.git("merge", "--no-ff", "--edit", "side", env=ACCEPT)
    assert not started.exists()

    guide.git("commit", "--allow-empty", "--allow-empty-message", env=ACCEPT)
    assert started.exists()


@pytest.mark.parametrize(
    ("content", "source"), [(b"My words\n# Help\n", "template"), (b"\n# Help\n", "message")]
)
def test_authors_words_are_left_alone(guide, monkeypatch, content, source):
    stage(guide, TYPO)
    file = guide.write(".git/COMMIT_EDITMSG", content)
    monkeypatch.setenv("PRE_COMMIT_COMMIT_MSG_SOURCE", source)
    assert run(guide, monkeypatch, "run", str(file)).exit_code == 0
    assert file.read_bytes() == content


def test_slow_model_gives_one_line_of_progress_and_the_changed_words(guide, monkeypatch, process):
    monkeypatch.setattr("revlsp.cli.hook._PATIENCE_SECONDS", 0.5)
    monkeypatch.setattr("revlsp.cli.hook._SILENCE_SECONDS", 0)
    stage(guide, UNSETTLED)
    file = guide.write(".git/COMMIT_EDITMSG", "\n# Help\n")
    result = run(guide, monkeypatch, "run", str(file))
    process.release("fail")
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
    assert file.read_text().startswith('Change "north bay" to "far corner" in "Compost"\n')
    assert file.read_text().endswith("\n\n# Help\n")


def test_failures_never_fail_the_commit(hooked, process):
    process.release("fail")
    stage(hooked, UNSETTLED)
    hooked.git("commit", env=ACCEPT)
    assert last_message(hooked).startswith('Change "north bay"')

    hooked.write(".revlsp.toml", "not toml")
    stage(hooked, TYPO)
    hooked.git("commit", env={"GIT_EDITOR": "echo Mine >"})
    assert last_message(hooked) == "Mine"


def test_working_tree_cannot_plant_a_module(hooked):
    hooked.write("click.py", "open('planted', 'w')")
    command = [".git/hooks/prepare-commit-msg", "/nowhere"]
    done = subprocess.run(command, cwd=hooked.root, capture_output=True, text=True)
    assert (done.returncode, "no message drafted" in done.stderr) == (0, True)
    assert not (hooked.root / "planted").exists()


def test_install_from_a_worktree_with_a_hooks_path(guide, tmp_path, monkeypatch):
    fetched = []
    monkeypatch.setattr(ModelClient, "fetch", lambda self, tasks, progress: fetched.extend(tasks))
    guide.git("config", "core.hooksPath", ".githooks")
    guide.git("worktree", "add", str(tmp_path / "linked"))
    linked = Repo(tmp_path / "linked")
    assert "To abort" in run(linked, monkeypatch, "install").stdout
    assert fetched == ["entailment", "description"]
    script = linked.root / ".githooks/prepare-commit-msg"
    assert os.access(script, os.X_OK)
    assert run(linked, monkeypatch, "install").exit_code == 0
    assert run(linked, monkeypatch, "uninstall").exit_code == 0
    assert not script.exists()


@pytest.mark.parametrize("action", [hook.install, hook.uninstall])
def test_another_hook_or_an_edited_one_is_kept(hooked, action):
    script = hooked.root / ".git/hooks/prepare-commit-msg"
    script.write_text(theirs := script.read_text().replace("fi\n", "fi\nmy-own-step\n"))
    with pytest.raises(RevlspError, match="was left"):
        action(Git(hooked.root))
    assert script.read_text() == theirs
