"""An editor and a working copy for the benchmarks of the language server."""

import asyncio
import os
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any

import psutil
from lsprotocol import types
from pygls.lsp.client import LanguageClient

from revlsp.history.git import Git
from revlsp.lsp.buffer import Buffer, Edit
from revlsp_models.datasets import histories

REVLSP = (sys.executable, "-m", "revlsp")


class Editor:
    def __init__(self, client: LanguageClient) -> None:
        self.buffers: dict[Path, Buffer] = {}
        self.diagnostics: dict[str, Sequence[types.Diagnostic]] = {}
        self.messages: list[str] = []
        self._client = client
        self._reviewed: dict[str, int] = {}
        self._news = asyncio.Event()
        client.protocol.fm.features.update(
            {
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: self._on_diagnostics,
                types.WINDOW_SHOW_MESSAGE: lambda params: self.messages.append(params.message),
                types.WINDOW_SHOW_MESSAGE_REQUEST: lambda _: None,
                "revlsp/status": self._on_status,
                "revlsp/changed": lambda _: None,
            }
        )

    @property
    def megabytes(self) -> float:
        """The server's resident memory."""
        assert self._client._server
        return float(psutil.Process(self._client._server.pid).memory_info().rss / 1e6)

    def configure(self, **settings: object) -> None:
        params = types.DidChangeConfigurationParams({"revlsp": {"pause": 0, **settings}})
        self._client.workspace_did_change_configuration(params)

    def open(self, file: Path) -> None:
        buffer = self.buffers[file] = Buffer(file.as_uri(), file.read_bytes().decode(), "utf-16", 0)
        item = types.TextDocumentItem(buffer.uri, "text", 0, buffer.text)
        self._client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def edit(self, file: Path, edit: Edit) -> None:
        buffer = self.buffers[file]
        version = (buffer.version or 0) + 1
        text = buffer.text[: edit.start] + edit.text + buffer.text[edit.end :]
        self.buffers[file] = Buffer(buffer.uri, text, buffer.encoding, version)
        change = types.TextDocumentContentChangePartial(
            buffer.range(edit.start, edit.end), edit.text
        )
        document = types.VersionedTextDocumentIdentifier(version, buffer.uri)
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def save_all(self) -> None:
        for file, buffer in self.buffers.items():
            file.write_bytes(buffer.text.encode())

    def reload_all(self) -> None:
        for file, buffer in self.buffers.items():
            if (text := file.read_bytes().decode()) != buffer.text:
                self.edit(file, Edit(0, len(buffer.text), text))

    async def reviewed(self, *files: Path) -> None:
        """Wait until these files' diagnostics are final for their present text."""
        buffers = [self.buffers[file] for file in files]
        while any(self._reviewed.get(buffer.uri) != buffer.version for buffer in buffers):
            self._news.clear()
            await self._news.wait()

    def _on_diagnostics(self, params: types.PublishDiagnosticsParams) -> None:
        self.diagnostics[params.uri] = params.diagnostics

    def _on_status(self, status: Any) -> None:
        self._reviewed[status.uri] = -1 if status.state == "working" else status.version
        self._news.set()


@asynccontextmanager
async def started(**settings: object) -> AsyncIterator[Editor]:
    client = LanguageClient("benchmark", "1")
    editor = Editor(client)
    await client.start_io(*REVLSP, "serve")
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(experimental={"revlsp": True}))
    )
    editor.configure(**settings)
    try:
        yield editor
    finally:
        await client.shutdown_async(None)
        client.exit(None)
        await client.stop()  # type: ignore[no-untyped-call]


@contextmanager
def working_copy(folder: Path, name: str) -> Iterator[Git]:
    """Clone a history, and give this process and its children an empty cache of answers."""
    [history] = histories(folder, [name])
    with tempfile.TemporaryDirectory() as scratch:
        downloads = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "huggingface")
        os.environ.setdefault("HF_HOME", str(downloads))
        os.environ |= {"XDG_CACHE_HOME": f"{scratch}/cache", "REVLSP_IDLE_SECONDS": "30"}
        Git(Path(scratch)).run("clone", "--quiet", "--shared", str(history.root), name)
        yield Git(Path(scratch, name).resolve())


def become_busiest_author(git: Git, *paths: str) -> None:
    """With a past of my own, both views have something to show."""
    ranking = git.text("shortlog", "-sne", "--no-merges", "HEAD", "--", *paths)
    name, _, address = ranking.split("\n")[0].partition("\t")[2].partition(" <")
    git.run("config", "user.name", name)
    git.run("config", "user.email", address.removesuffix(">"))


def check(git: Git, *arguments: str) -> str:
    """Run `revlsp check`, for which findings are no failure."""
    command = [*REVLSP, "check", "--fail-on", "never", *arguments]
    return subprocess.run(command, cwd=git.root, capture_output=True, text=True, check=True).stdout
