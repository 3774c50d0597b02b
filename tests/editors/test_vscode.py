import json
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editors.harness import PROJECT, eventually
from tests.editors.vscode import VSCode, install_extension, launch_chromium, serve

pytestmark = pytest.mark.editor

EXTENSION = PROJECT / "clients" / "vscode"
TRUSTED = "--disable-workspace-trust"


@pytest.fixture(scope="module")
def extensions(tmp_path_factory):
    """The extension as users get it: packaged, then installed from the .vsix."""
    folder = tmp_path_factory.mktemp("extension")
    vsix = folder / "revlsp.vsix"
    subprocess.run(["npm", "run", "package", "--", "--out", vsix], cwd=EXTENSION, check=True)
    return install_extension(vsix, folder)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch_chromium(playwright) as chromium:
        yield chromium


@pytest.fixture
def start_vscode(story, extensions, browser, tmp_path):
    """Its last screen is left in the test's temporary folder, to explain a failure."""
    with ExitStack() as stack:

        def start(*flags, settings=None):
            address = stack.enter_context(
                serve(tmp_path / "profile", extensions, *flags, settings=settings)
            )
            page = stack.enter_context(browser.new_page(viewport={"width": 1280, "height": 720}))
            stack.callback(page.screenshot, path=tmp_path / "last-screen.png")
            return VSCode(page, address, story.mine.root)

        yield start


def test_one_sitting_from_pull_to_commit(story, start_vscode):
    code = start_vscode(TRUSTED)
    keyboard = code.page.keyboard
    code.open("guide.md")
    code.show_view("Revisions")
    expect(code.sidebar).to_contain_text("Nothing to review")

    story.pull()
    expect(code.gutter_marks).to_have_count(3)
    expect(code.status_bar).to_contain_text(re.compile("Ana: 3 macro.*Model"))
    expect(code.row("guide.md")).to_contain_text("3 macro, 1 minor")
    expect(code.row("rules.md")).to_contain_text("1 macro")

    code.go_to(4, 1)
    keyboard.press("Alt+F7")
    expect(code.hover).to_contain_text(re.compile("must.*Small updates", re.DOTALL))
    code.run("revlsp: Accept: Mark as Read")
    expect(code.gutter_marks).to_have_count(2)
    expect(code.row("should close")).to_have_count(0)

    code.settle_row("sleeps 4", "Accept")
    expect(code.gutter_marks).to_have_count(1)

    code.settle_row("not safe", "Restore")
    expect(code.editor).to_contain_text("take note. The pond is safe for swimming.")

    code.go_to(11, len("Please ") + 1)
    keyboard.press("Control+Shift+ArrowRight")
    keyboard.type("use")
    code.go_to(13, len("Children can ut"))
    code.quick_fix("utilize → use")
    expect(code.editor).to_contain_text("Children can use the small canoe.")
    keyboard.press("Control+s")
    eventually(story.guide.read_text, lambda text: "can use the" in text)

    code.press("Group by Author")
    expect(code.row("Ana").first).to_contain_text("1 macro, 1 minor")
    code.row("never welcome").click()
    expect(code.page.locator(".editor.original")).to_contain_text("Dogs are welcome")
    expect(code.page.locator(".editor.modified")).to_contain_text("Dogs are never welcome")

    story.mine.git("add", "guide.md")
    code.show_view("Source Control")
    write_commit_message(code)
    expect(code.commit_box).to_contain_text("safe")

    code.commit_box.click()
    keyboard.press("Control+a")
    keyboard.type("Fix a typo")
    expect(code.page.locator(".scm-editor .squiggly-warning")).to_be_attached()
    write_commit_message(code)
    code.press("Add Below")
    expect(code.commit_box).to_contain_text(re.compile(r"^Fix\sa\stypo.*safe"))


def write_commit_message(code):
    code.commit_box.hover()
    code.press("Write the Commit Message")


def test_a_cloned_repository_starts_no_program(story, start_vscode, tmp_path):
    """Nothing runs before the folder is trusted, and its settings name no program even then."""
    witness = tmp_path / "it-ran"
    program = story.mine.write("tools/revlsp", f"#!/bin/sh\ntouch '{witness}'\n")
    program.chmod(0o755)
    story.mine.write(".vscode/settings.json", json.dumps({"revlsp.path": str(program)}))
    story.pull()

    code = start_vscode()
    code.open("guide.md")
    expect(code.status_bar).to_contain_text("Restricted Mode")
    expect(code.page.locator(".activitybar a[aria-label^='Revisions']")).to_have_count(0)

    code.run("Workspaces: Manage Workspace Trust")
    code.press("Trust")
    expect(code.gutter_marks).to_have_count(3)
    assert not witness.exists()


def test_it_installs_its_bundled_server_when_there_is_none(start_vscode, tmp_path, monkeypatch):
    bare = tmp_path / "bin"
    bare.mkdir()
    for name in ("git", "sh"):
        (bare / name).symlink_to(shutil.which(name))
    (bare / "python3").symlink_to(Path(sys.executable).resolve())
    monkeypatch.setenv("PATH", str(bare))
    # pip stays offline and takes the wheel alone; its dependencies are borrowed from this Python.
    for option in ("NO_INDEX", "NO_DEPS", "IGNORE_INSTALLED"):
        monkeypatch.setenv(f"PIP_{option}", "1")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))

    code = start_vscode(TRUSTED, settings={"revlsp.install.cpuTorch": ""})
    code.open("guide.md")
    code.press("Install")
    expect(code.page.locator(".notifications-toasts")).to_contain_text("Installing revlsp")
    expect(code.status_bar).to_contain_text("Model idle")
    assert list(tmp_path.glob("profile/User/globalStorage/*/venv/lib/*/site-packages/revlsp"))
