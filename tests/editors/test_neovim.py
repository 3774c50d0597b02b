import os
import shlex
import subprocess

import pynvim
import pytest

from tests.editors.harness import PATIENCE_SECONDS, eventually
from tests.editors.neovim import Neovim, command_line
from tests.editors.story import NEGATED, RECOUNTED, WEAKENED

pytestmark = pytest.mark.editor


@pytest.fixture
def nvim(story, monkeypatch):
    monkeypatch.chdir(story.mine.root)
    with pynvim.attach("child", argv=[*command_line(), "--embed"]) as session:
        nvim = Neovim(session)
        yield nvim
        nvim.quit()


def test_one_sitting_from_pull_to_commit(story, nvim, tmp_path):
    nvim.command("edit guide.md")
    eventually(nvim.status)
    assert nvim.marked() == []

    story.pull()
    nvim.wait_for_marks(NEGATED, WEAKENED, RECOUNTED)
    eventually(nvim.status, lambda status: "3 macro" in status)

    nvim.go_to("should close")
    nvim.type("K")
    hover = eventually(nvim.floating_text)
    assert all(words in hover for words in ("Ana", "must", "should", "Small updates"))

    nvim.command("Revlsp accept")
    nvim.wait_for_marks(NEGATED, RECOUNTED)

    nvim.go_to("not safe")
    nvim.choose("gra", "Restore")
    eventually(nvim.text, lambda text: "take note. The pond is safe for swimming." in text)

    nvim.go_to("utilize the side door")
    nvim.type("ciwuse<Esc>")
    nvim.go_to("utilize the small canoe")
    nvim.choose("gra", "utilize → use")
    eventually(nvim.text, lambda text: "Children can use the small canoe." in text)

    nvim.command("write")
    message = commit_in_neovim(story.mine, tmp_path / "commit.socket")
    assert "safe" in message
    assert story.mine.git("log", "-1", "--format=%B") == message


def commit_in_neovim(repo, socket):
    """Run `git commit -a` with a second Neovim as its editor; return the message that it wrote."""
    editor = {"GIT_EDITOR": shlex.join([*command_line(), "--listen", str(socket)])}
    git = subprocess.Popen(["git", "commit", "-qa"], cwd=repo.root, env=os.environ | editor)
    eventually(socket.exists)
    with pynvim.attach("socket", path=str(socket)) as session:
        nvim = Neovim(session)
        try:
            eventually(lambda: session.eval("v:vim_did_enter"))
            nvim.command("Revlsp message")
            text = eventually(nvim.text, lambda text: not text.startswith("\n"))
            nvim.command("write")
        finally:
            nvim.quit()
    assert git.wait(PATIENCE_SECONDS) == 0
    return text.partition("\n#")[0].strip()


def test_quickfix_list_reviews_the_repository_with_no_file_open(story, nvim):
    story.pull()
    nvim.command("Revlsp")
    entries = eventually(nvim.quickfix)
    column = len("🏊 Café guests, take note. ".encode()) + 1
    places = [f"guide.md:3:{column}", "guide.md:5:1", "guide.md:7:1", "rules.md:1:1"]
    assert sorted(entry.split()[0] for entry in entries) == places
    assert all("[macro]" in entry and "Ana" in entry for entry in entries)

    nvim.command("copen")
    nvim.go_to("guide.md|5")
    nvim.command("Revlsp accept")
    eventually(nvim.quickfix, lambda entries: len(entries) == 3)
    assert not any(entry.startswith("guide.md:5") for entry in nvim.quickfix())

    nvim.go_to("rules.md|1")
    nvim.command("Revlsp restore")
    nvim.wait_for_notice("Restored")
    assert nvim.session.call("getbufline", "rules.md", 1) == ["Dogs are welcome in the garden."]

    nvim.command("Revlsp list all")
    eventually(nvim.quickfix, lambda entries: any("guide.md:9:1 [formal]" in e for e in entries))


def test_moving_between_revisions_and_into_their_past(story, nvim):
    story.pull()
    nvim.command("edit guide.md")
    nvim.wait_for_marks(NEGATED, WEAKENED, RECOUNTED)

    lines = []
    for direction in ("next", "next", "previous", "previous"):
        nvim.command(f"Revlsp {direction}")
        lines.append(nvim.session.call("line", "."))
    assert lines == [3, 5, 3, 7]

    nvim.command("Revlsp history")
    eventually(nvim.floating_text, lambda text: "- The loft sleeps 12 people." in text)

    nvim.command("fclose!")
    nvim.command("Revlsp diff")
    eventually(lambda: nvim.session.eval("&diff"))
    nvim.command("wincmd h")
    assert "The loft sleeps 12 people." in nvim.text()
    nvim.command("quit")

    nvim.choose(":Revlsp compare<CR>", "Small updates")
    nvim.wait_for_marks()
    nvim.choose(":Revlsp compare<CR>", "The usual views")
    nvim.wait_for_marks(NEGATED, WEAKENED, RECOUNTED)

    nvim.lua("require('revlsp').setup({ settings = { views = { 'outgoing' } } })")
    nvim.wait_for_marks()


def test_mistakes_are_explained(nvim):
    nvim.command("edit guide.md")
    for command, explanation in [
        ("Revlsp accept", "Put the cursor on a marked revision"),
        ("Revlsp accept everything", "accept does not take everything"),
        ("Revlsp review", "Unknown subcommand review"),
        ("Revlsp train soon", "number of minutes"),
        ("Revlsp compare no-such-branch", "no-such-branch"),
    ]:
        nvim.command(command)
        nvim.wait_for_notice(explanation)


def test_checkhealth_reports_the_server_or_its_absence(nvim):
    nvim.command("checkhealth revlsp")
    assert "Mia" in nvim.text()

    nvim.lua("require('revlsp').setup({ cmd = { 'no-such-revlsp', 'serve' } })")
    nvim.command("checkhealth revlsp")
    assert "no-such-revlsp was not found" in nvim.text()


def test_help_has_a_tag_for_each_subcommand(nvim):
    subcommands = nvim.session.call("getcompletion", "Revlsp ", "cmdline")
    [path] = nvim.session.api.get_runtime_file("doc/revlsp.txt", False)
    nvim.command(f"view {nvim.session.call('fnameescape', path)}")
    assert "accept" in subcommands
    assert [name for name in subcommands if f"*:Revlsp-{name}*" not in nvim.text()] == []
