"""The server among other processes: git, the model process and further windows."""

import asyncio
import os
import shutil
from contextlib import AsyncExitStack

import psutil
import pytest
from lsprotocol import types

from tests.lsp.conftest import ENTAILMENT
from tests.lsp.editor import started, until
from tests.repos import ANA, MIA
from tests.scripted import ScriptedProcess


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("REVLSP_IDLE_SECONDS", "1")
    with ScriptedProcess(tmp_path, monkeypatch) as process:
        process.script("entailment", ENTAILMENT)
        yield process


@pytest.fixture
def fake_git(tmp_path, monkeypatch):
    """Put shell lines before the real git, for the processes that start from now on."""

    def install(lines):
        program = tmp_path / "bin" / "git"
        program.parent.mkdir()
        program.write_text(f'#!/bin/sh\n{lines}\nexec {shutil.which("git")} "$@"\n')
        program.chmod(0o755)
        monkeypatch.setenv("PATH", str(program.parent), prepend=os.pathsep)

    return install


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_git_cannot_read_the_editors_messages(model, repo, fake_git):
    repo.commit(ANA, {"a.md": "It is safe.\n"})
    fake_git('case "$*" in *--show-toplevel*) cat >/dev/null;; esac')
    async with started() as editor:
        document = editor.open(repo.root / "a.md")
        document.replace("is", "is not")
        assert await document.settled() == [("macro", "Warning", "It is not safe.")]


async def test_an_ownership_refusal_is_one_message(model, repo, fake_git):
    repo.commit(ANA, {"a.md": "It is safe.\n", "b.md": "It is late.\n"})
    config = (repo.root / ".git" / "config").read_text()
    fake_git("echo \"fatal: detected dubious ownership in repository at '$PWD'\" >&2; exit 128")
    async with started() as editor:
        document, _ = [await editor.reviewed(repo.root / name) for name in ("a.md", "b.md")]
        document.replace("is", "is not")
        await document.settled()
        [message] = editor.messages
    assert "safe.directory" in message
    assert (document.status.state, document.status.summary) == ("skipped", message)
    assert (repo.root / ".git" / "config").read_text() == config


async def test_a_rebase_succeeds_while_the_server_follows_it(model, repo):
    repo.commit(MIA, {"a.md": "It is safe.\n", "log.md": ""})
    repo.git("checkout", "-qb", "topic")
    for number in range(30):
        repo.commit(MIA, {"log.md": f"Entry {number} is filed.\n"})
    repo.git("checkout", "-q", "main")
    repo.commit(ANA, {"a.md": "It is not safe.\n"})
    repo.git("checkout", "-q", "topic")
    async with started(folders=[repo.root]) as editor:
        document = await editor.reviewed(repo.root / "a.md")
        rebase = asyncio.create_task(
            asyncio.to_thread(repo.git, "rebase", "--exec=sleep 0.03", "main")
        )
        while not rebase.done():
            await editor.execute("revlsp.revisions")
        await rebase
        document.reload(repo.root / "a.md")
        await document.shows([("macro", "Warning", "It is not safe.")])
        assert editor.messages == []


async def test_the_model_process_outlives_a_killed_server_only_by_its_idle_time(model, repo):
    many = "\n\n".join(f"Ferry {number} leaves from the harbour." for number in range(1000))
    repo.commit(ANA, {"a.md": many})
    async with started() as editor:
        editor.open(repo.root / "a.md", text=many.replace("leaves", "dawdles"))
        await until(lambda: model.asked("entailment"))
        editor.process.kill()
        await editor.process.wait()
    await until(lambda: has_ended(model.started()[0]))
    assert len(model.asked("entailment")) < 1000


async def test_three_windows_share_one_model_from_the_first_edit_until_it_is_idle(model, repo):
    repo.commit(
        MIA, {f"{name}.md": f"The {name} hunts by night.\n" for name in ("owl", "fox", "bat")}
    )
    async with AsyncExitStack() as stack:
        documents = []
        for file in repo.root.glob("*.md"):
            editor = await stack.enter_async_context(started())
            documents.append(await editor.reviewed(file))
        assert model.started() == []
        for document in documents[:2]:
            document.replace("hunts", "sleeps")
        for document in documents[:2]:
            assert len(await document.settled()) == 1
            document.close()
        await until(lambda: all(map(has_ended, model.started())))
        assert (model.folder / "loads").read_text() == "."


async def test_an_editor_with_no_capabilities_gets_plain_text(model, repo):
    repo.commit(ANA, {"a.md": "It is *safe*.\n"})
    async with started(capabilities=types.ClientCapabilities()) as editor:
        document = editor.open(repo.root / "a.md", text="It is not *safe*.\n")
        await document.shows([("macro", "Warning", "It is not *safe*.")])
        assert "It is {+not+} *safe*." in await document.hover("not")
        assert document.status is None
