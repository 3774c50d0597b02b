"""An editor for tests: a pytest-lsp client that keeps its own texts and counts its own columns."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager

import pytest_lsp
from lsprotocol import types

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_PATIENCE_SECONDS = 120
_SETTINGS = {"pause": 0, "suggestions": False}


@asynccontextmanager
async def started(encoding="utf-16", folders=(), settings=None, cwd=None, capabilities=None):
    client = pytest_lsp.make_test_lsp_client()
    editor = Editor(client, encoding)
    await client.start_io(sys.executable, "-m", "revlsp", "serve", cwd=cwd)
    try:
        await client.initialize_session(
            types.InitializeParams(
                capabilities=capabilities or _capabilities(encoding),
                workspace_folders=[
                    types.WorkspaceFolder(one.as_uri(), one.name) for one in folders
                ],
                initialization_options={"revlsp": {**_SETTINGS, **(settings or {})}},
            )
        )
        yield editor
        if editor.process.returncode is None:
            await client.shutdown_session()
    finally:
        if editor.process.returncode is None:
            editor.process.kill()
        await client.stop()


async def until(condition):
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value


class Editor:
    def __init__(self, client, encoding):
        self.client = client
        self.encoding = encoding
        self.documents = {}
        self.applied = []
        self.changes = []
        self.offers = []
        # lsprotocol takes any code action that has a command for a bare command.
        converter = client.protocol._converter
        converter.register_structure_hook(
            types.Command | types.CodeAction,
            lambda one, _: converter.structure(one, types.CodeAction),
        )
        client.protocol.fm.features.update(
            {
                types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS: self._on_diagnostics,
                types.WORKSPACE_APPLY_EDIT: self._on_apply_edit,
                types.WORKSPACE_CODE_LENS_REFRESH: lambda _: None,
                types.WINDOW_SHOW_MESSAGE_REQUEST: self.offers.append,
                "revlsp/status": self._on_status,
                "revlsp/changed": lambda params: self.changes.append((params.root, params.uri)),
            }
        )

    @property
    def process(self):
        return self.client._server

    @property
    def messages(self):
        return [one.message for one in self.client.messages]

    def open(self, file, text=None, uri=None, language="markdown"):
        text = file.read_bytes().decode("utf-8-sig") if text is None else text
        document = Document(self, uri or file.as_uri(), text)
        self.documents[document.uri] = document
        item = types.TextDocumentItem(document.uri, language, document.version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return document

    async def reviewed(self, *arguments, **options):
        document = self.open(*arguments, **options)
        await document.settled()
        return document

    def configure(self, **settings):
        params = types.DidChangeConfigurationParams({"revlsp": {**_SETTINGS, **settings}})
        self.client.workspace_did_change_configuration(params)

    async def execute(self, name, **argument):
        params = types.ExecuteCommandParams(name, [argument])
        return await self.client.workspace_execute_command_async(params)

    def reset(self):
        """Leave the server as a new one would be."""
        for document in list(self.documents.values()):
            if document.is_open:
                document.close()
        self.configure()
        for record in (self.documents, self.applied, self.changes, self.client.messages):
            record.clear()

    def _on_diagnostics(self, params):
        if document := self.documents.get(params.uri):
            document.published.append(params)

    def _on_status(self, status):
        if document := self.documents.get(status.uri):
            document.status = status

    def _on_apply_edit(self, params):
        for change in params.edit.document_changes:
            self.applied.append(change)
            if document := self.documents.get(change.text_document.uri):
                document.apply(change.edits)
        return types.ApplyWorkspaceEditResult(True)


class Document:
    def __init__(self, editor, uri, text):
        self.editor = editor
        self.uri = uri
        self.text = text
        self.version = 1
        self.is_open = True
        self.published = []
        self.status = None
        self._client = editor.client

    @property
    def identifier(self):
        return types.TextDocumentIdentifier(self.uri)

    @property
    def diagnostics(self):
        return list(self.published[-1].diagnostics) if self.published else []

    @property
    def marks(self):
        """Each diagnostic as its code, its severity and the text under it."""
        return [
            (one.code, types.DiagnosticSeverity(one.severity).name, self.text_in(one.range))
            for one in self.diagnostics
        ]

    async def settled(self):
        """Wait for the finished review of this version, and return its marks."""
        await until(
            lambda: (
                self.status
                and self.status.version == self.version
                and self.status.state != "working"
            )
        )
        return self.marks

    async def shows(self, marks):
        await until(
            lambda: (
                self.published
                and self.published[-1].version == self.version
                and self.marks == marks
            )
        )

    def replace(self, old, new):
        self.apply([types.TextEdit(self.range_of(old), new)])

    def apply(self, edits):
        changes = []
        for edit in sorted(edits, key=lambda one: one.range.start, reverse=True):
            start, end = self._offset(edit.range.start), self._offset(edit.range.end)
            self.text = self.text[:start] + edit.new_text + self.text[end:]
            changes.append(types.TextDocumentContentChangePartial(edit.range, edit.new_text))
        self._send(changes)

    def reload(self, file):
        self.text = file.read_bytes().decode("utf-8-sig")
        self._send([types.TextDocumentContentChangeWholeDocument(self.text)])

    def save(self, file):
        file.write_bytes(self.text.encode())
        self._client.text_document_did_save(types.DidSaveTextDocumentParams(self.identifier))

    def close(self):
        self.is_open = False
        self._client.text_document_did_close(types.DidCloseTextDocumentParams(self.identifier))

    async def hover(self, words):
        params = types.HoverParams(self.identifier, self.range_of(words).start)
        hover = await self._client.text_document_hover_async(params)
        return hover and hover.contents.value

    async def lenses(self):
        lenses = await self._client.text_document_code_lens_async(
            types.CodeLensParams(self.identifier)
        )
        return [lens.command.title for lens in lenses]

    async def actions(self, words):
        cursor = self.range_of(words).start
        context = types.CodeActionContext(self.diagnostics)
        params = types.CodeActionParams(self.identifier, types.Range(cursor, cursor), context)
        return {
            one.title: one for one in await self._client.text_document_code_action_async(params)
        }

    async def act(self, words, title):
        action = (await self.actions(words))[title]
        if action.edit:
            self.apply(action.edit.changes[self.uri])
        if action.command:
            return await self.editor.execute(action.command.command, **action.command.arguments[0])
        return None

    async def completions(self, position=None):
        params = types.CompletionParams(self.identifier, position or types.Position(0, 0))
        return await self._client.text_document_completion_async(params)

    def range_of(self, words):
        start = self.text.index(words)
        return types.Range(self._position(start), self._position(start + len(words)))

    def text_in(self, range_):
        return self.text[self._offset(range_.start) : self._offset(range_.end)]

    def _send(self, changes):
        self.version += 1
        versioned = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(versioned, changes))

    def _position(self, offset):
        codec, size = _CODECS[self.editor.encoding]
        *above, line = self.text[:offset].split("\n")
        return types.Position(len(above), len(line.encode(codec)) // size)

    def _offset(self, position):
        codec, size = _CODECS[self.editor.encoding]
        lines = re.split(r"(?<=\n)", self.text)
        before = lines[position.line].encode(codec)[: position.character * size].decode(codec)
        return sum(map(len, lines[: position.line])) + len(before)


def _capabilities(encoding):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    capabilities.experimental = {"revlsp": True}
    return capabilities
