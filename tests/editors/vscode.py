"""Drives real VS Code: code-server on loopback, shown in Chromium."""

import json
import os
import re
import shutil
import signal
import subprocess
from contextlib import contextmanager, suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from tests.editors.harness import PATIENCE_SECONDS, eventually, tool

RETRY_MILLISECONDS = 10_000

# Nothing may reach past this machine, or cover the editor.
SETTINGS = {
    "chat.disableAIFeatures": True,
    "diffEditor.useInlineViewWhenSpaceIsLimited": False,
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "remote.autoForwardPorts": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}
CODE_SERVER_FLAGS = (
    *("--bind-addr", "127.0.0.1:0", "--auth", "none"),
    *("--disable-telemetry", "--disable-update-check", "--disable-proxy"),
)
CHROMIUM_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1",
)


def launch_chromium(playwright):
    program = shutil.which("chromium")
    assert program, "Chromium is not installed. Run .ci/install-editors."
    return playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


def install_extension(vsix, folder):
    """Install into `folder`/extensions, which is what `serve` takes."""
    subprocess.run(
        [*_code_server(folder, folder / "extensions"), "--install-extension", vsix],
        env=_environment(folder),
        check=True,
    )
    return folder / "extensions"


@contextmanager
def serve(folder, extensions, *flags, settings=None):
    """Run code-server with a new profile in `folder`, and yield its address."""
    # In the browser, VS Code ignores a machine-scoped setting that stands among the user's.
    for scope, values in {"User": SETTINGS, "Machine": settings or {}}.items():
        (folder / scope).mkdir(parents=True)
        (folder / scope / "settings.json").write_text(json.dumps(values))
    log = folder / "code-server.log"
    command = [*_code_server(folder, extensions), *CODE_SERVER_FLAGS, *flags]
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=_environment(folder), stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield eventually(lambda: re.search(r"listening on (http://\S+)", log.read_text()))[1]
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class VSCode:
    def __init__(self, page, address, folder):
        self.page = page
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        page.goto(f"{address}?folder={folder}")

        self.editor = page.locator(".editor-instance .monaco-editor[data-uri^='vscode-remote:']")
        self.gutter_marks = self.editor.locator(".glyph-margin-widgets [class*=DecorationType]")
        self.hover = page.locator(".monaco-resizable-hover:visible")
        self.status_bar = page.locator(".statusbar")
        self.sidebar = page.locator(".part.sidebar")
        self.commit_box = page.locator(".scm-editor .view-lines")

    def open(self, name):
        self.sidebar.locator(".explorer-item", has_text=name).dblclick()
        expect(self.editor).to_have_attribute("data-uri", re.compile(f"{name}$"))

    def show_view(self, name):
        self.page.locator(f".activitybar li:has(a[aria-label^='{name}'])").click()

    def run(self, command):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        self.pick(command)

    def pick(self, label):
        self.page.locator(".quick-input-list .label-name", has_text=label).first.click()

    def go_to(self, line, column):
        self.page.keyboard.press("Control+g")
        self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        self.page.locator(".quick-input-list", has_text=f"line {line}").wait_for()
        self.page.keyboard.press("Enter")
        expect(self.status_bar).to_contain_text(f"Ln {line}, Col {column}")

    def quick_fix(self, words):
        """Open the light bulb until it offers `words`, as a writer would, and pick that."""
        action = self.page.locator(".action-widget .monaco-list-row", has_text=words).first

        def is_offered():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press("Control+.")
            with suppress(PlaywrightTimeoutError):
                action.wait_for(timeout=RETRY_MILLISECONDS / 3)
            return action.is_visible()

        eventually(is_offered)
        # The menu ignores clicks until the pointer has moved over it.
        action.hover(force=True)
        action.click()

    def row(self, words):
        return self.sidebar.locator(".monaco-list-row", has_text=words)

    def settle_row(self, words, button):
        """Press a row's button until the row goes: VS Code drops a click during a redraw."""
        row = self.row(words)
        row.wait_for()

        def is_gone():
            with suppress(PlaywrightTimeoutError):
                row.hover(timeout=RETRY_MILLISECONDS)
                row.get_by_role("button", name=button).click(timeout=RETRY_MILLISECONDS)
                row.wait_for(state="detached", timeout=RETRY_MILLISECONDS)
            return row.count() == 0

        eventually(is_gone)

    def press(self, button):
        self.page.get_by_role("button", name=button, exact=True).first.click()


def _code_server(profile, extensions):
    # Not through its launcher, which takes any `node` on the path and splits arguments at spaces.
    prefix = tool("code-server").parents[1]
    entry = prefix / "share" / "code-server" / "out" / "node" / "entry.js"
    return [
        prefix / "bin" / "node",
        entry,
        "--user-data-dir",
        profile,
        "--extensions-dir",
        extensions,
    ]


def _environment(profile):
    folders = {"XDG_CONFIG_HOME": str(profile), "XDG_DATA_HOME": str(profile)}
    # Unless started from a terminal, VS Code swaps the environment for a login shell's.
    return os.environ | folders | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
